// Clicks on a figure that are not the widget's own, and so are free for the large view.
import { all, closest } from "../../shared/dom.js";
import { pickedBy } from "../../widget/pointer.js";

/**
 * In the large view, a click on a panel shows it alone, and another shows them all again.
 * @param {(command: string) => void} run
 */
export function listenToPanels(run) {
  // Judged as the button goes down: by the click, a frame may have replaced what was under it.
  let isFree = false;
  const judge = (/** @type {PointerEvent} */ down) => {
    const isOnPanel = closest(down, ".reveal:not(.overview) [data-view] .panel");
    isFree =
      Boolean(isOnPanel) &&
      !closest(down, "a, [data-drags], [data-turns], .clickable") &&
      !pickedBy(down);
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
