// Work that nothing on the site has a place for, so that a reader can still copy it.
import { filedIn, pathOf, strayExercises } from "../lecture/refiling.js";
import { create, one } from "../shared/dom.js";

/**
 * @param {import("../widget/editor/store.js").Store} store
 * @param {import("../widget/editor/work.js").Work} work
 * @param {import("../lecture/refiling.js").Site} site
 */
export function showStrays(store, work, site) {
  const gone = [...filedIn(store, work).values()].filter((f) => !site.lectures.includes(f.lecture));
  const lectures = [...new Set(gone.map(({ lecture }) => lecture))].map((name) => {
    const cells = gone.filter(({ kind, lecture }) => kind === "cell" && lecture === name);
    return { name, paths: cells.map(pathOf) };
  });
  const exercises = strayExercises(work, site)
    .filter((path) => work.versionOf(path))
    .map((path) => ({ name: path.replace(/.*<|>/g, ""), paths: [path] }));
  const parts = [...lectures, ...exercises].flatMap(({ name, paths }) => [
    create("h3", { textContent: name }),
    ...paths
      .flatMap((path) => work.textOf(path) || [])
      .map((t) => create("pre", { textContent: t })),
  ]);
  const list = one(document, ".strays");
  list.replaceChildren(one(list, "summary"), ...parts);
  list.hidden = parts.length === 0;
}
