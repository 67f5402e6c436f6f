// A reader's changes to this site's Python. They stay on this device, and never enter a link.
import { config } from "../config.js";
import { Store } from "./store.js";
import { Work } from "./work.js";

// Sibling sites share an origin, and so a localStorage.
const SITE = config.preview ? "preview" : new URL(config.root, location.href).pathname;
const SETTLE_MS = 50; // one change by another tab comes as an event for each key

export const work = new Work(new Store(`pizarra:${SITE}:`));

addEventListener("storage", () => setTimeout(() => work.followOtherTabs(), SETTLE_MS));
// A page that Back returns to has missed those events.
addEventListener("pageshow", () => work.followOtherTabs());

const askBeforeLeaving = (/** @type {BeforeUnloadEvent} */ event) => {
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
};
work.addEventListener("change", () => {
  if (work.isSaved) removeEventListener("beforeunload", askBeforeLeaving);
  else addEventListener("beforeunload", askBeforeLeaving);
});

/** @param {import("../widget.js").Widget} widget */
export function isEdited(widget) {
  return widget.spec.sources.some((path) => work.editOf(path) !== null);
}

/** @param {import("../files.js").Contents} files */
export function withEdits(files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, data]) => [path, work.editOf(path) ?? data]),
  );
}
