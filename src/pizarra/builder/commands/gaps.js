// For pdf.py: fills the gap that a figure leaves when it does not fit on what remains of a page.
(() => {
  const PAGE = { width: 900, height: 1308 }; // in pixels: what static/css/handout.css leaves of A4
  const TOLERATED = 0.15 * PAGE.height;
  const SHRUNK = [0.92, 0.85, 0.78];

  const handout = /** @type {HTMLElement | null} */ (document.querySelector(".handout"));
  if (!handout) return;
  // A script cannot see pages, but columns of their size break in the same places.
  // These are a little short, so that what fits in one surely fits on a page.
  handout.style.cssText = `height: ${PAGE.height - 8}px; columns: 1; column-fill: auto`;
  const { top, left } = handout.getBoundingClientRect();
  const pageOf = (/** @type {DOMRect} */ box) => Math.floor((box.left - left) / PAGE.width + 0.2);
  const startOf = (/** @type {Element} */ element) => element.getClientRects()[0];

  for (const figure of /** @type {NodeListOf<HTMLElement>} */ (
    handout.querySelectorAll(".exhibit")
  )) {
    const section = /** @type {HTMLElement} */ (figure.closest("section"));
    const ending = [
      ...(section.previousElementSibling?.lastElementChild?.getClientRects() ?? []),
    ].at(-1);
    const guides = section.querySelector(".guides");
    const leavesGap = () => ending && pageOf(startOf(figure)) > pageOf(ending);
    if (!ending || top + PAGE.height - ending.bottom < TOLERATED || !leavesGap()) continue;

    // A slightly smaller figure may fit. If none does, the guide goes first.
    const board = /** @type {HTMLElement} */ (figure.querySelector(".board"));
    const zoom = Number(board.style.zoom || 1);
    const fits = SHRUNK.some((factor) => {
      board.style.zoom = String(zoom * factor);
      return !leavesGap();
    });
    if (fits) continue;
    board.style.zoom = String(zoom);
    if (guides) figure.before(guides);
  }
  handout.style.cssText = "";
})();
