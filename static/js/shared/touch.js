// What a finger means. A quick stroke ends as a fling even where nothing scrolls, and the next tap
// only stops that, so strokes that are not for scrolling are kept from the browser.
import { closest } from "./dom.js";

const SLOP = 8; // pixels that a tap may wander

/**
 * Undefined while it may still be a tap.
 * @param {{clientX: number, clientY: number}} from
 * @param {{clientX: number, clientY: number}} to
 */
export function directionOf(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  if (Math.hypot(dx, dy) <= SLOP) return;
  return Math.abs(dx) > Math.abs(dy) ? "sideways" : "upright";
}

/**
 * @param {HTMLElement} element
 * @param {(move: TouchEvent) => boolean} isTaken only a stroke's first move can be
 */
export function preventFlings(element, isTaken) {
  const take = (/** @type {TouchEvent} */ move) => {
    if (move.cancelable && isTaken(move)) move.preventDefault();
  };
  element.addEventListener("touchmove", take, { passive: false });
}

/** Except on what scrolls that way, or follows a finger by itself. @param {HTMLElement} element */
export function preventSidewaysFlings(element) {
  /** @type {Touch | undefined} */
  let start;
  const begin = (/** @type {TouchEvent} */ down) => {
    const isZoomed = (visualViewport?.scale ?? 1) > 1;
    const isBrowsers = isZoomed || closest(down, "input, textarea, video, audio");
    start = down.touches.length > 1 || isBrowsers ? undefined : down.touches[0];
  };
  element.addEventListener("touchstart", begin, { capture: true, passive: true });
  preventFlings(element, (move) => {
    if (!start || directionOf(start, move.touches[0]) !== "sideways") return false;
    return !move.composedPath().some(scrollsSideways);
  });
}

/** @param {EventTarget} box */
function scrollsSideways(box) {
  if (!(box instanceof Element) || box.scrollWidth <= box.clientWidth) return false;
  return ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
}
