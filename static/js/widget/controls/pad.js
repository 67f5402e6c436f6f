// The drawing pad. Its value is "x,y,x,y" for each stroke, in whole percent, joined by "_".
import { one } from "../../shared/dom.js";
import { clamp, parseNumber } from "./numbers.js";

const LEAST_MOVE = 2; // percent; closer points would only make the link longer

/** @type {import("./index.js").Kind} */
export const pad = {
  parse(text, { most }) {
    const strokes = text ? text.split("_").map((stroke) => stroke.split(",").map(parseNumber)) : [];
    const numbers = strokes.flat();
    if (numbers.includes(null) || numbers.length > 2 * most) return null;
    if (strokes.some((stroke) => stroke.length % 2)) return null;
    return strokes.map((stroke) => stroke.map((n) => percent(n ?? 0)).join()).join("_");
  },

  bind(element, { initial }, host) {
    const surface = one(element, "svg");
    one(element, "button").addEventListener("click", () => host.set(""));

    /** @type {number[]} */
    let last = [];
    /** @param {PointerEvent} event */
    const place = ({ clientX, clientY }) => {
      const { left, top, width, height } = surface.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height].map((n) => percent(100 * n));
    };
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      surface.setPointerCapture(event.pointerId);
      last = place(event);
      // The drawing that the slide starts with is an example: the first stroke replaces it.
      const kept = host.get() === initial ? "" : host.get();
      host.set([kept, last.join()].filter(Boolean).join("_"));
    });
    surface.addEventListener("pointermove", (event) => {
      if (!surface.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
      const now = place(event);
      if (Math.hypot(now[0] - last[0], now[1] - last[1]) < LEAST_MOVE) return;
      last = now;
      host.set(`${host.get()},${now}`);
    });

    return {
      show(text) {
        const outline = text ? `M${text.replaceAll("_", "h0M")}h0` : "";
        one(surface, "path").setAttribute("d", outline);
      },
    };
  },
};

/** @param {number} value */
function percent(value) {
  return clamp(Math.round(value), 0, 100);
}
