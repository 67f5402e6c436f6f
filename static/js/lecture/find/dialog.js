// The outline of the lecture by its headings, which becomes a list of matches as the reader types.
import { all, create, one } from "../../shared/dom.js";
import { say } from "../config.js";
import { toggleDialog } from "../dialogs.js";
import { bringIntoSight, scrollToPlaces } from "../fit/scroll.js";
import { chooseTab } from "../fragments.js";
import { isPhone } from "../start/screen.js";
import { fold, SlideText } from "./text.js";

const [BEFORE, AFTER] = [36, 90]; // letters shown around a match

/** Returns the function that opens or closes the dialog. */
export function enableFinding() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.find"));
  if (!dialog) return () => {}; // a deck's own template may lack it
  const field = /** @type {HTMLInputElement} */ (one(dialog, "input"));
  const list = one(dialog, "ol");
  /** @type {SlideText[]} */
  let slides = [];

  const show = () => {
    const words = fold(field.value).split(/\s+/).filter(Boolean);
    const rows = slides.flatMap((slide, index) => rowFor(slide, index, words, dialog) ?? []);
    list.replaceChildren(...rows);
    list.scrollTop = 0;
    const count = say(rows.length ? "Slides found: {count}" : "No slide says that", {
      count: rows.length,
    });
    one(dialog, "[role=status]").textContent = words.length ? count : "";
  };
  field.addEventListener("input", show);
  dialog.addEventListener("keydown", (event) => {
    const stops = [field, ...all(list, "button")];
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      // From an empty field, the arrows start at the slide on show.
      const here = at === 0 && !field.value ? Reveal.getIndices().h + 1 : undefined;
      stops[here ?? at + step]?.focus();
    } else if (event.key === "Enter" && at === 0) {
      if (field.value.trim()) stops[1]?.click();
    } else if (event.key === "Escape") dialog.close();
    else return void (/^(\S|Backspace)$/u.test(event.key) && field.focus());
    event.preventDefault();
  });

  return () => {
    if (!toggleDialog("dialog.find")) return;
    slides = Reveal.getSlides().map((slide) => new SlideText(slide));
    field.value = "";
    show();
    const current = one(list, "[aria-current]");
    current.scrollIntoView({ block: "center" });
    // A phone's keyboard would cover the outline.
    (isPhone() && matchMedia("(pointer: coarse)").matches ? current : field).focus();
  };
}

/**
 * @param {SlideText} slide
 * @param {number} index
 * @param {string[]} words none for the outline
 * @param {HTMLDialogElement} dialog
 */
function rowFor(slide, index, words, dialog) {
  const match = words.length ? slide.find(words) : { at: 0, length: 0 };
  if (!match) return;
  const { text, title, level } = slide;
  const button = create("button", { type: "button" });
  button.append(
    create("small", { textContent: String(index + 1) }),
    create("b", { textContent: title || text.slice(0, AFTER).trim() || "—" }),
  );
  if (index === Reveal.getIndices().h) button.setAttribute("aria-current", "page");
  if (match.length) button.append(excerptOf(slide, match));
  button.addEventListener("click", () => {
    dialog.close();
    goTo(index, match.length ? slide.nodeAt(match.at) : undefined);
  });
  const row = create("li", {});
  row.dataset.level = String(words.length ? 2 : level);
  row.append(button);
  return row;
}

/**
 * @param {SlideText} slide
 * @param {{at: number, length: number}} match
 */
function excerptOf({ text, title }, { at, length }) {
  const body = text.startsWith(title) && at >= title.length ? title.length : 0;
  const before = text.slice(Math.max(body, at - BEFORE), at);
  const excerpt = create("span", {});
  excerpt.append(
    at - BEFORE > body ? before.replace(/^\S*\s/, "…") : before,
    create("mark", { textContent: text.slice(at, at + length) }),
    text.slice(at + length, at + length + AFTER),
  );
  return excerpt;
}

/**
 * @param {number} index of a slide
 * @param {Node} [text] on it, to be brought out of any tab, fragment or fold
 */
function goTo(index, text) {
  const holder = text?.parentElement;
  Reveal.togglePause(false);
  Reveal.toggleOverview(false);
  Reveal.slide(index);
  const slide = Reveal.getCurrentSlide();
  scrollToPlaces(slide, "start");
  if (!text || !holder) return;
  const around = all(slide, ".fragment:not(.visible)").filter((part) => part.contains(text));
  const last = Math.max(...around.map(({ dataset }) => Number(dataset.fragmentIndex)));
  if (around.length) Reveal.navigateFragment(last);
  chooseTab(holder.closest("[role=tabpanel]")?.getAttribute("aria-labelledby") ?? "");
  holder.closest("details")?.setAttribute("open", "");
  const range = new Range();
  range.selectNode(text);
  // After the slide has been fitted to what has just opened.
  requestAnimationFrame(() => requestAnimationFrame(() => bringIntoSight(slide, range)));
}
