// Makes one slide fit: what is too large shrinks, and is then marked to scroll. See css/fit.css.
import { all, one, scaleOf } from "../../shared/dom.js";

// At these sizes the text is 17 to 18 px on a 1280×720 screen, which a room can still read.
const LEAST = { text: 0.7, widget: 0.85 };
const LEAST_ON_PAPER = 0.05;
const LEAST_FORMULA = 0.6; // on a phone; beyond this it scrolls sideways
const GROWTH_STEPS = [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64];
const STEP = 0.97;
const SLACK = 2; // pixels
const SPARE_MARGIN = 18; // of a sheet's lower margin, which a slide may use before it shrinks
const BAR = 38;
// A shrunk sheet keeps these as they were, whatever a footer or a picture has left it.
const SHAPE = ["width", "height", ...["top", "right", "bottom", "left"].map((s) => `padding-${s}`)];
const FORMULA = ".katex-html";
const BESIDE_A_PICTURE = ".text-slide .cell:has(.plate) .source"; // see css/features/code.css
const RIGID = ".katex-display, table:not(.widget *), pre:not(.widget *)";

/**
 * On paper nothing scrolls, so there it shrinks as far as it must.
 * @param {HTMLElement} slide which is laid out, and not as on a phone
 */
export function fitSlide(slide, onPaper = false) {
  const sheet = one(slide, ".sheet");
  const scrollBack = unfitSlide(slide);
  if (slide.dataset.view) return; // the large view has its own ways

  const guide = /** @type {HTMLElement | null} */ (sheet.querySelector(":scope > .guide"));
  const hasWidget = Boolean(sheet.querySelector(":scope > .stage"));
  const readable = hasWidget || slide.matches(".flowing") ? LEAST.widget : LEAST.text;
  const style = getComputedStyle(sheet);
  const shape = SHAPE.map((name) => [`--full-${name}`, style.getPropertyValue(name)]);
  const foot = Math.max(BAR, Number.parseFloat(style.paddingBottom) - SPARE_MARGIN);
  const rigid = all(sheet, RIGID).reverse(); // the innermost first

  let zoom = 1;
  const fits = (margin = foot) => {
    for (const box of rigid) narrow(box, onPaper ? LEAST_ON_PAPER : readable / zoom, onPaper);
    const boxes = guide && onPaper ? [sheet, guide] : [sheet];
    const isTall = boxes.some((box) => reachOf(box, sheet) > sheet.offsetHeight - margin / zoom);
    return !isTall && sheet.scrollWidth - sheet.clientWidth <= SLACK;
  };
  const shrinkTo = (/** @type {number} */ least) => {
    while (!fits()) {
      if (zoom === least) return false;
      zoom = Math.max(least, zoom * STEP);
      sheet.dataset.shrunk ??= "";
      sheet.style.setProperty("--zoom", zoom.toFixed(4));
      for (const [name, length] of shape) sheet.style.setProperty(name, length);
    }
    return true;
  };

  // A guide's text is as small as it may be, so on a screen it scrolls by itself.
  if (!onPaper) guide?.setAttribute("data-scrolls", "");
  const listings = onPaper ? [] : all(sheet, BESIDE_A_PICTURE);
  for (const listing of listings) listing.dataset.scrolls = "";
  // Diagrams start at their least, and then take what the text leaves. See css/features/diagram.css.
  const hasDiagram = Boolean(sheet.querySelector(".mermaid-diagram"));
  if (hasDiagram) sheet.style.setProperty("--growth", "0");
  if (!shrinkTo(readable)) {
    if (onPaper) {
      if (!hasWidget) sheet.dataset.shrunk = "columns";
      shrinkTo(LEAST_ON_PAPER);
    } else sheet.dataset.scrolls = "";
  }
  if (hasDiagram) grow(sheet, () => fits(foot + SPARE_MARGIN));
  for (const listing of listings) {
    if (listing.scrollHeight <= listing.clientHeight + SLACK) delete listing.dataset.scrolls;
  }
  guide?.removeAttribute("data-scrolls");
  if (guide && !onPaper && reachOf(guide, guide) > guide.offsetHeight + SLACK) {
    guide.dataset.scrolls = "";
  }
  scrollBack();
}

/**
 * @param {HTMLElement} sheet
 * @param {() => boolean} fits
 */
function grow(sheet, fits) {
  let growth = 0;
  for (const step of GROWTH_STEPS) {
    sheet.style.setProperty("--growth", `${growth + step}`);
    if (fits()) growth += step;
  }
  sheet.style.setProperty("--growth", `${growth}`);
}

/** There a slide reflows and scrolls anyway, but something rigid may stick out. @param {HTMLElement} slide */
export function fitToPhone(slide) {
  const scrollBack = unfitSlide(slide);
  narrowFormulas(slide);
  const isWide = slide.scrollWidth > slide.clientWidth + SLACK;
  if (isWide && !slide.querySelector(".stage")) one(slide, ".sheet").dataset.scrolls = "sideways";
  scrollBack();
}

/** Those that are wider than their lines, and cannot break. @param {HTMLElement} slide */
function narrowFormulas(slide) {
  const formulas = all(slide, FORMULA);
  const shares = formulas.map((formula) => {
    const line = formula.closest(".katex-display, p, li, .sheet")?.clientWidth ?? 0;
    const widest = Math.max(...all(formula, ":scope > *").map((part) => part.offsetWidth));
    const forNumber = Number.parseFloat(getComputedStyle(formula).paddingRight);
    return line / (widest + forNumber);
  });
  for (const [index, share] of shares.entries()) {
    if (share < 1) formulas[index].style.fontSize = `${Math.max(LEAST_FORMULA, STEP * share)}em`;
  }
}

/** Returns the function that puts what scrolled back where it was. @param {HTMLElement} slide */
export function unfitSlide(slide) {
  const scrolled = all(slide, "[data-scrolls]").map((box) => {
    return { box, top: box.scrollTop, left: box.scrollLeft };
  });
  for (const box of all(slide, "[data-shrunk], [data-scrolls], [data-narrowed]")) {
    for (const name of ["shrunk", "scrolls", "narrowed"]) delete box.dataset[name];
    for (const name of ["--zoom", "--narrowed"]) box.style.removeProperty(name);
  }
  for (const formula of all(slide, `${FORMULA}[style]`)) formula.removeAttribute("style");
  return () => {
    for (const { box, ...place } of scrolled) box.scrollTo(place);
  };
}

/**
 * How far below the top of `frame` the contents of `box` end, in the frame's own pixels.
 * @param {HTMLElement} box
 * @param {HTMLElement} frame
 */
function reachOf(box, frame) {
  const flowing = all(box, ":scope > *").filter(
    (part) => !["absolute", "fixed"].includes(getComputedStyle(part).position),
  );
  const lowest = Math.max(...flowing.map((part) => part.getBoundingClientRect().bottom));
  const reach = (lowest - frame.getBoundingClientRect().top) / scaleOf(frame);
  // A float, or whatever spills from a part, shows only in this.
  const spill = box.scrollHeight > box.clientHeight + SLACK ? box.scrollHeight : 0;
  return Math.max(reach, box === frame ? spill : 0) - SLACK;
}

/**
 * Sets a formula, a table or code in smaller type if it is too wide, so the rest need not shrink.
 * @param {HTMLElement} box
 * @param {number} least
 * @param {boolean} onPaper
 */
function narrow(box, least, onPaper) {
  delete box.dataset.narrowed;
  delete box.dataset.scrolls;
  const excess = () => {
    const room = Math.min(box.clientWidth, roomIn(box.parentElement ?? box));
    return box.scrollWidth > room + SLACK ? box.scrollWidth / room : 1;
  };
  if (!box.clientWidth || excess() === 1) return;
  const size = Number.parseFloat(getComputedStyle(box).fontSize);
  /** @param {number} floor */
  const shrinkTo = (floor, from = 1) => {
    let share = from;
    while (excess() > 1 && share > floor) {
      share = Math.max(floor, (0.99 * share) / excess());
      box.dataset.narrowed ??= "";
      box.style.setProperty("--narrowed", `${(size * share).toFixed(2)}px`);
    }
    return share;
  };
  const share = shrinkTo(Math.max(least, LEAST.text));
  if (excess() === 1) return;
  box.style.setProperty("--narrowed", `${(size * share).toFixed(2)}px`);
  box.dataset.narrowed = "broken";
  if (onPaper) shrinkTo(least, share);
  else if (excess() > 1) box.dataset.scrolls = "sideways";
}

/** @param {HTMLElement} parent */
function roomIn(parent) {
  const { paddingLeft, paddingRight } = getComputedStyle(parent);
  const room =
    parent.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  return room > 0 ? room : Number.POSITIVE_INFINITY; // an inline parent sets no limit
}
