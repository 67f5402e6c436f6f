// The versions of one file that a reader can look at, and what the editor says and offers for each.
import { config, say } from "../config.js";
import { concernOf } from "./concerns.js";
import { work } from "./edits.js";
import { button, namesOf, notice } from "./footer.js";

/**
 * @typedef {import("../widget.js").Widget} Widget
 * @typedef {import("./work.js").Kept} Kept
 * @typedef {{id: string, label: string, text: string, kept?: Kept}} Choice
 */

export const IN_USE = "in-use";
const PUBLISHED = "published";

/**
 * The one in use comes first. Empty for a file that is not the widget's and has no work.
 * @param {Widget} widget
 * @param {string} path
 * @returns {Choice[]}
 */
export function versionsOf({ spec }, path) {
  const [isOwn, mine] = [spec.sources.includes(path), work.versionOf(path)];
  const inUse = { id: IN_USE, label: say(mine ? "Yours" : "Published"), text: work.textOf(path) };
  const published = { id: PUBLISHED, label: say("Published"), text: work.published[path] };
  const others = work
    .kept()
    .filter(({ files }) => path in files)
    .map((kept) => {
      return { id: kept.id, label: labelOf(kept), text: work.textOf(path, kept.files[path]), kept };
    });
  return [...(isOwn || mine ? [inUse] : []), ...(isOwn && mine ? [published] : []), ...others];
}

/** @param {Kept} kept */
function labelOf({ when }) {
  const date = new Date(when);
  const dateStyle = date.toDateString() === new Date().toDateString() ? undefined : "short";
  const time = date.toLocaleString(config.language, { dateStyle, timeStyle: "short" });
  return say("Kept, {time}", { time });
}

/**
 * @param {Widget} widget
 * @param {string} path
 * @param {Choice} shown
 * @param {(id: string) => void} show
 * @returns {HTMLElement[]}
 */
export function noticesFor(widget, path, { id, kept }, show) {
  const concern = concernOf(widget, path);
  const isOwn = widget.spec.sources.includes(path);
  const keepMine = button(say("Keep mine"), () => {
    work.setOrigin(path, { base: work.published[path] });
    show(IN_USE);
  });
  if (kept) return [keptNotice(kept, isOwn)];
  if (id === PUBLISHED) {
    const use = button(say("Use this version"), () => work.setAside([path], "switch"));
    const text = say("Lines that differ are marked. If you use this version, yours is kept.");
    return [notice(text, use, ...(work.isBehind(path) ? [keepMine] : []))];
  }
  if (concern === "newer" || concern === "maybe-newer") {
    const text =
      concern === "newer"
        ? say("A newer version of this file has been published.")
        : say("A newer version of this file may have been published since you edited it.");
    const see = button(say("See it"), () => show(PUBLISHED));
    return [notice(text, see, keepMine)];
  }
  const unseen = work.kept().find(({ unseen, files }) => unseen && path in files);
  if (concern === "kept" && unseen) {
    const text =
      unseen.why === "tab"
        ? say("Two tabs changed this file. The other version is kept.")
        : say("This file has changed on disk. What you typed here is kept.");
    const see = button(say("See it"), () => show(unseen.id));
    return [notice(text, see)];
  }
  if (concern === "unused") {
    const widgets = work.versionOf(path)?.widgets.filter((name) => name !== widget.spec.name);
    const accept = button(say("Got it"), () => work.setOrigin(path, { widgets }));
    const text = say("This widget no longer uses this file. Your text stays here, to copy from.");
    return [notice(text, accept)];
  }
  return isOwn ? [] : [notice(say("This widget does not use this file. You can copy from it."))];
}

/**
 * @param {Kept} kept
 * @param {boolean} usable
 */
function keptNotice(kept, usable) {
  const files = namesOf(Object.keys(kept.files));
  const use = button(say("Use this version"), () => work.use(kept.files, kept.id));
  const discard = button(say("Delete"), () => {
    if (confirm(say("Delete this version of {files} for good?", { files }))) work.discard(kept);
  });
  return notice(say("A kept version of {files}.", { files }), ...(usable ? [use] : []), discard);
}
