// What a reader should know about their work on a widget: shown on its button, and in the editor.
import { say } from "../config.js";
import { work } from "./edits.js";

/**
 * @typedef {import("../widget.js").Widget} Widget
 * @typedef {"newer" | "maybe-newer" | "unused" | "kept" | "draft"} Concern
 */

/** The most pressing first. @returns {Record<Concern, string>} */
const labels = () => ({
  newer: say("newer version"),
  "maybe-newer": say("newer version?"),
  unused: say("no longer used"),
  kept: say("two versions"),
  draft: say("draft"),
});

/**
 * @param {Widget} widget
 * @param {string} path
 * @returns {Concern | undefined}
 */
export function concernOf({ spec }, path) {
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
 * @param {Widget} widget
 */
export function firstConcern(widget) {
  const found = work.paths().map((path) => ({ path, concern: concernOf(widget, path) }));
  return Object.keys(labels()).flatMap((kind) => found.filter((f) => f.concern === kind))[0];
}

/**
 * Such as "edited, newer version"; empty if there is nothing to say.
 * @param {boolean} edited
 * @param {Concern | undefined} concern
 */
export function describe(edited, concern) {
  return [edited && say("edited"), concern && labels()[concern]].filter(Boolean).join(", ");
}
