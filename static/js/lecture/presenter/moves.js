// A mode in which the clicker makes a slide's moves, one by one, before it leaves the slide.
import { closest, create, one } from "../../shared/dom.js";
import { applyQuery } from "../address.js";
import { say } from "../config.js";
import { moveOf, movesOn } from "../prose.js";
import { isOnDisk } from "../start/screen.js";
import { openTab, tabOf } from "../tabs.js";

const STORAGE_KEY = "pizarra:moves";
const NOTICE_MS = 2500;

export class Moves {
  isOn = false;
  /** The latest move made on this slide. */
  at = -1;
  /** Takes back each of those that the clicker made. @type {(() => void)[]} */
  #undo = [];
  #beforeStep = { h: 0, f: /** @type {number | undefined} */ (undefined), moves: 0 };
  #widgets;

  /** @param {import("../address.js").Widgets} widgets */
  constructor(widgets) {
    this.#widgets = widgets;
    document.addEventListener("click", (event) => {
      const link = closest(event, "a[data-preset]");
      if (link) this.madeByHand(moveOf(Reveal.getCurrentSlide(), link));
    });
    Reveal.on("slidechanged", () => {
      [this.at, this.#undo] = [-1, []];
    });
    try {
      this.#turn(localStorage.getItem(STORAGE_KEY) === "true");
    } catch {
      // Storage is blocked: the mode starts off.
    }
  }

  /** @param {number} index -1 for a link that is no move */
  madeByHand(index) {
    if (index >= 0) this.at = index;
  }

  /**
   * Returns whether it had a move to make, or to take back.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.#beforeStep = { ...Reveal.getIndices(), moves: this.#undo.length };
    if (!this.isOn) return false;
    const next = movesOn(Reveal.getCurrentSlide())[this.at + 1];
    if (direction > 0 && next && !Reveal.availableFragments().next) this.#make(next);
    else if (direction < 0 && this.#undo.length) this.#undo.pop()?.();
    else return false;
    return true;
  }

  toggle() {
    if (isOnDisk) return;
    this.#turn(!this.isOn);
    const words = this.isOn ? "The clicker makes each move" : "The clicker skips the moves";
    const notice = create("span", { textContent: say(words) });
    setTimeout(() => notice.remove(), NOTICE_MS);
    one(document, ".presenter-notice").replaceChildren(notice);
    try {
      localStorage.setItem(STORAGE_KEY, String(this.isOn));
    } catch {
      // Storage is blocked: the choice lasts until the next page.
    }
  }

  /** A hold of the forward button begins as a press, which has gone forward already. */
  hold() {
    if (Reveal.isOverview() || isOnDisk) return;
    if (this.#undo.length > this.#beforeStep.moves) this.#undo.pop()?.();
    Reveal.slide(this.#beforeStep.h, 0, this.#beforeStep.f);
    this.toggle();
  }

  /** @param {boolean} on */
  #turn(on) {
    this.isOn = document.documentElement.toggleAttribute("data-stepping", on);
  }

  /** @param {HTMLElement} move */
  #make(move) {
    const slide = Reveal.getCurrentSlide();
    const before = { at: this.at, tab: tabOf(slide) };
    const states = [...this.#widgets.values()].map((widget) => ({ widget, state: widget.state }));
    this.#undo.push(() => {
      for (const { widget, state } of states) widget.set(state);
      openTab(slide, before.tab);
      this.at = before.at;
    });
    openTab(slide, move.closest("[role=tabpanel]")?.getAttribute("aria-labelledby") ?? "");
    const link = /** @type {HTMLAnchorElement} */ (one(move, "a[data-preset]"));
    applyQuery(this.#widgets, link.search);
    this.at += 1;
  }
}
