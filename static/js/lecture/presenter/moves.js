// A mode in which the clicker makes a slide's moves, one by one, before it leaves the slide.
import { closest, one } from "../../shared/dom.js";
import { applyQuery } from "../address.js";
import { say } from "../config.js";
import { moveOf, movesOn } from "../prose.js";
import { hasNoOrigin } from "../start/screen.js";
import { openTab, tabsOf } from "../tabs.js";
import { recall, remember } from "./memory.js";
import { notify } from "./notice.js";

/**
 * @typedef {object} Place how far a slide's moves have gone
 * @property {number} at the latest move made
 * @property {{at: number, tab: string, query: string}[]} undo before each that the clicker made
 */

const STORAGE_KEY = "pizarra:moves";

export class Moves {
  isOn = false;
  /** By slide. @type {Record<string, Place>} */
  #places = recall("moves", {});
  #beforeStep = { h: 0, f: /** @type {number | undefined} */ (undefined), moves: 0 };
  #widgets;

  /** @param {import("../address.js").Widgets} widgets */
  constructor(widgets) {
    this.#widgets = widgets;
    document.addEventListener("click", (event) => {
      const link = closest(event, "a[data-preset]");
      if (link) this.madeByHand(moveOf(Reveal.getCurrentSlide(), link));
    });
    Reveal.on("ready", () => {
      for (const slide of Reveal.getSlides()) {
        const latest = movesOn(slide)[this.#placeOn(slide).at];
        if (latest) openTabOf(latest);
      }
    });
    try {
      this.#turn(localStorage.getItem(STORAGE_KEY) === "true");
    } catch {
      // Storage is blocked: the mode starts off.
    }
  }

  /** The latest move made on this slide. */
  get at() {
    return this.#placeOn().at;
  }

  /** @param {number} index -1 for a link that is no move */
  madeByHand(index) {
    if (index >= 0) this.#keep({ ...this.#placeOn(), at: index });
  }

  /** Once a figure is reset, its moves begin again. */
  rewind() {
    this.#keep({ at: -1, undo: [] });
  }

  /** Where to come back to, if this press turns out to be a hold. */
  noteStart() {
    this.#beforeStep = { ...Reveal.getIndices(), moves: this.#placeOn().undo.length };
  }

  /**
   * Returns whether it had a move to make, or to take back.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.noteStart();
    if (!this.isOn) return false;
    const next = movesOn(Reveal.getCurrentSlide())[this.at + 1];
    if (direction > 0 && next && !Reveal.availableFragments().next) this.#make(next);
    else if (direction < 0 && this.#placeOn().undo.length) this.#takeBack();
    else return false;
    return true;
  }

  toggle() {
    if (hasNoOrigin) return;
    this.#turn(!this.isOn);
    notify(say(this.isOn ? "The clicker makes each move" : "The clicker skips the moves"));
    try {
      localStorage.setItem(STORAGE_KEY, String(this.isOn));
    } catch {
      // Storage is blocked: the choice lasts until the next page.
    }
  }

  /** A hold of the forward button begins as a press, which has gone forward already. */
  hold() {
    if (Reveal.isOverview() || hasNoOrigin) return;
    Reveal.slide(this.#beforeStep.h, 0, this.#beforeStep.f);
    if (this.#placeOn().undo.length > this.#beforeStep.moves) this.#takeBack();
    this.toggle();
  }

  /** @param {boolean} on */
  #turn(on) {
    this.isOn = document.documentElement.toggleAttribute("data-stepping", on);
  }

  /** @returns {Place} */
  #placeOn(slide = Reveal.getCurrentSlide()) {
    return this.#places[nameOf(slide)] ?? { at: -1, undo: [] };
  }

  /** @param {Place} place */
  #keep(place) {
    this.#places[nameOf(Reveal.getCurrentSlide())] = place;
    remember("moves", this.#places);
  }

  /** @param {HTMLElement} move */
  #make(move) {
    const { at, undo } = this.#placeOn();
    const { search } = /** @type {HTMLAnchorElement} */ (one(move, "a[data-preset]"));
    const [tab = ""] = tabsOf(Reveal.getCurrentSlide());
    const before = { at, tab, query: this.#undoing(search) };
    this.#keep({ at: at + 1, undo: [...undo, before] });
    openTabOf(move);
    applyQuery(this.#widgets, search);
  }

  #takeBack() {
    const { undo } = this.#placeOn();
    const { at, tab, query } = undo[undo.length - 1];
    this.#keep({ at, undo: undo.slice(0, -1) });
    openTab(Reveal.getCurrentSlide(), tab);
    applyQuery(this.#widgets, query);
  }

  /** The query that puts back, as they are now, the widgets that a link sets. @param {string} search */
  #undoing(search) {
    const ids = [...new URLSearchParams(search).keys()].map((key) => key.split(".")[0]);
    const query = new URLSearchParams();
    for (const [id, { state, spec }] of this.#widgets) {
      for (const [name, text] of Object.entries(ids.includes(id) ? state : {})) {
        if (!spec.controls[name].private) query.set(`${id}.${name}`, text);
      }
    }
    return String(query);
  }
}

/** By its id, which outlives an edit of the slides before it. @param {HTMLElement} slide */
const nameOf = (slide) => `#${slide.id}`;

/** @param {HTMLElement} move */
function openTabOf(move) {
  const id = move.closest("[role=tabpanel]")?.getAttribute("aria-labelledby") ?? "";
  openTab(move.closest("section") ?? document, id);
}
