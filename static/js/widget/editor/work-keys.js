// How versions of files are spelled in the store.

/**
 * @typedef {import("./work.js").Version} Version
 * @typedef {import("./work.js").Kept} Kept
 * @typedef {import("./store.js").Changes} Changes
 */

/**
 * @param {string} path
 * @param {Version | null} version
 * @returns {Changes}
 */
export function keysOf(path, version) {
  const { edit = null, draft = null, ...origin } = version ?? {};
  return {
    [`edit:${path}`]: edit,
    [`draft:${path}`]: draft,
    [`origin:${path}`]: edit === null && draft === null ? null : JSON.stringify(origin),
  };
}

/**
 * @param {Kept["files"]} files
 * @param {Kept["why"]} why
 * @param {Partial<Kept>} [known] in place of the usual
 * @returns {Changes}
 */
export function keeping(files, why, known) {
  if (Object.keys(files).length === 0) return {};
  // A key each, as two tabs that added to one list could drop each other's.
  const id = Math.random().toString(36).slice(2);
  const unseen = why !== "restore" && why !== "switch";
  return { [`kept:${id}`]: JSON.stringify({ id, when: Date.now(), why, unseen, files, ...known }) };
}
