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
  const picture = panel.querySelector(".picture");
  if (!picture) return overflows(panel);
  return panel.clientWidth < LEAST_PICTURE.width || panel.clientHeight < LEAST_PICTURE.height;
}
