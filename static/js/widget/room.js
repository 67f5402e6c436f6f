// The size at which a figure is drawn: that of its box, whenever it has one to measure.

/** @typedef {[number, number] | null} Size null on a phone, until the figure has been shown */

const SLACK = 2; // pixels; a picture scales to its box, and this much does not show
// Below these, a picture is better scaled down than redrawn.
const [LEAST, LEAST_ON_A_PHONE] = [200, 130];

export class Room {
  /** @type {Size} */
  size;
  /** Whether that size is each panel's, and not the whole figure's. */
  isNarrow = false;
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
    const isNarrow = flows(this.#figure);
    const panel = isNarrow ? this.#figure.querySelector("[data-front]") : null;
    const { clientWidth, clientHeight } = panel ?? this.#figure;
    const wasNarrow = this.isNarrow;
    this.isNarrow = isNarrow;
    if (!clientWidth || !clientHeight) {
      if (isNarrow === wasNarrow) return this.#box;
      return isNarrow ? null : this.#rough;
    }
    const least = isNarrow ? LEAST_ON_A_PHONE : LEAST;
    return [Math.max(least, clientWidth), Math.max(least, clientHeight)];
  }
}

/**
 * Whether the style sheet gives every panel the same room, as on a phone: see css/phone-widget.css.
 * @param {HTMLElement} figure
 */
export const flows = (figure) => getComputedStyle(figure).display === "grid";
