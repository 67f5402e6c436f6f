// The line over a figure that says whose code drew it, and lets the student set theirs aside.
import { Task } from "../../lecture/task.js";
import { create } from "../../shared/dom.js";

/**
 * @typedef {Record<string, string>} Texts
 *
 * @typedef {object} State
 * @property {string} words as HTML
 * @property {string} choice what its button says, if it has one
 * @property {"shown" | "blank" | "hidden"} presence a blank keeps its room
 * @property {boolean} isYours
 * @property {boolean} isSetAside
 */

/** @extends {Task<State>} */
export class Whose extends Task {
  /** What the student has written, whether or not it is in force. @type {Texts} */
  written = {};
  #words = create("span", { role: "status" });
  #toggle = create("button", { type: "button" });

  /** @param {import("../../widget/widget.js").Widget} widget */
  static over({ element, id }) {
    const line = create("p", { className: "whose" });
    line.dataset.whose = id;
    element.prepend(line);
    return new Whose(line);
  }

  /** @param {HTMLElement} line */
  constructor(line) {
    const flags = { isYours: false, isSetAside: false };
    super("whose", line, { words: "", choice: "", presence: "shown", ...flags });
    line.replaceChildren(this.#words, this.#toggle);
    this.#toggle.addEventListener("click", () => this.act({ isSetAside: !this.state.isSetAside }));
  }

  /** @param {Partial<State>} news */
  draw({ words }) {
    const { choice, presence, isYours } = this.state;
    if (words !== undefined) this.#words.innerHTML = words;
    Object.assign(this.#toggle, { textContent: choice, hidden: !choice });
    this.element.hidden = presence === "hidden";
    this.element.style.visibility = presence === "blank" ? "hidden" : "";
    this.element.parentElement?.toggleAttribute("data-yours", isYours);
  }

  /**
   * Keeps the widget running on what `read` gives.
   * @param {import("../../widget/widget.js").Widget} widget
   * @param {import("../../widget/editor/work.js").Work} work
   * @param {() => Texts} read
   * @param {() => void} show
   */
  follow(widget, work, read, show) {
    const apply = () => {
      const attempts = this.state.isSetAside ? {} : this.written;
      const isSame = same(attempts, widget.attempts ?? {});
      widget.attempts = attempts;
      if (!isSame) widget.act({ restart: true });
      show();
    };
    const update = () => {
      const now = read();
      if (!same(now, this.written)) this.set({ isSetAside: false });
      this.written = now;
      apply();
    };
    this.addEventListener("deed", apply);
    widget.addEventListener("result", show);
    work.addEventListener("change", update, { signal: widget.signal });
    update();
  }
}

/**
 * @param {Texts} a
 * @param {Texts} b
 */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
