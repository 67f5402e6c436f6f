// Which clicks on a figure are the widget's own, and which are free for the lecturer's tools.
import { all, closest, scaleOf } from "../../shared/dom.js";

const REACH_PIXELS = 24; // as in widget/pointer.js

/** Whether a click here would pick a dot, a node or a cell. @param {MouseEvent} event */
export function picksSomething(event) {
  const figure = closest(event, ".figure");
  if (!figure) return false;
  if (closest(event, "[data-sets]")) return true;
  const reach = REACH_PIXELS * Math.max(1, scaleOf(figure));
  return all(figure, "[data-sets]").some((target) => {
    const { left, top, width, height } = target.getBoundingClientRect();
    return Math.hypot(left + width / 2 - event.clientX, top + height / 2 - event.clientY) < reach;
  });
}

/**
 * In the large view, a click on a panel shows it alone, and another shows them all again.
 * @param {(command: string) => void} run
 */
export function listenToPanels(run) {
  // Judged as the button goes down: by the click, a frame may have replaced what was under it.
  let isFree = false;
  const judge = (/** @type {PointerEvent} */ down) => {
    const isOnPanel = closest(down, ".reveal:not(.overview) [data-view] .panel");
    isFree = Boolean(isOnPanel) && !closest(down, "a, [data-drags]") && !picksSomething(down);
  };
  /** @param {MouseEvent} click */
  const choose = (click) => {
    const panel = closest(click, ".panel");
    const widget = closest(click, "[data-widget]");
    if (!isFree || !panel || !widget) return;
    const number = widget.dataset.alone ? 0 : all(widget, ".panel").indexOf(panel) + 1;
    run(`panel ${number} ${widget.dataset.widget}`);
  };
  addEventListener("pointerdown", judge, true);
  addEventListener("click", choose);
}
