import { all, one } from "../shared/dom.js";

const QUIET_MS = 900;

/**
 * Tells a screen reader the readouts once, when the controls have come to rest.
 * @param {import("./widget.js").Widget} widget
 */
export function announceReadouts(widget) {
  const spoken = one(widget.element, ".spoken");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let moved = false;
  const announce = () => {
    const readouts = all(widget.element, ".readout");
    const parts = readouts.length ? readouts : all(widget.element, "tr:has([data-readout])");
    spoken.textContent = parts
      .map((part) => [...part.children].map((cell) => cell.textContent).join(" "))
      .join("; ");
    moved = false;
  };
  widget.addEventListener("change", () => {
    moved = true;
  });
  widget.addEventListener("result", () => {
    clearTimeout(timer);
    if (moved) timer = setTimeout(announce, QUIET_MS);
  });
}
