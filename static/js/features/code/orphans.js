// Work on a cell whose code has changed, or on an exercise that has been renamed, has no task.

/** @typedef {import("../../widget/editor/work.js").Work} Work */

/**
 * Offers each such version as an earlier version of the task that is most like it.
 * The original stays, for a translation or an offline copy that still has that task.
 * @param {Work} work
 * @param {string[]} orphans their paths
 * @param {string[]} paths of the tasks that may take them
 * @param {number} least likeness
 */
export function offerOrphans(work, orphans, paths, least) {
  for (const orphan of orphans) {
    const version = work.versionOf(orphan);
    const score = (/** @type {string} */ path) =>
      likeness(version?.base ?? work.textOf(orphan), work.published[path]);
    const best = Math.max(least, ...paths.map(score));
    // Of several that are as like it, nothing says which was meant.
    for (const heir of paths.filter((path) => score(path) === best)) work.offer(heir, version);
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
