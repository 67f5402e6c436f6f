// Keeps a slide fitted while pictures, fonts, diagrams, output or tabs change what is on it.
import { all } from "../../shared/dom.js";

export class Watch {
  /** @type {HTMLElement | undefined} */
  #slide;
  #frame = 0;
  #sizes = new ResizeObserver(() => this.#soon());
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
    this.#fit(slide);
    for (const box of [slide, ...all(slide, ".sheet > *, .guide > *, .column > *")]) {
      this.#sizes.observe(box);
    }
    for (const sheet of all(slide, ".sheet")) this.#parts.observe(sheet, { childList: true });
  }

  #soon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#slide && this.#fit(this.#slide));
  }
}
