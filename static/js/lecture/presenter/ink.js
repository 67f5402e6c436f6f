// The pen and the laser pointer. Both work in a slide's own 1280×720 pixels, so at any scale.
import { all, closest, one, scaleOf } from "../../shared/dom.js";
import { preventFlings } from "../../shared/touch.js";
import { pickedBy } from "../../widget/pointer.js";

/**
 * @typedef {{slide: number, strokes: string} | {laser: number[] | null}} Mark strokes are SVG path data
 * @typedef {{slide: () => HTMLElement, index: () => number, isCovered: () => boolean}} Stage
 */

const root = document.documentElement;
// With the pen in hand, these still do their own job.
const CONTROLS = "a, button, summary, .control, .picks, [data-drags]";
const CLICK_PIXELS = 5; // a hand may slip this far and still mean a click
const BLANK = '<svg class="pen-strokes" viewBox="0 0 1280 720" aria-hidden="true"><path/></svg>';

/** Names a slide's layout: large or not, and with which panels. @param {HTMLElement} slide */
export function viewOf(slide) {
  const { view = "" } = slide.dataset;
  const panels = all(slide, "[data-widget]").map(
    ({ dataset }) => dataset.alone || "crowded" in dataset,
  );
  return view && [view, ...panels].join();
}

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
    preventFlings(one(document, ".reveal"), () => this.#uses("pen"));
    window.addEventListener("scroll", () => stage.slide() && this.followView(), true);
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

  /** A drawing points at things, so it shows only in the layout that it was made in. */
  followView() {
    const shown = this.#drawing;
    for (const drawing of all(this.#stage.slide(), ".pen-strokes")) {
      drawing.toggleAttribute("hidden", drawing !== shown);
      drawing.style.translate = `0 ${-this.#scrolled}px`;
    }
    // With `:has()` instead, the browser would search the page again at every frame of a widget.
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
      if (!this.#drawing) {
        slide.insertAdjacentHTML("beforeend", BLANK);
        slide.lastElementChild?.setAttribute("data-drawn-in", viewOf(slide));
      }
      this.#drawing?.firstElementChild?.setAttribute("d", mark.strokes);
      this.followView();
    }
  }

  get #drawing() {
    const slide = this.#stage.slide();
    return all(slide, ".pen-strokes").find(({ dataset }) => dataset.drawnIn === viewOf(slide));
  }

  /** A drawing moves with the text under it. */
  get #scrolled() {
    const slide = this.#stage.slide();
    const sheet = one(slide, ".sheet");
    return sheet.scrollTop && (sheet.scrollTop * scaleOf(sheet)) / scaleOf(slide);
  }

  get #strokes() {
    return this.#drawing?.firstElementChild?.getAttribute("d") ?? "";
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
    const slide = this.#stage.index();
    const extend = (/** @type {string} */ path) =>
      this.#make({ slide, strokes: this.#strokes + path });
    let hasBegun = false;
    const begin = () => {
      hasBegun = true;
      // This also keeps the click that ends a stroke from picking a dot of the figure.
      document.body.setPointerCapture(down.pointerId);
      extend(`M${this.#placeOf(down, this.#scrolled)}h0`);
    };
    if (!pickedBy(down)) begin();

    const stroke = new AbortController();
    const { signal } = stroke;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== down.pointerId || this.#stage.index() !== slide) return;
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (!hasBegun && distance > CLICK_PIXELS) begin();
      if (hasBegun && this.#strokes) extend(`L${this.#placeOf(event, this.#scrolled)}`);
    };
    window.addEventListener("pointermove", move, { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => stroke.abort(), { signal });
    }
  }

  /** @param {PointerEvent} event */
  #placeOf({ clientX, clientY }, scrolled = 0) {
    const slide = this.#stage.slide();
    const { left, top } = slide.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((length) => length / scaleOf(slide));
    return [x, y + scrolled].map((length) => Number(length.toFixed(1)));
  }
}
