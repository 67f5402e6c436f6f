// What to write so that a store gains an exported one's work. Nothing that it holds is replaced,
// and no code arrives as an edit, as that would run.
import { isRecord, isText, parsed } from "./work-file.js";
import { keeping, keysOf } from "./work-keys.js";

/**
 * @typedef {import("./work.js").Version} Version
 * @typedef {import("./store.js").Changes} Changes
 * @typedef {Record<string, string>} Entries
 */

/**
 * @param {import("./work.js").Work} work
 * @param {Entries} theirs
 */
export function merge(work, theirs) {
  const [mine, kept] = [work.everything(), work.kept()];
  /** @type {Changes[]} */
  const added = [];
  /** @type {Changes[]} */
  const clashes = [];
  const isNew = (/** @type {[string, Version]} */ [path, version]) => {
    const known = [work.versionOf(path), ...kept.map(({ files }) => files[path])].flatMap(textsOf);
    return textsOf(version).some((text) => !known.includes(text));
  };

  for (const [path, version] of versionsIn(theirs).filter(isNew)) {
    const [latest, earlier] = textsOf(version);
    if (work.versionOf(path)) {
      clashes.push(keeping({ [path]: version }, "import"));
      continue;
    }
    added.push(keysOf(path, { ...version, edit: null, draft: latest }));
    if (earlier !== undefined) {
      added.push(keeping({ [path]: { ...version, draft: null } }, "import", { unseen: false }));
    }
  }

  for (const [key, value] of Object.entries(theirs)) {
    if (/^(edit|draft|origin):/.test(key)) continue;
    if (key.startsWith("kept:")) {
      const { files, when } = parsed(value) ?? {};
      const versions = Object.entries(isRecord(files) ? files : {}).flatMap(checked);
      const known = { unseen: false, ...(Number.isFinite(when) && { when }) };
      if (versions.some(isNew)) added.push(keeping(Object.fromEntries(versions), "import", known));
    } else if (!Object.hasOwn(mine, key)) {
      added.push({ [key]: value });
    } else if (!key.startsWith("signs:")) {
      // A key of another kind has one value. A second waits under other:KEY, or other:other:KEY.
      let free = key;
      while (Object.hasOwn(mine, free) && mine[free] !== value) free = `other:${free}`;
      if (mine[free] === value) continue;
      while (Object.hasOwn(theirs, free) || Object.hasOwn(mine, free)) free = `other:${free}`;
      mine[free] = value;
      clashes.push({ [free]: value });
    }
  }
  /** @type {Changes} */
  const changes = Object.fromEntries([...added, ...clashes].flatMap(Object.entries));
  return { changes, added: added.length, clashes: clashes.length };
}

/**
 * The latest first.
 * @param {Version | null} version
 */
const textsOf = (version) => [version?.draft, version?.edit].flatMap((text) => text ?? []);

/** @param {Entries} entries */
function versionsIn(entries) {
  const paths = Object.keys(entries).flatMap((key) => key.match(/^(?:edit|draft):(.*)/)?.[1] ?? []);
  return [...new Set(paths)].flatMap((path) => {
    const [edit, draft] = [entries[`edit:${path}`], entries[`draft:${path}`]];
    return checked([path, { ...parsed(entries[`origin:${path}`]), edit, draft }]);
  });
}

/**
 * What is sound in a version from outside; nothing, if it has no text.
 * @param {[string, any]} entry
 * @returns {[string, Version][]}
 */
function checked([path, found]) {
  const [edit, draft, base] = [found?.edit, found?.draft, found?.base].map((text) =>
    isText(text) ? text : null,
  );
  const widgets = Array.isArray(found?.widgets) ? found.widgets.filter(isText) : [];
  return (edit ?? draft) === null
    ? []
    : [[path, { edit, draft, base: base ?? undefined, widgets }]];
}
