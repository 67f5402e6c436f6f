// The pen and the laser pointer. Both work in a slide's own 1280×720 pixels, so at any scale.
import { closest, one, scaleOf } from "../../shared/dom.js";

/**
 * @typedef {{slide: number, strokes: string} | {laser: number[] | null}} Mark strokes are SVG path data
 * @typedef {{slide: () => HTMLElement, index: () => number, isCovered: () => boolean}} Stage
 */

const root = document.documentElement;
// With the pen in hand, these still do their own job.
const CONTROLS = "a, button, summary, .control, .picks, [data-drags]";
const BLANK = '<svg class="pen-strokes" viewBox="0 0 1280 720" aria-hidden="true"><path/></svg>';

export class Ink {
  /** "pen", "laser" or none. */
  tool = "";
  #laser = one(document, ".laser");
  #stage;
  #onMark;

  /**
   * @param {Stage} stage
   * @param {(mark: Mark) => void} onMark told when someone draws, erases or points in this window
   */
  constructor(stage, onMark) {
    this.#stage = stage;
    this.#onMark = onMark;
    // On the way down, so that neither a figure nor reveal.js's swipe sees a stroke.
    window.addEventListener("pointerdown", (event) => this.#draw(event), true);
    window.addEventListener("pointermove", (event) => {
      if (!this.#uses("laser")) return;
      this.#make({ laser: closest(event, ".reveal, .bar") && this.#placeOf(event) });
    });
    root.addEventListener("pointerleave", () => this.#uses("laser") && this.#make({ laser: null }));
  }

  /** @param {string} tool */
  hold(tool) {
    if (tool === this.tool) return;
    this.tool = root.dataset.tool = tool;
    this.show({ laser: null });
  }

  erase() {
    if (this.#strokes) this.#make({ slide: this.#stage.index(), strokes: "" });
  }

  /** With `:has()` instead, the browser would search the page again at every frame of a widget. */
  offerEraser() {
    root.toggleAttribute("data-inked", Boolean(this.#strokes));
  }

  /** @param {Mark} mark */
  show(mark) {
    const slide = this.#stage.slide();
    if ("laser" in mark) {
      this.#laser.hidden = !mark.laser;
      if (!mark.laser) return;
      const { left, top } = slide.getBoundingClientRect();
      const [x, y] = mark.laser.map((length) => length * scaleOf(slide));
      this.#laser.style.translate = `${left + x}px ${top + y}px`;
      this.#laser.style.scale = String(scaleOf(slide));
    } else if (mark.slide === this.#stage.index()) {
      if (!slide.querySelector(".pen-strokes")) slide.insertAdjacentHTML("beforeend", BLANK);
      one(slide, ".pen-strokes path").setAttribute("d", mark.strokes);
      this.offerEraser();
    }
  }

  get #strokes() {
    return this.#stage.slide().querySelector(".pen-strokes path")?.getAttribute("d") ?? "";
  }

  /** @param {string} tool */
  #uses(tool) {
    return this.tool === tool && !this.#stage.isCovered();
  }

  /** @param {Mark} mark */
  #make(mark) {
    this.show(mark);
    this.#onMark(mark);
  }

  /** @param {PointerEvent} down */
  #draw(down) {
    if (!this.#uses("pen") || down.button !== 0 || !down.isPrimary) return;
    if (!closest(down, ".reveal") || closest(down, CONTROLS)) return;
    down.stopPropagation();
    // This also keeps the click that ends a stroke from picking a dot of the figure.
    document.body.setPointerCapture(down.pointerId);
    const slide = this.#stage.index();
    const extend = (/** @type {string} */ path) =>
      this.#make({ slide, strokes: this.#strokes + path });
    extend(`M${this.#placeOf(down)}h0`);

    const stroke = new AbortController();
    const { signal } = stroke;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const isSameStroke = event.pointerId === down.pointerId && this.#stage.index() === slide;
      if (isSameStroke && this.#strokes) extend(`L${this.#placeOf(event)}`);
    };
    window.addEventListener("pointermove", move, { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => stroke.abort(), { signal });
    }
  }

  /** @param {PointerEvent} event */
  #placeOf({ clientX, clientY }) {
    const slide = this.#stage.slide();
    const { left, top } = slide.getBoundingClientRect();
    return [clientX - left, clientY - top].map((n) => Number((n / scaleOf(slide)).toFixed(1)));
  }
}
