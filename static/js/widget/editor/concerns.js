// What a reader should know about their work on a widget: shown on its button, and in the editor.

/**
 * @typedef {import("../widget.js").Widget} Widget
 * @typedef {import("./work.js").Work} Work
 * @typedef {keyof typeof LABELS} Concern
 */

/** The most pressing first. */
const LABELS = {
  newer: "newer version",
  "maybe-newer": "newer version?",
  unused: "no longer used",
  kept: "two versions",
  draft: "draft",
};

/**
 * @param {Work} work
 * @param {Widget} widget
 * @param {string} path
 * @returns {Concern | undefined}
 */
export function concernOf(work, { spec }, path) {
  const version = work.versionOf(path);
  if (!spec.sources.includes(path)) {
    return version?.widgets.includes(spec.name) ? "unused" : undefined;
  }
  if (work.isBehind(path)) return version?.base === undefined ? "maybe-newer" : "newer";
  if (work.kept().some(({ unseen, files }) => unseen && path in files)) return "kept";
  return version && version.draft !== null ? "draft" : undefined;
}

/**
 * The file that most needs a look, if any does.
 * @param {Work} work
 * @param {Widget} widget
 */
export function firstConcern(work, widget) {
  const found = work.paths().map((path) => ({ path, concern: concernOf(work, widget, path) }));
  return Object.keys(LABELS).flatMap((kind) => found.filter((f) => f.concern === kind))[0];
}

/**
 * Such as "edited, newer version"; empty if there is nothing to say.
 * @param {boolean} edited
 * @param {Concern | undefined} concern
 * @param {import("../../shared/words.js").Say} say
 */
export function describe(edited, concern, say) {
  return [edited && say("edited"), concern && say(LABELS[concern])].filter(Boolean).join(", ");
}
