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

  bind(element, _, host) {
    const surface = one(element, "svg");
    const clear = one(element, "button");
    clear.addEventListener("click", () => host.set(""));
    // A browser makes no click of a tap while another finger is down.
    clear.addEventListener("pointerup", ({ pointerType, clientX, clientY }) => {
      const isOnIt = clear.contains(document.elementFromPoint(clientX, clientY));
      if (pointerType === "touch" && isOnIt) host.set("");
    });
    // Or a quick stroke ends as a fling, and the next tap only stops that.
    surface.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

    /** The reader's own drawing. Any other is an example, which the first stroke replaces. */
    let own = "";
    /** @type {{pointer: number, before: string, last: number[], hasMoved: boolean} | null} */
    let stroke = null;
    const write = (/** @type {string} */ text) => {
      host.set(text);
      own = host.get();
    };
    /** @param {PointerEvent} event */
    const place = ({ clientX, clientY }) => {
      const { left, top, width, height } = surface.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height].map((n) => percent(100 * n));
    };
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || stroke?.hasMoved) return;
      surface.setPointerCapture(event.pointerId);
      // A finger that only rests on the pad gives way, and leaves no dot.
      const before = host.get() === own ? (stroke?.before ?? own) : "";
      stroke = { pointer: event.pointerId, before, last: place(event), hasMoved: false };
      write([before, stroke.last.join()].filter(Boolean).join("_"));
    });
    surface.addEventListener("pointermove", (event) => {
      if (stroke?.pointer !== event.pointerId) return;
      const now = place(event);
      if (Math.hypot(now[0] - stroke.last[0], now[1] - stroke.last[1]) < LEAST_MOVE) return;
      stroke = { ...stroke, last: now, hasMoved: true };
      write([host.get(), now].filter(Boolean).join());
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      surface.addEventListener(type, ({ pointerId }) => {
        if (stroke?.pointer === pointerId) stroke = null;
      });
    }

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
