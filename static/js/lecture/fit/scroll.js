// Takes the clicker through a slide that scrolls, in step with its fragments.
import { all, scaleOf } from "../../shared/dom.js";

const PAGE = 0.8; // of a box; the rest stays in sight, so that the room keeps its place
const EDGE = 28; // pixels at either end, where the text fades
const SLACK = 2;

/** On a phone it is the slide itself that scrolls. @param {HTMLElement} slide */
const boxesOf = (slide) => [
  ...(slide.matches(".phone :not(.widget-slide)") ? [slide] : []),
  ...all(slide, "[data-scrolls]"),
];

/** @param {HTMLElement} slide */
export const placesOf = (slide) => boxesOf(slide).map((box) => [box.scrollLeft, box.scrollTop]);

/**
 * @param {HTMLElement} slide
 * @param {number[][] | "start" | "end"} places
 */
export function scrollToPlaces(slide, places) {
  for (const [index, box] of boxesOf(slide).entries()) {
    const ends = { start: [0, 0], end: [box.scrollWidth, box.scrollHeight] };
    const [left, top] = typeof places === "string" ? ends[places] : (places[index] ?? [0, 0]);
    box.scrollTo({ left, top });
  }
  markEdges(slide);
}

/** Tells the style sheet on which sides there is more. @param {HTMLElement} slide */
export function markEdges(slide) {
  for (const box of all(slide, "[data-scrolls]")) {
    const sides = {
      above: leftToScroll(box, "top", -1),
      below: leftToScroll(box, "top", 1),
      after: leftToScroll(box, "left", 1),
    };
    const more = Object.entries(sides).filter(([, pixels]) => pixels > SLACK);
    box.dataset.more = more.map(([side]) => side).join(" ");
  }
}

/**
 * The scroll that a press of the clicker makes, unless it is a fragment's or another slide's turn.
 * @param {HTMLElement} slide
 * @param {1 | -1} direction
 * @returns {(() => void) | undefined}
 */
export function nextScroll(slide, direction) {
  const boxes = boxesOf(slide);
  const fragment = fragmentAt(slide, direction);
  const canGo = (/** @type {HTMLElement} */ box, /** @type {"top" | "left"} */ side) =>
    leftToScroll(box, side, direction) > SLACK;

  const tall = boxes.find((box) => canGo(box, "top"));
  // What is wide is crossed while its first lines are in sight, and before what follows it.
  const wide = boxes.find((box) => {
    if (!canGo(box, "left") || getComputedStyle(box).visibility === "hidden") return false;
    const order = fragment?.compareDocumentPosition(box) ?? 0;
    const ahead =
      direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    if (order & ahead && !(order & Node.DOCUMENT_POSITION_CONTAINED_BY)) return false;
    return !tall || box === tall || isInSight(box, tall);
  });
  if (wide) return () => turnPage(wide, "left", direction);
  if (!tall) return;

  const page = PAGE * tall.clientHeight;
  // A tab is read to its end before the next one opens.
  if (fragment && !fragment.matches(".turn")) {
    const distance = tall.contains(fragment) ? direction * distanceTo(fragment, tall) : 0;
    // It is shown with a last scroll, but hidden only in sight of the room.
    if (direction > 0 ? distance <= page : distance <= 0 || isInSight(fragment, tall)) return;
  }
  return () => turnPage(tall, "top", direction);
}

/**
 * @param {HTMLElement} box
 * @param {"top" | "left"} side
 * @param {1 | -1} direction
 */
function turnPage(box, side, direction) {
  const room = side === "top" ? box.clientHeight : box.clientWidth;
  const rest = leftToScroll(box, side, direction);
  // A last sliver is not worth a press of its own.
  box.scrollBy({ [side]: direction * (rest < room - 2 * EDGE ? rest + 1 : PAGE * room) });
}

/**
 * @param {HTMLElement} slide
 * @param {Element | Range | undefined} part of it
 */
export function bringIntoSight(slide, part) {
  if (part instanceof Element && part.matches(".turn")) {
    part = part.closest(".panel-tabset") ?? part;
  }
  const node = part instanceof Range ? part.startContainer : (part ?? null);
  for (const box of new Set([slide, ...boxesOf(slide)].reverse())) {
    if (part && box.contains(node)) box.scrollBy({ top: distanceTo(part, box) });
  }
}

/**
 * The fragment that a step forward shows, or that a step back hides.
 * @param {HTMLElement} slide
 * @param {1 | -1} direction
 * @returns {HTMLElement | undefined}
 */
export function fragmentAt(slide, direction) {
  const order = (/** @type {HTMLElement} */ { dataset }) =>
    direction * Number(dataset.fragmentIndex);
  const waiting = all(slide, direction > 0 ? ".fragment:not(.visible)" : ".fragment.visible");
  return waiting.sort((a, b) => order(a) - order(b))[0];
}

/**
 * @param {HTMLElement} box
 * @param {"top" | "left"} side
 * @param {1 | -1} direction
 */
function leftToScroll(box, side, direction) {
  const [at, most] =
    side === "top"
      ? [box.scrollTop, box.scrollHeight - box.clientHeight]
      : [box.scrollLeft, box.matches("[data-scrolls]") ? box.scrollWidth - box.clientWidth : 0];
  return direction > 0 ? most - at : at;
}

/**
 * The least scroll that shows all of `part`, or its start if it is too tall.
 * @param {Element | Range} part
 * @param {HTMLElement} box
 */
function distanceTo(part, box) {
  const [top, bottom] = spanOf(part, box);
  if (top < EDGE) return top - EDGE;
  return Math.max(0, Math.min(top - EDGE, bottom + EDGE - box.clientHeight));
}

/**
 * @param {Element} part
 * @param {HTMLElement} box
 */
function isInSight(part, box) {
  const [top, bottom] = spanOf(part, box);
  return bottom > 2 * EDGE && top < box.clientHeight - 2 * EDGE;
}

/**
 * Its top and bottom, from the top of what `box` shows. What has no place counts as in the middle.
 * @param {Element | Range} part
 * @param {HTMLElement} box
 */
function spanOf(part, box) {
  const { top, bottom, height } = part.getBoundingClientRect();
  if (!height) return [box.clientHeight / 2, box.clientHeight / 2];
  return [top, bottom].map((y) => (y - box.getBoundingClientRect().top) / scaleOf(box));
}
