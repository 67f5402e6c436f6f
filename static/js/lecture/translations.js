// A translation opens on the same slide, with the same controls.
import { all } from "../shared/dom.js";
import { queryOf } from "./address.js";
import { say } from "./config.js";

/** @param {import("./address.js").Widgets} widgets */
export function enableTranslations(widgets) {
  const openFiles = () =>
    [...widgets.values()].flatMap(({ spec, state }) =>
      Object.keys(state)
        .filter((name) => spec.controls[name].kind === "file" && state[name])
        .map((name) => JSON.parse(state[name])),
    );
  for (const link of all(document, "a[data-translation]")) {
    const follow = () =>
      Object.assign(link, { search: queryOf(widgets), hash: `#${Reveal.getSlidePath()}` });
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, follow);

    // It is another page, and only storage could carry a reader's file there.
    link.addEventListener("click", (event) => {
      const warning =
        "Changing language closes {name}, which is not stored anywhere. You will have to open it again.";
      if (event.ctrlKey || event.metaKey) return;
      if (!openFiles().every((file) => confirm(say(warning, file)))) event.preventDefault();
    });
  }
}
