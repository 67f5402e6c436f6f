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

  /** The room left after `text`, unless `next` starts in it. @type {(text: Element, next: Element) => number} */
  const gapBetween = (text, next) => {
    const ending = [...text.getClientRects()].at(-1);
    if (!ending || pageOf(ending) === pageOf(startOf(next))) return 0;
    return top + PAGE.height - ending.bottom;
  };

  /** Shrinks a figure a little if that closes the gap before it, and returns what gap remains. @type {typeof gapBetween} */
  const closeGap = (text, figure) => {
    const gap = gapBetween(text, figure);
    if (gap < TOLERATED) return gap;
    const [{ style }] = all(".board", figure);
    const zoom = Number(style.zoom || 1);
    for (const factor of SHRUNK) {
      style.zoom = String(zoom * factor);
      if (!gapBetween(text, figure)) return 0;
    }
    style.zoom = String(zoom);
    return gap;
  };

  for (const figure of all(".exhibit")) {
    const section = /** @type {HTMLElement} */ (figure.parentElement);
    const before = section.previousElementSibling?.lastElementChild;
    const gap = before ? closeGap(before, figure) : 0;
    const [guides] = all(".guides", section);
    if (!before || !guides || gap < TOLERATED) continue;
    // The guide goes first, unless that is no better.
    figure.before(guides);
    if (gapBetween(before, guides) || closeGap(guides, figure) >= gap) section.append(guides);
  }

  // Otherwise one line more on a page would move all that follows.
  const blocks = all(".handout > section + section, .exhibit, .guides > div");
  const openers = blocks.filter((block) => startOf(block).top - top < 1);
  for (const { style } of openers) style.breakBefore = "page";
  handout.style.cssText = "";
})();
