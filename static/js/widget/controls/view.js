// The side from which a widget's surfaces are seen. Every widget has this control, with no inputs.
import { closest } from "../../shared/dom.js";
import { directionOf } from "../../shared/touch.js";
import { clamp, parseNumber } from "./numbers.js";

/** As in kit/controls/view.py. No argument can have this name. */
export const VIEW = "3d";

/** What the widget's function is given. @param {import("../widget.js").State} state */
export const inputsIn = ({ [VIEW]: _, ...inputs }) => inputs;

const [LOWEST, HIGHEST] = [0, 90];
const DEGREES_ACROSS = 200; // of a drag over the picture's width
const [PRESS, TAP] = [5, 15]; // degrees
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Degrees around and above. Empty leaves each surface its own. @type {import("./index.js").Kind} */
export const view = {
  parse(text) {
    const [around, above, ...more] = text.split(",").map(parseNumber);
    if (typeof around !== "number" || typeof above !== "number" || more.length)
      return text ? null : "";
    return `${((Math.round(around) % 360) + 360) % 360},${clamp(Math.round(above), LOWEST, HIGHEST)}`;
  },
  bind: () => ({ show() {} }),
};

/** By a drag, by the arrows, or by a tap on one side. @param {import("../widget.js").Widget} widget */
export function enableTurning(widget) {
  const { figure } = widget.view;
  /** Returns what turns it, from where it is now, by degrees to the right and down. @param {HTMLElement} picture */
  const grasp = (picture) => {
    const [around, above] = (widget.state[VIEW] || `${picture.dataset.turns}`)
      .split(",")
      .map(Number);
    return (/** @type {number} */ right, /** @type {number} */ down) =>
      widget.set({ [VIEW]: `${around - right},${above + down}` });
  };

  figure.addEventListener("keydown", (event) => {
    const [picture, [right, down] = []] = [closest(event, "[data-turns]"), ARROWS[event.key]];
    if (!picture || right === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    grasp(picture)(PRESS * right, PRESS * down);
  });

  figure.addEventListener("pointerdown", (down) => {
    const picture = closest(down, "[data-turns]");
    if (!picture || down.button !== 0 || closest(down, "[data-sets]")) return;
    figure.setPointerCapture(down.pointerId);
    const [turn, box] = [grasp(picture), picture.getBoundingClientRect()];
    const drag = new AbortController();
    let isTap = true;
    const move = (/** @type {PointerEvent} */ event) => {
      isTap &&= !directionOf(down, event);
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!isTap) turn((DEGREES_ACROSS * dx) / box.width, (DEGREES_ACROSS * dy) / box.width);
    };
    const lift = () => {
      const [x, y] = [(down.clientX - box.x) / box.width, (down.clientY - box.y) / box.height];
      const side = (/** @type {number} */ share) => Math.floor(3 * share) - 1;
      if (isTap) turn(TAP * side(x), TAP * side(y));
    };
    figure.addEventListener("pointermove", move, { signal: drag.signal });
    figure.addEventListener("pointerup", lift, { signal: drag.signal });
    figure.addEventListener("lostpointercapture", () => drag.abort(), { signal: drag.signal });
  });
}
