// Lays the slides out as pages while the browser prints. `pizarra pdf --slides` prints this too.
import { all, create } from "../shared/dom.js";
import { placesOf, scrollToPlaces } from "./fit/scroll.js";
import { fitSlide, unfitSlide } from "./fit/shrink.js";
import { fitToScreen } from "./fit/slides.js";
import { isPhone } from "./start/screen.js";

const root = document.documentElement;
const PATIENCE_MS = 20_000;

/** What puts the screen back as it was. @type {(() => void)[]} */
const undo = [];
/** @type {number[][]} */
let scrolled = [];

/**
 * Returns the function that prints once everything has arrived.
 * @param {import("./address.js").Widgets} widgets
 * @param {import("./task.js").Tasks} tasks
 */
export function enablePrinting(widgets, tasks) {
  const layOutPages = () => layOut([...widgets.values(), ...tasks.values()]);
  addEventListener("beforeprint", layOutPages);
  // By now, fonts that only hidden slides use may have come.
  matchMedia("print").addEventListener("change", ({ matches }) => matches && layOutPages());
  addEventListener("afterprint", restoreScreen);
  return async () => {
    // The browser fetches only the fonts of what is laid out.
    layOutPages();
    restoreScreen();
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    await Promise.race([everythingArrived(), tooLate]);
    print();
  };
}

async function everythingArrived() {
  while (document.querySelector("[data-drawing]")) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await Promise.allSettled([...document.images].map((picture) => picture.decode()));
  await document.fonts.ready;
}

/** @param {{putOnPaper: () => () => void}[]} parts widgets and tasks */
function layOut(parts) {
  const slides = Reveal.getSlides();
  if (!undo.length) {
    if (Reveal.isOverview()) Reveal.toggleOverview(false);
    scrolled = placesOf(Reveal.getCurrentSlide());
    // reveal.js keeps its own rules for paper off a page with this class.
    root.classList.add("print-pdf");
    root.classList.remove("phone");
    change(root, "data-theme", "light");
    for (const slide of slides) {
      for (const name of ["hidden", "inert", "aria-hidden", "data-view"]) change(slide, name, null);
    }
    for (const details of all(document, ".slides details")) change(details, "open", "");
    for (const picture of all(document, ".slides img")) change(picture, "loading", "eager");
    for (const formula of all(document, ".katex-html[style]")) change(formula, "style", null);
    undo.push(...parts.map((part) => part.putOnPaper()));
    for (const panel of all(document, ".figure :is(.stack, .panel)")) change(panel, "hidden", null);
    addTargets(slides);
  }
  for (const slide of slides) fitSlide(slide, true);
}

function restoreScreen() {
  if (!undo.length) return;
  for (const step of undo.splice(0).reverse()) step();
  root.classList.remove("print-pdf");
  root.classList.toggle("phone", isPhone());
  for (const slide of Reveal.getSlides()) unfitSlide(slide);
  fitToScreen(Reveal.getCurrentSlide());
  scrollToPlaces(Reveal.getCurrentSlide(), scrolled);
}

/**
 * A link such as #/3 leads to a page only if something there has that very id.
 * @param {HTMLElement[]} slides
 */
function addTargets(slides) {
  const links = /** @type {HTMLAnchorElement[]} */ (all(document, '.slides a[href*="#/"]'));
  for (const id of new Set(links.map(({ hash }) => hash.slice(1)))) {
    const name = id.split("/")[1] ?? "";
    const named = all(document, ".slides [id]").find((part) => encodeURI(part.id) === name);
    const slide = /^\d*$/.test(name) ? slides[Number(name)] : named?.closest(".slides > section");
    const target = slide?.appendChild(create("span", { id, className: "page-target" }));
    undo.push(() => target?.remove());
  }
}

/**
 * @param {Element} element
 * @param {string} name of an attribute
 * @param {string | null} value
 */
function change(element, name, value) {
  const set = (/** @type {string | null} */ text) =>
    text === null ? element.removeAttribute(name) : element.setAttribute(name, text);
  const before = element.getAttribute(name);
  undo.push(() => set(before));
  set(value);
}
