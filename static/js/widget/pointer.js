// Touching the figure: dragging a handle or a rule, and clicking a dot, a node, a cell or a plot.

import { all, closest, scaleOf } from "../shared/dom.js";
import { roundTo } from "./controls/numbers.js";
import { nearest as onTrack } from "./controls/track.js";

const REACH_PIXELS = 24; // a finger need not land on a small dot

/** @param {import("./widget.js").Widget} widget */
export function enablePointer(widget) {
  const { figure } = widget.view;

  // Not every browser honours touch-action inside an SVG.
  const keepPageStill = (/** @type {Event} */ event) => {
    if (closest(event, "[data-drags], [data-turns]:not(:has([data-sets]))")) event.preventDefault();
  };
  figure.addEventListener("touchstart", keepPageStill, { passive: false });

  figure.addEventListener("pointerdown", (down) => {
    const handle = closest(down, "[data-drags]");
    if (!handle || down.button !== 0) return;
    down.preventDefault();
    // A frame may replace the handle, so the figure holds the pointer and the scales are read once.
    figure.setPointerCapture(down.pointerId);
    const move = moverOf(widget, handle);
    const drag = new AbortController();
    figure.addEventListener("pointermove", move, { signal: drag.signal });
    figure.addEventListener("lostpointercapture", () => drag.abort(), { signal: drag.signal });
  });

  figure.addEventListener("click", (event) => {
    const hit = pickedBy(event);
    if (hit) widget.set(Object.fromEntries(new URLSearchParams(hit.dataset.sets)));
    const handle = !hit && placedBy(event);
    if (handle) moverOf(widget, handle)(event);
  });
}

/**
 * Returns what sets a handle's control to where a pointer is.
 * @param {import("./widget.js").Widget} widget
 * @param {HTMLElement} handle
 */
function moverOf(widget, handle) {
  const { drags: name = "", axes = "" } = handle.dataset;
  const [picture, plot] = ["svg.picture", "[data-x]"].map(
    (selector) => /** @type {HTMLElement} */ (handle.closest(selector)),
  );
  const readers = [...axes].map((axis) => scaleReader(picture, axis, plot.dataset[axis]));
  /** @type {any} */
  const settings = widget.spec.controls[name];
  return (/** @type {MouseEvent} */ event) => {
    const values = readers.map((read) => read(event));
    const stepped = settings?.kind === "slider" ? onTrack(values[0], settings) : values;
    widget.set({ [name]: String(stepped) });
  };
}

/** The handle that a click within a plot's frame brings there: the nearest. @param {MouseEvent} event */
function placedBy(event) {
  const plot = closest(event, ".clickable")?.closest("[data-x]");
  return plot && nearest(all(plot, "[data-axes=xy]"), event, Number.POSITIVE_INFINITY);
}

/**
 * From a pointer to a value on one of a plot's axes, at any scale of the slide.
 * @param {HTMLElement} picture
 * @param {string} axis "x" or "y"
 * @param {string} [scale] as the kit writes it
 * @returns {(event: MouseEvent) => number}
 */
function scaleReader(picture, axis, scale = "") {
  const [start, end, low, high, log] = scale.split(" ").map(Number);
  const [, , width, height] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const box = picture.getBoundingClientRect();
  const zoom = Math.min(box.width / width, box.height / height);
  return ({ clientX, clientY }) => {
    const pixel =
      axis === "x"
        ? (clientX - box.left - box.width / 2) / zoom + width / 2
        : (clientY - box.top - box.height / 2) / zoom + height / 2;
    const along = Math.min(1, Math.max(0, (pixel - start) / (end - start)));
    if (log) return Number((low * (high / low) ** along).toPrecision(3));
    const onePixel = Math.abs((high - low) / (end - start));
    return roundTo(low + along * (high - low), 10 ** Math.floor(Math.log10(onePixel)));
  };
}

/** The dot, node or cell that a click picks, if any. @param {MouseEvent} event */
export function pickedBy(event) {
  const figure = closest(event, ".figure");
  if (!figure) return null;
  const reach = REACH_PIXELS * Math.max(1, scaleOf(figure));
  return (
    closest(event, "[data-sets]:not(.spot)") ?? nearest(all(figure, "[data-sets]"), event, reach)
  );
}

/**
 * @param {HTMLElement[]} targets
 * @param {MouseEvent} event
 * @param {number} reach
 */
function nearest(targets, { clientX, clientY }, reach) {
  let [best, least] = /** @type {[HTMLElement | null, number]} */ ([null, reach]);
  for (const target of targets) {
    const { left, top, width, height } = target.getBoundingClientRect();
    const distance = Math.hypot(left + width / 2 - clientX, top + height / 2 - clientY);
    if (distance < least) [best, least] = [target, distance];
  }
  return best;
}
