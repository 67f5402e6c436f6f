// Whether a figure's panels can be read together in the room that they have.
import { all } from "../../shared/dom.js";

const LEAST_PICTURE = { width: 120, height: 90 };
const SLACK = 2;

/** @param {HTMLElement} figure */
export function isCrowded(figure) {
  const panels = all(figure, ".panel").filter(({ offsetParent }) => offsetParent);
  if (panels.length < 2) return false;
  return all(figure, ".stack").some(overflows) || panels.some(isCramped);
}

/** @param {HTMLElement} box */
const overflows = (box) =>
  Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth) > SLACK;

/** @param {HTMLElement} panel */
function isCramped(panel) {
  const picture = all(panel, ".picture").find((shown) => shown.getClientRects().length);
  if (!picture) return overflows(panel);
  if (panel.clientWidth < LEAST_PICTURE.width || panel.clientHeight < LEAST_PICTURE.height) {
    return true;
  }
  const boxes = (/** @type {string} */ selector) =>
    all(picture, selector).map((part) => part.getBoundingClientRect());
  const frame = picture.getBoundingClientRect();
  const strays = boxes("text").some((text) => shared(text, frame) < areaOf(text) / 2);
  // The box of a text is a good deal taller than its letters.
  return strays || collide(boxes(".node rect"), 0.02) || collide(boxes(".tick"), 0.4);
}

/**
 * @param {DOMRect[]} boxes
 * @param {number} share of a box that another may cover
 */
const collide = (boxes, share) =>
  boxes.some((box, i) => boxes.slice(0, i).some((b) => shared(box, b) > share * areaOf(box)));

/** @param {DOMRect} box */
const areaOf = ({ width, height }) => width * height;

/**
 * The area that two boxes have in common.
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
const shared = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
