// Keeps a slide fitted while pictures, fonts, diagrams, output or tabs change what is on it.
import { all } from "../../shared/dom.js";

export class Watch {
  /** @type {HTMLElement | undefined} */
  #slide;
  #frame = 0;
  #sizes = new ResizeObserver(() => this.#measure() !== this.#fitted && this.#soon());
  /** @type {HTMLElement[]} */
  #boxes = [];
  /** Their sizes after the last fit. Observing a box reports it, even if it has not changed. */
  #fitted = "";
  #parts = new MutationObserver(() => this.follow(this.#slide));
  #fit;

  /** @param {(slide: HTMLElement) => void} fit */
  constructor(fit) {
    this.#fit = fit;
    // A formula may grow wider in its own font, and change no box.
    document.fonts.addEventListener("loadingdone", () => this.#soon());
  }

  /** Fits it now, and from now on. @param {HTMLElement | undefined} slide */
  follow(slide) {
    this.#slide = slide;
    this.#sizes.disconnect();
    this.#parts.disconnect();
    if (!slide) return;
    this.#boxes = [slide, ...all(slide, ".sheet > *, .guide > *, .column > *, .mermaid-diagram")];
    this.#now();
    for (const box of this.#boxes) this.#sizes.observe(box);
    for (const sheet of all(slide, ".sheet")) this.#parts.observe(sheet, { childList: true });
  }

  #soon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#now());
  }

  #now() {
    if (this.#slide) this.#fit(this.#slide);
    this.#fitted = this.#measure();
  }

  #measure() {
    return this.#boxes.map((box) => [box.offsetWidth, box.offsetHeight]).join();
  }
}
