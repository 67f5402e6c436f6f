// A finger on a slider. It moves nothing until it is plain that it does not mean to scroll.
import { directionOf, preventFlings } from "../../shared/touch.js";
import { clamp } from "./numbers.js";

/**
 * @param {HTMLInputElement} range
 * @param {(along: number) => void} slide told where the finger is, from 0 to 1
 * @returns {() => boolean} whether a finger is down, when the input's own value means nothing
 */
export function followFinger(range, slide) {
  /** @type {{down: PointerEvent, intent?: "sideways" | "upright"} | null} */
  let touch = null;
  const follow = (/** @type {PointerEvent} */ { clientX }) => {
    const { left, width } = range.getBoundingClientRect();
    const thumb = Number.parseFloat(getComputedStyle(range).getPropertyValue("--thumb"));
    const pixels = ((clientX - left) * range.offsetWidth) / width;
    slide(clamp((pixels - thumb / 2) / (range.offsetWidth - thumb), 0, 1));
  };

  range.addEventListener("pointerdown", (down) => {
    touch = down.pointerType === "touch" && !range.disabled ? { down } : null;
    if (touch) down.preventDefault(); // or a tap would come again, as a mouse's
  });
  range.addEventListener("pointermove", (event) => {
    if (touch?.down.pointerId !== event.pointerId) return;
    touch.intent ??= directionOf(touch.down, event);
    if (touch.intent === "sideways") follow(event);
  });
  range.addEventListener("pointerup", (event) => {
    if (touch?.down.pointerId === event.pointerId && !touch.intent) follow(event);
  });
  preventFlings(range, () => touch?.intent === "sideways");
  // A scroll cancels the pointer, but the touch goes on.
  for (const type of ["touchend", "touchcancel"]) {
    range.addEventListener(type, () => {
      touch = null;
    });
  }
  return () => touch !== null;
}
