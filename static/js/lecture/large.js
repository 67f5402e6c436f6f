// The large view, and the slide beside the editor. css/large.css lays the sheet out smaller and
// scales it up; a widget sees that its room has changed, and is drawn again.
import { all, create, one } from "../shared/dom.js";
import { say } from "./config.js";
import { isCrowded } from "./presenter/crowding.js";
import { recall, remember } from "./presenter/memory.js";
import { isPhone, PHONE } from "./start/screen.js";

/** @typedef {import("../widget/widget.js").Widget} Widget */

const root = document.documentElement;
const FIT_MS = 100; // measuring every frame would slow a drag
const WIDTH = 1280;
const WIDTH_BESIDE_EDITOR = 720;

/** Fires "change" when the slide on show is laid out in another way. */
export class LargeView extends EventTarget {
  #isWanted = recall("large", false);
  /** Those whose panels do not fit together in this view. @type {Set<Widget>} */
  #crowded = new Set();
  /** Those whose controls or panels have been touched in this view. @type {Set<Widget>} */
  #inUse = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #fitSoon;
  #view = "";
  #widgets;

  /** @param {import("./address.js").Widgets} widgets */
  constructor(widgets) {
    super();
    this.#widgets = widgets;
    Reveal.on("ready", () => {
      for (const widget of widgets.values()) this.#watch(widget);
      this.#layOut();
    });
    Reveal.on("slidechanged", () => this.#fit());
    document.addEventListener("editing", () => this.#layOut());
    matchMedia(PHONE).addEventListener("change", () => this.#layOut());
  }

  get isOn() {
    return this.#isWanted && !isPhone();
  }

  toggle() {
    if (isPhone()) return;
    this.#isWanted = !this.#isWanted;
    remember("large", this.#isWanted);
    this.#layOut();
  }

  /**
   * @param {number} number counted from 1; 0 shows them all
   * @param {string} [id] of one widget, if the slide has several
   */
  choose(number, id) {
    for (const widget of this.#onShow) {
      const count = all(widget.element, ".panel").length;
      if ((id && id !== widget.id) || count < 2 || number > count) continue;
      this.#inUse.add(widget);
      widget.showOnly(number ? number - 1 : null);
    }
  }

  /** From a chosen panel to all of them, and from there out. Returns whether there was a way back. */
  back() {
    if (!this.isOn || !this.#onShow.length) return false;
    const isZoomed = (/** @type {Widget} */ w) => w.only !== null && !this.#crowded.has(w);
    if (this.#onShow.some(isZoomed)) this.choose(0);
    else this.toggle();
    return true;
  }

  get #onShow() {
    const widgets = this.#view ? [...this.#widgets.values()] : [];
    return widgets.filter(({ element }) => Reveal.getCurrentSlide().contains(element));
  }

  #layOut() {
    const isEditing = root.classList.contains("editing") && !isPhone();
    const view = [this.isOn && "large", isEditing && "editing"].filter(Boolean).join(" ");
    if (view === this.#view) return;
    this.#view = view;
    root.toggleAttribute("data-large", this.isOn);
    one(document, ".bar [data-command=large]").ariaPressed = String(this.isOn);
    for (const slide of all(document, ".widget-slide")) {
      if (view) slide.dataset.view = view;
      else delete slide.dataset.view;
    }
    const width = isEditing ? WIDTH_BESIDE_EDITOR : WIDTH;
    if (width !== Reveal.getConfig().width) Reveal.configure({ width });
    for (const widget of this.#widgets.values()) {
      // A panel that the lecturer chose stays when the editor opens.
      if (!view || !this.#inUse.has(widget)) widget.showOnly(null);
      this.#crowded.delete(widget);
      if (widget.only === null) this.#inUse.delete(widget);
      this.#mark(widget);
    }
    this.#fit();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Widget} widget */
  #watch(widget) {
    widget.addEventListener("only", () => {
      this.#mark(widget);
      this.dispatchEvent(new Event("change"));
    });
    widget.addEventListener("change", () => widget.isVisible && this.#inUse.add(widget));
    widget.addEventListener("result", () => {
      if (!this.#view) return;
      this.#mark(widget);
      this.#fitSoon ??= setTimeout(() => this.#fit(), FIT_MS);
    });
  }

  /**
   * Panels that cannot be read together are shown one at a time. But none may vanish under the
   * lecturer's hand, so a figure that is in use keeps them all, in smaller type.
   */
  #fit() {
    this.#fitSoon = undefined;
    if (Reveal.isOverview()) return;
    for (const widget of this.#onShow) {
      if (widget.only !== null || this.#crowded.has(widget)) continue;
      if (!isCrowded(widget.view.figure)) continue;
      this.#crowded.add(widget);
      if (!this.#inUse.has(widget)) widget.showOnly(0);
      this.#mark(widget);
      this.dispatchEvent(new Event("change"));
    }
  }

  /** Tells the style sheet, the pen and the speaker page what is on show. @param {Widget} widget */
  #mark(widget) {
    const { element, only, result } = widget;
    const panels = all(element, ".panel");
    const alone = only === null || only >= panels.length ? "" : String(only + 1);
    if (element.dataset.alone !== alone) element.dataset.alone = alone;
    element.toggleAttribute("data-crowded", this.#crowded.has(widget));
    // Python hides the others itself. Until it comes, the still picture is enlarged.
    for (const [index, panel] of panels.entries()) {
      panel.hidden = !result.frame && Boolean(alone) && index !== only;
    }
    for (const stack of all(element, ".stack")) {
      stack.hidden = all(stack, ".panel").every(({ hidden }) => hidden);
    }
    offerPanels(widget, this.#view && panels.length > 1 ? panels.length : 0, Number(alone));
  }
}

/**
 * The row of buttons under a widget: all its panels, and then each.
 * @param {Widget} widget
 * @param {number} count
 * @param {number} pressed
 */
function offerPanels({ element, id }, count, pressed) {
  let row = element.querySelector(".panel-choice");
  if (!count || row?.children.length !== count + 1) {
    row?.remove();
    if (!count) return;
    row = element.appendChild(create("div", { className: "panel-choice" }));
    for (let number = 0; number <= count; number++) {
      const ariaLabel = number ? say("Panel {number} alone", { number }) : null;
      const textContent = number ? String(number) : say("All panels");
      const button = row.appendChild(create("button", { type: "button", textContent, ariaLabel }));
      button.dataset.command = `panel ${number} ${id}`;
    }
  }
  for (const [number, button] of all(row, "button").entries()) {
    button.ariaPressed = String(number === pressed);
  }
}
