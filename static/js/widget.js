// A widget on the page: its state, its controls, and the latest thing that Python made of them.
import { kinds } from "./controls/index.js";
import { all, one } from "./dom.js";
import { FigureView } from "./figure.js";

/**
 * @typedef {import("./config.js").State} State
 *
 * @typedef {object} Result
 * @property {State} state
 * @property {import("./python.js").Frame} [frame]
 * @property {import("./python.js").Failure} [error]
 * @property {string} [printed] by this run so far
 * @property {import("./python.js").Contradiction} [doubt] why no number of this widget can be trusted
 */

// During a drag the figure is always a little behind. It is stale only when frames stop coming.
const STALE_MS = 600;

/** Fires "change" when a control moves, "result" when a frame or an error is shown, and "stale". */
export class Widget extends EventTarget {
  /** @type {Map<string, import("./controls/index.js").Binding>} */
  #bindings = new Map();
  /** The reader's own files, by path in the worker. @type {import("./files.js").Contents} */
  attachments = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #staleTimer;

  /**
   * @param {HTMLElement} element
   * @param {import("./config.js").WidgetSpec} spec
   */
  constructor(element, spec) {
    super();
    this.element = element;
    this.spec = spec;
    this.id = element.dataset.widget ?? "";
    this.view = new FigureView(element);
    /** The slide's own values. @type {State} */
    this.initial = {};
    for (const [name, { initial }] of Object.entries(spec.controls)) {
      this.initial[name] = this.parse(name, initial) ?? initial;
    }
    /** Replaced, never changed in place. */
    this.state = this.initial;
    /** What is on show; at first, the still frame. @type {Result} */
    this.result = { state: this.initial };

    for (const control of all(element, "[data-control]")) this.#bind(control);
    one(element, "[data-action=reset]").addEventListener("click", () => this.reset());
  }

  /**
   * Sets controls. Unknown names and bad values are ignored, and numbers are clamped.
   * @param {State} values
   */
  set(values) {
    const state = { ...this.state };
    for (const [name, text] of Object.entries(values)) {
      const value = this.parse(name, text);
      if (value !== null) state[name] = value;
    }
    if (same(state, this.state)) return;
    const before = this.state;
    this.state = state;
    for (const [name, binding] of this.#bindings) {
      if (state[name] !== before[name]) binding.show(state[name]);
    }
    this.#showStatus();
    this.dispatchEvent(new Event("change"));
  }

  reset() {
    this.set(this.initial);
  }

  /** @param {Result} result */
  show(result) {
    this.result = result;
    if (result.frame) {
      this.view.draw(result.frame);
      for (const binding of this.#bindings.values()) binding.follow?.(result.frame);
    }
    this.view.showFailure(result.error);
    this.view.showDoubt(result.doubt);
    this.#setStale(false);
    this.#showStatus();
    this.dispatchEvent(new Event("result"));
  }

  /**
   * Says why something that the reader asked for cannot be done.
   * @param {string} message
   */
  refuse(message) {
    this.show({ state: this.state, error: { message } });
  }

  /** Whether what is on show belongs to the controls as they are. */
  get isCurrent() {
    return same(this.result.state, this.state);
  }

  #showStatus() {
    const { frame, error, doubt, state } = this.result;
    const settled =
      error || (doubt && same(state, this.initial)) ? "error" : frame ? "live" : "still";
    this.element.dataset.state = this.isCurrent ? settled : "busy";
    if (this.isCurrent) this.#setStale(false);
    else this.#staleTimer ??= setTimeout(() => this.#setStale(true), STALE_MS);
  }

  /** @param {boolean} stale */
  #setStale(stale) {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = undefined;
    if (stale === this.element.hasAttribute("data-stale")) return;
    this.element.toggleAttribute("data-stale", stale);
    this.dispatchEvent(new Event("stale"));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  parse(name, text) {
    if (!Object.hasOwn(this.spec.controls, name)) return null;
    const settings = this.spec.controls[name];
    return kinds[settings.kind].parse(text, settings);
  }

  /** @param {HTMLElement} element */
  #bind(element) {
    const name = element.dataset.control ?? "";
    const settings = this.spec.controls[name];
    const binding = kinds[settings.kind].bind(element, settings, {
      set: (text) => this.set({ [name]: text }),
      get: (other = name) => this.state[other],
      widget: this,
    });
    binding.show(this.state[name]);
    this.#bindings.set(name, binding);
  }
}

/**
 * @param {State} a
 * @param {State} b
 */
function same(a, b) {
  return Object.keys(a).every((name) => a[name] === b[name]);
}
