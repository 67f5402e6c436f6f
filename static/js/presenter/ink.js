// The pen and the laser pointer. Both work in a slide's own 1280×720 pixels, so at any scale.
import { all, closest, isPhone, one } from "../dom.js";
import { onCommand } from "./commands.js";

/** @typedef {{slide: number, strokes: string} | {laser: number[] | null}} Mark */

const root = document.documentElement;
// With the pen in hand, these still do their own job.
const CONTROLS = "a, button, summary, .control, .picks, [data-drags]";

/** Fires "mark", with a Mark as its detail, when someone draws, erases or points in this window. */
export class Ink extends EventTarget {
  #slides = all(document, ".slides > section");
  #blank = /** @type {HTMLTemplateElement} */ (document.getElementById("presenter:ink")).content;
  #laser = one(document, ".laser");
  /** Each slide's strokes, as SVG path data. @type {Map<number, string>} */
  #strokes = new Map();

  constructor() {
    super();
    for (const tool of ["pen", "laser"]) {
      onCommand(tool, () => {
        if (root.dataset.tool === tool || isPhone()) delete root.dataset.tool;
        else root.dataset.tool = tool;
      });
    }
    new MutationObserver(() => {
      one(document, ".bar [data-command=pen]").ariaPressed = String(root.dataset.tool === "pen");
      this.show({ laser: null });
    }).observe(root, { attributeFilter: ["data-tool"] });
    Reveal.on("slidechanged", offerEraser);
    onCommand("erase", () => this.#make({ slide: Reveal.getIndices().h, strokes: "" }));

    // On the way down, so that neither a figure nor reveal.js's swipe sees a stroke.
    window.addEventListener("pointerdown", (event) => this.#draw(event), true);
    window.addEventListener("pointermove", (event) => {
      if (holds("laser")) this.#make({ laser: placeOf(event) });
    });
    root.addEventListener("pointerleave", () => holds("laser") && this.#make({ laser: null }));
  }

  /** What is drawn on each slide, if anything. @returns {Mark[]} */
  get marks() {
    return this.#slides.map((_, slide) => ({ slide, strokes: this.#strokes.get(slide) ?? "" }));
  }

  /** @param {Mark} mark */
  show(mark) {
    if ("laser" in mark) {
      this.#laser.hidden = !mark.laser;
      if (!mark.laser) return;
      const { left, top } = Reveal.getCurrentSlide().getBoundingClientRect();
      const [x, y] = mark.laser.map((length) => length * Reveal.getScale());
      this.#laser.style.translate = `${left + x}px ${top + y}px`;
      this.#laser.style.scale = String(Reveal.getScale());
    } else if (mark.strokes || this.#strokes.has(mark.slide)) {
      const slide = this.#slides[mark.slide];
      if (!slide.querySelector(".pen-strokes")) slide.append(this.#blank.cloneNode(true));
      one(slide, ".pen-strokes path").setAttribute("d", mark.strokes);
      this.#strokes.set(mark.slide, mark.strokes);
      offerEraser();
    }
  }

  /** @param {Mark} mark */
  #make(mark) {
    this.show(mark);
    this.dispatchEvent(new CustomEvent("mark", { detail: mark }));
  }

  /** @param {PointerEvent} down */
  #draw(down) {
    if (!holds("pen") || down.button !== 0 || !down.isPrimary) return;
    if (!closest(down, ".reveal") || closest(down, CONTROLS)) return;
    down.stopPropagation();
    // This also keeps the click that ends a stroke from picking a dot of the figure.
    document.body.setPointerCapture(down.pointerId);
    const slide = Reveal.getIndices().h;
    const extend = (/** @type {string} */ path) =>
      this.#make({ slide, strokes: (this.#strokes.get(slide) ?? "") + path });
    extend(`M${placeOf(down)}h0`);

    const stroke = new AbortController();
    const { signal } = stroke;
    /** @param {PointerEvent} event */
    const move = (event) => {
      const isSameStroke = event.pointerId === down.pointerId && Reveal.getIndices().h === slide;
      if (isSameStroke && this.#strokes.get(slide)) extend(`L${placeOf(event)}`);
    };
    window.addEventListener("pointermove", move, { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => stroke.abort(), { signal });
    }
  }
}

/** @param {string} tool */
function holds(tool) {
  return root.dataset.tool === tool && !Reveal.isOverview() && !Reveal.isPaused() && !isPhone();
}

/** @param {PointerEvent} event */
function placeOf({ clientX, clientY }) {
  const { left, top } = Reveal.getCurrentSlide().getBoundingClientRect();
  const inSlide = (/** @type {number} */ length) => Number((length / Reveal.getScale()).toFixed(1));
  return [clientX - left, clientY - top].map(inSlide);
}

/** With `:has()` instead, the browser would search the page again at every frame of a widget. */
function offerEraser() {
  const drawing = Reveal.getCurrentSlide().querySelector('.pen-strokes [d^="M"]');
  document.documentElement.toggleAttribute("data-inked", Boolean(drawing));
}
