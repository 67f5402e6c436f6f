// Tells a goal that a reader has met from one that was met for them: by a move, a link or a solution.
import { inputsIn } from "./controls/view.js";

/** @typedef {import("./widget.js").State} State */

const spelled = (/** @type {State} */ state) => JSON.stringify(inputsIn(state));

export class Credit {
  /** What the reader was last given. */
  #given;
  /** Whether the goal has been open since. A nudge to an answer is no answer. */
  #isOpen = true;

  /** @param {State} initial */
  constructor(initial) {
    this.#given = { state: spelled(initial), code: "" };
  }

  /**
   * @param {State} state
   * @param {string} code the reader's
   */
  give(state, code) {
    this.#given = { state: spelled(state), code };
  }

  /**
   * To be asked of each frame.
   * @param {State} state
   * @param {string} code
   * @param {boolean} isMet
   */
  isGiven(state, code, isMet) {
    const isOwnCode = code !== "" && code !== this.#given.code;
    if (!isMet || isOwnCode) this.#isOpen = true;
    else if (spelled(state) === this.#given.state) this.#isOpen = false;
    return !this.#isOpen;
  }
}
