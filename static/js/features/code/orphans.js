// A cell with no label is known by its code, so a lecturer's change would hide a student's version.

/** @typedef {import("../../widget/editor/work.js").Work} Work */

/**
 * Offers each version whose cell is gone as an earlier version of the cell that is most like it.
 * The original stays, for a translation or an offline copy that still has that cell.
 * @param {Work} work
 * @param {string} prefix of the paths of this lecture's cells
 * @param {string[]} paths of those that can be changed
 */
export function adoptOrphans(work, prefix, paths) {
  for (const orphan of work.paths()) {
    const version = work.versionOf(orphan);
    if (!version || !orphan.startsWith(prefix) || paths.includes(orphan)) continue;
    const text = work.textOf(orphan);
    const score = (/** @type {string} */ path) =>
      likeness(version.base ?? text, work.published[path]);
    const [heir] = [...paths].sort((a, b) => score(b) - score(a));
    if (!heir) return;
    const known = [work.versionOf(heir), ...work.kept().map(({ files }) => files[heir])];
    if (!known.some((each) => each && work.textOf(heir, each) === text))
      work.keep({ [heir]: version }, "switch");
  }
}

/**
 * The share of their words that both texts have.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  const [first, second] = [a, b].map((text) => new Set(text.match(/[\p{L}\d_]+/gu)));
  const together = new Set([...first, ...second]).size;
  return (first.size + second.size - together) / (together || 1);
}
