// A widget on the page: its state, its controls, and the latest thing that Python made of them.

import { all, one } from "../shared/dom.js";
import { translator } from "../shared/words.js";
import { enableChooser } from "./chooser.js";
import { kinds } from "./controls/index.js";
import { enableTurning, VIEW } from "./controls/view.js";
import { FigureView } from "./figure.js";
import { Panels } from "./panels.js";
import { enablePointer } from "./pointer.js";
import { announceReadouts } from "./spoken.js";

/**
 * @typedef {Record<string, string>} State every control's value, spelled as in a URL
 *
 * @typedef {object} Spec as made by builder/site/pages.py, and then what the page adds
 * @property {string} name
 * @property {string} module
 * @property {{origin: [cell: number, ...rest: unknown[]]} | null} cells if a lecture's cells make it
 * @property {string[]} sources paths in the worker, the widget's own file first
 * @property {Record<string, string>} data address by path in the worker
 * @property {string[]} exercises those that it may call
 * @property {boolean} streams
 * @property {[number, number]} size of the still frame
 * @property {Record<string, string>} catalogue
 * @property {{readout: string, comparison: string, target: number} | null} goal
 * @property {Record<string, string>} readouts as in the still frame
 * @property {Record<string, {kind: string, initial: string, private?: boolean, isShared?: boolean, isGathered?: boolean}>} controls
 * @property {string} language
 * @property {string} decimalMark
 * @property {Record<string, string>} words
 * @property {import("./editor/workshop.js").Workshop} [workshop] the reader's edits, and the editor
 * @property {(intent: Intent) => void} [relay] takes the intents, if the widget runs elsewhere
 *
 * @typedef {object} Intent what a reader asks for, other than a control's value
 * @property {boolean} [play] a stream
 * @property {boolean} [restart]
 * @property {boolean} [hold] automatic axes still
 * @property {[control: string, on: boolean]} [sweep]
 *
 * @typedef {object} Motion
 * @property {"playing" | "paused" | "done"} [stream]
 * @property {string[]} sweeping the sliders that are playing
 *
 * @typedef {object} Result
 * @property {State} state
 * @property {import("../python/python.js").Frame} [frame]
 * @property {import("../python/python.js").Failure} [error]
 * @property {string} [printed] by this run so far
 * @property {string[]} [called] the exercises that this frame called
 * @property {import("../python/python.js").Failure} [hushed]
 * @property {string} [slowest]
 * @property {boolean} [isGiven] whether a link or a solution has met the goal, and not the reader
 * @property {Record<string, string>} [attempts] the student's versions that were in force
 * @property {import("../python/python.js").Contradiction} [doubt] why no number of this widget can be trusted
 */

// During a drag the figure is always a little behind. It is stale only when frames stop coming.
const STALE_MS = 600;

/**
 * Fires "change" when a control moves, "result" when a frame or an error is shown, "stale",
 * "motion", "only", and "hide" when it goes out of sight.
 */
export class Widget extends EventTarget {
  /** @type {Map<string, import("./controls/index.js").Binding>} */
  #bindings = new Map();
  /** The reader's own files, by path in the worker. @type {import("../python/files.js").Contents} */
  attachments = {};
  /** The student's versions of exercises, by path, or of cells, by number. @type {Record<string, string> | undefined} */
  attempts;
  /** The audience's values, spelled as kit/controls/everyone.py reads them. @type {State} */
  everyone = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #staleTimer;
  #mounted = new AbortController();
  /** Aborts when it is unmounted. */
  signal = this.#mounted.signal;
  /** @type {import("./runner.js").Runner | undefined} */
  runner;
  /** @type {Motion} */
  motion = { sweeping: [] };
  #isPressed = false;
  isVisible = false;
  /** The number of the panel that has all the room. @type {number | null} */
  only = null;

  /**
   * @param {HTMLElement} element
   * @param {Spec} spec
   */
  constructor(element, spec) {
    super();
    this.element = element;
    const controls = { ...spec.controls, [VIEW]: { kind: "view", initial: "" } };
    /** @type {Spec} */
    this.spec = { ...spec, controls };
    this.id = element.dataset.widget ?? "";
    this.say = translator(spec.words);
    this.view = new FigureView(element, this.say, spec.decimalMark);
    /** The slide's own values. @type {State} */
    this.initial = {};
    for (const [name, { initial }] of Object.entries(controls)) {
      this.initial[name] = this.parse(name, initial) ?? initial;
    }
    /** Replaced, never changed in place. */
    this.state = this.initial;
    /** What is on show; at first, the still frame. @type {Result} */
    this.result = { state: this.initial };

    for (const control of all(element, "[data-control]")) this.#bind(control);
    this.#bindButtons();
    this.panels = new Panels(this);
    this.bringUp = enableChooser(this);
    enablePointer(this);
    enableTurning(this);
    announceReadouts(this);
  }

  /**
   * @param {boolean} visible it is on screen
   * @param {boolean} near it soon will be, or its numbers are
   */
  setVisible(visible, near = false) {
    const hides = this.isVisible && !visible;
    this.isVisible = visible;
    if (hides) this.dispatchEvent(new Event("hide"));
    this.runner?.place(near);
  }

  /** @param {number | null} panel null shows them all */
  showOnly(panel) {
    if (panel === this.only) return;
    this.only = panel;
    this.runner?.refit();
    this.dispatchEvent(new Event("only"));
  }

  /** Leaves the element as a still picture, which can be mounted again. */
  unmount() {
    this.setVisible(false);
    this.#mounted.abort();
    this.#setStale(false);
    this.element.dataset.state = "still";
    // Copies have no listeners.
    this.element.replaceChildren(...this.element.cloneNode(true).childNodes);
  }

  /** @param {Intent} intent */
  act(intent) {
    if (this.spec.relay) return this.spec.relay(intent);
    const { play, restart, hold, sweep } = intent;
    if (play !== undefined) this.runner?.play(play);
    if (restart) this.runner?.restart();
    if (hold !== undefined) this.#hold(hold);
    if (sweep) this.#bindings.get(sweep[0])?.sweep?.(sweep[1]);
  }

  /** Automatic axes hold still under a finger, and while a slider plays. @param {boolean} isPressed */
  #hold(isPressed) {
    this.#isPressed = isPressed;
    this.runner?.hold(isPressed || this.motion.sweeping.length > 0);
  }

  /** @param {Partial<Motion>} changes */
  showMotion(changes) {
    this.motion = { ...this.motion, ...changes };
    const { stream, sweeping } = this.motion;
    if (changes.sweeping) this.#hold(this.#isPressed);
    if (stream) {
      this.element.dataset.stream = stream;
      one(this.element, "[data-action=play]").ariaPressed = String(stream === "playing");
    }
    for (const button of all(this.element, "[data-action=sweep]")) {
      const name = button.closest("[data-control]")?.getAttribute("data-control") ?? "";
      button.ariaPressed = String(sweeping.includes(name));
    }
    this.dispatchEvent(new Event("motion"));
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
    if (same(state, this.state) || this.signal.aborted) return;
    const before = this.state;
    this.state = state;
    for (const [name, binding] of this.#bindings) {
      if (state[name] !== before[name]) binding.show(state[name]);
    }
    this.#showStatus();
    this.dispatchEvent(new Event("change"));
  }

  /** As `set`, for values that are not the reader's own. @param {State} values */
  give(values) {
    this.set(values);
    this.runner?.noteGiven();
  }

  /** @param {Record<string, string[]>} values the audience's, by control */
  gather(values) {
    const pairs = Object.entries(values).map(([name, own]) => [`*${name}`, JSON.stringify(own)]);
    const everyone = Object.fromEntries(pairs);
    if (same(this.everyone, everyone) && same(everyone, this.everyone)) return;
    if (this.motion.stream === "playing" && pairs.length) return; // it will be asked again
    this.everyone = everyone;
    this.runner?.restart();
  }

  reset() {
    this.set(this.initial);
  }

  /** @param {Result} result */
  show(result) {
    if (this.signal.aborted) return;
    this.result = result;
    if (result.frame) {
      this.view.draw(result.frame);
      this.panels.follow(result.frame, result.state);
      for (const binding of this.#bindings.values()) binding.follow?.(result.frame);
      this.view.disable(result.frame.unused);
    }
    this.view.showFailure(result.error);
    this.view.showDoubt(result.doubt);
    this.#setStale(false);
    this.#showStatus();
    this.dispatchEvent(new Event("result"));
  }

  /** With every panel. Returns what puts the screen back. */
  putOnPaper() {
    const { frame } = this.result;
    if (frame?.whole) this.view.draw(frame.whole);
    return () => this.result.frame?.whole && this.show(this.result);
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

  /** Whether the frame on show meets the goal, and can be trusted. */
  get hasMetGoal() {
    const { frame, error, doubt } = this.result;
    return Boolean(frame?.met && !error && !doubt);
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

  #bindButtons() {
    const { element, signal } = this;
    const actions = {
      reset: () => this.reset(),
      retry: () => this.act({ restart: true }),
      restart: () => this.act({ restart: true }),
      play: () => this.act({ play: this.motion.stream !== "playing" }),
    };
    for (const [name, action] of Object.entries(actions)) {
      element.querySelector(`[data-action=${name}]`)?.addEventListener("click", action);
    }
    const release = () => this.act({ hold: false });
    const hold = () => {
      this.act({ hold: true });
      for (const type of ["pointerup", "pointercancel"]) {
        addEventListener(type, release, { once: true, signal });
      }
    };
    element.addEventListener("pointerdown", hold, { signal });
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
