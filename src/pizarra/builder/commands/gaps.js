// For pdf.py: fills the gap that a figure leaves when it does not fit on what remains of a page.
(() => {
  // In pixels, a little under what static/css/handout.css leaves of A4: what fits here fits there.
  const PAGE = { width: 900, height: 1296 };
  const TOLERATED = 0.15 * PAGE.height;
  const SHRUNK = [0.92, 0.85, 0.78];

  const all = (/** @type {string} */ selector, /** @type {ParentNode} */ parent = document) =>
    /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
  const [handout] = all(".handout");
  if (!handout) return;
  // Only short text is worth keeping in one piece.
  for (const text of all(".guides > div, .prose :is(p, li, table, .columns)")) {
    if (text.offsetHeight > PAGE.height / 4) text.style.breakInside = "auto";
  }
  // A script cannot see pages, but columns of their size break in the same way.
  handout.style.cssText = `height: ${PAGE.height}px; columns: 1; column-fill: auto`;
  const { top, left } = handout.getBoundingClientRect();
  const pageOf = (/** @type {DOMRect} */ box) => Math.floor((box.left - left) / PAGE.width);
  const startOf = (/** @type {Element} */ element) => element.getClientRects()[0];

  for (const figure of all(".exhibit")) {
    const section = /** @type {HTMLElement} */ (figure.parentElement);
    const before = section.previousElementSibling?.lastElementChild;
    const ending = [...(before?.getClientRects() ?? [])].at(-1);
    if (!ending || top + PAGE.height - ending.bottom < TOLERATED) continue;
    const fits = () => pageOf(startOf(figure)) === pageOf(ending);
    if (fits()) continue;

    // A slightly smaller figure may fit. If none does, the guide goes first.
    const [{ style }] = all(".board", figure);
    const zoom = Number(style.zoom || 1);
    const fitsAt = (/** @type {number} */ factor) => {
      style.zoom = String(zoom * factor);
      return fits();
    };
    if (SHRUNK.some(fitsAt)) continue;
    style.zoom = String(zoom);
    figure.before(...all(".guides", section));
  }

  // Otherwise one line more on a page would move all that follows.
  const blocks = all(".handout > section + section, .exhibit, .guides > div");
  const openers = blocks.filter((block) => startOf(block).top - top < 1);
  for (const { style } of openers) style.breakBefore = "page";
  handout.style.cssText = "";
})();
