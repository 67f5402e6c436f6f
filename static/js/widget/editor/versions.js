// The versions of one file that a reader can look at, and what the editor says and offers for each.
import { concernOf } from "./concerns.js";
import { button, namesOf, notice } from "./footer.js";

/**
 * @typedef {import("../widget.js").Widget} Widget
 * @typedef {import("./work.js").Kept} Kept
 * @typedef {import("./work.js").Work} Work
 * @typedef {{id: string, label: string, text: string, kept?: Kept}} Choice
 */

export const IN_USE = "in-use";
const PUBLISHED = "published";

/**
 * The one in use comes first. Empty for a file that is not the widget's and has no work.
 * @param {Work} work
 * @param {Widget} widget
 * @param {string} path
 * @returns {Choice[]}
 */
export function versionsOf(work, { spec, say }, path) {
  const [isOwn, mine] = [spec.sources.includes(path), work.versionOf(path)];
  const inUse = { id: IN_USE, label: say(mine ? "Yours" : "Published"), text: work.textOf(path) };
  const published = { id: PUBLISHED, label: say("Published"), text: work.published[path] };
  const others = work
    .kept()
    .filter(({ files }) => path in files)
    .map((kept) => {
      const label = say("Kept, {time}", { time: timeOf(kept, spec.language) });
      return { id: kept.id, label, text: work.textOf(path, kept.files[path]), kept };
    });
  return [...(isOwn || mine ? [inUse] : []), ...(isOwn && mine ? [published] : []), ...others];
}

/**
 * @param {Kept} kept
 * @param {string} language
 */
function timeOf({ when }, language) {
  const date = new Date(when);
  const dateStyle = date.toDateString() === new Date().toDateString() ? undefined : "short";
  return date.toLocaleString(language, { dateStyle, timeStyle: "short" });
}

/**
 * @param {Work} work
 * @param {Widget} widget
 * @param {string} path
 * @param {Choice} shown
 * @param {(id: string) => void} show
 * @returns {HTMLElement[]}
 */
export function noticesFor(work, widget, path, { id, kept }, show) {
  const { say } = widget;
  const concern = concernOf(work, widget, path);
  const isOwn = widget.spec.sources.includes(path);
  const keepMine = button(say("Keep mine"), () => {
    work.setOrigin(path, { base: work.published[path] });
    show(IN_USE);
  });
  if (kept) return [keptNotice(work, widget, kept, isOwn)];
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
        : unseen.why === "import"
          ? say("An imported version of this file is kept.")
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
 * @param {Work} work
 * @param {Widget} widget
 * @param {Kept} kept
 * @param {boolean} usable
 */
function keptNotice(work, { say }, kept, usable) {
  const files = namesOf(Object.keys(kept.files));
  const use = button(say("Use this version"), () => work.use(kept.files, kept.id));
  const discard = button(say("Delete"), () => {
    if (confirm(say("Delete this version of {files} for good?", { files }))) work.discard(kept);
  });
  return notice(say("A kept version of {files}.", { files }), ...(usable ? [use] : []), discard);
}
