// A row of buttons, one of them pressed. It is filled only where the style sheet shows it.
import { closest, create } from "../shared/dom.js";

export class Switcher {
  /** @type {string[]} */
  #written = [];
  #pressed = -1;
  isShown = false;

  /**
   * @param {HTMLElement} row
   * @param {(index: number) => void} onChoose
   * @param {() => void} onResize
   * @param {AbortSignal} signal
   */
  constructor(row, onChoose, onResize, signal) {
    this.row = row;
    row.replaceChildren();
    row.addEventListener("click", (event) => {
      const button = closest(event, "button");
      if (button) onChoose([...row.children].indexOf(button));
    });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.isShown = contentRect.width > 0;
      if (this.isShown) onResize();
    });
    observer.observe(row);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {string[]} labels as HTML; an empty one has no button
   * @param {number} pressed
   */
  show(labels, pressed) {
    const { row } = this;
    while (row.children.length > labels.length) row.lastElementChild?.remove();
    for (const [index, innerHTML] of labels.entries()) {
      const button = row.children[index] ?? row.appendChild(create("button", { type: "button" }));
      if (innerHTML !== this.#written[index])
        Object.assign(button, { innerHTML, hidden: !innerHTML });
      button.ariaPressed = String(index === pressed);
    }
    this.#written = labels;
    const button = row.children[pressed];
    if (pressed === this.#pressed || !(button instanceof HTMLElement)) return;
    this.#pressed = pressed;
    row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
  }
}
