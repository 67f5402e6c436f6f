// The size at which a figure is drawn: that of its box, whenever it has one to measure.

/** @typedef {[number, number] | null} Size null where panels flow down the page, as on a phone */

const SLACK = 2; // pixels; a picture scales to its box, and this much does not show
const LEAST = 200; // below this, a picture is better scaled down than redrawn

export class Room {
  /** @type {Size} */
  size;
  /** The box as last seen. @type {Size} */
  #box;
  #figure;
  #rough;
  #onChange;

  /**
   * @param {HTMLElement} figure
   * @param {Size} rough stands in while the figure is hidden and has never been measured
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(figure, rough, onChange, signal) {
    this.size = this.#box = this.#rough = rough;
    this.#figure = figure;
    this.#onChange = onChange;
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(figure);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  measure() {
    const [was, now] = [this.#box, this.#read()];
    const isSame = was && now ? now.every((n, i) => Math.abs(n - was[i]) <= SLACK) : was === now;
    if (isSame) return;
    this.size = this.#box = now;
    this.#onChange();
  }

  /**
   * A frame that was drawn to fit may itself move the box. Following that might never end.
   * @param {() => void} draw
   */
  ignoring(draw) {
    this.measure();
    draw();
    this.#box = this.#read();
  }

  /** @returns {Size} */
  #read() {
    if (flows(this.#figure)) return null;
    const { clientWidth, clientHeight } = this.#figure;
    if (!clientWidth || !clientHeight) return this.#box ?? this.#rough;
    return [Math.max(LEAST, clientWidth), Math.max(LEAST, clientHeight)];
  }
}

/**
 * Whether the style sheet lets the panels flow, each as tall as it likes: see css/phone.css.
 * @param {HTMLElement} figure
 */
export const flows = (figure) => getComputedStyle(figure).display === "grid";
