// One quiz, which marks its answer. While it is an audience's vote, it keeps its verdict to itself.
import { Task } from "../../lecture/task.js";
import { all, create, one } from "../../shared/dom.js";
import { translator } from "../../shared/words.js";
import { markNumber, markOptions, UNANSWERED } from "./marking.js";

/**
 * @typedef {object} State
 * @property {string[]} given the letters that are chosen, or what is typed
 * @property {boolean} isMarked
 * @property {{key: string, typed: string[], isClosed: boolean} | null} vote with what was cast
 */

const VOTED = { ...UNANSWERED, remark: "Your vote is in. The answer comes later." };

/** @extends {Task<State>} */
export class Quiz extends Task {
  #inputs;
  #say;
  #decimalMark;
  #remark = create("span", { className: "remark", role: "status" });
  #check = create("button", {});
  #clear = create("button", { type: "reset", className: "clear" });

  /**
   * @param {HTMLElement} form
   * @param {import("../../lecture/task.js").Setting} setting
   */
  constructor(form, { words, decimalMark }) {
    super("quiz", form, { given: [], isMarked: false, vote: null });
    const say = translator(words);
    this.#say = say;
    this.#decimalMark = decimalMark;
    this.#inputs = /** @type {HTMLInputElement[]} */ (all(form, ".answers input"));
    const { type } = this.#inputs[0];
    const tools = create("div", { className: "verdict" });
    if (type !== "radio") tools.append(this.#check);
    tools.append(this.#remark, this.#clear);
    form.querySelector(".verdict")?.remove(); // the speaker's copy has the room's
    one(form, ".answers").append(tools);
    this.#clear.textContent = say("Clear");
    if (type === "text") this.#inputs[0].placeholder = say("A number");
    if (type === "checkbox") this.#remark.dataset.hint = say("Choose all that apply.");

    const answer = (/** @type {boolean} */ isMarked) => {
      const given = this.#inputs.filter((input) => input.checked || type === "text");
      this.act({ given: given.map(({ value }) => value), isMarked });
    };
    form.dataset.preventSwipe = "";
    form.addEventListener("input", () => answer(type === "radio"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      answer(true);
    });
    form.addEventListener("reset", () => this.act({ given: [], isMarked: false }, "clear"));
    // A radio button that kept the focus would take the arrows that turn the slide.
    form.addEventListener("pointerup", () => type === "text" || setTimeout(releaseFocus));
    this.draw();
  }

  /** Even while it is kept back. */
  get verdict() {
    const { given, isMarked } = this.state;
    const { value, margin, unit = "" } = this.#inputs[0].dataset;
    if (!isMarked) return UNANSWERED;
    if (value !== undefined) {
      const answer = { value: Number(value), margin: Number(margin), unit };
      return markNumber(given[0] ?? "", answer, this.#decimalMark);
    }
    const right = this.#inputs.filter((input) => input.closest("[data-right]"));
    const letters = right.map((input) => input.value);
    return markOptions(given, letters);
  }

  draw() {
    const { element: form, verdict } = this;
    const { given, vote } = this.state;
    for (const input of this.#inputs) {
      if (input.type !== "text") input.checked = given.includes(input.value);
      else if (input.value !== (given[0] ?? "")) input.value = given[0] ?? "";
    }
    for (const control of [...this.#inputs, this.#check, this.#clear]) {
      control.disabled = Boolean(vote?.isClosed);
    }
    const { state, remark } = vote && verdict.state !== "todo" ? VOTED : verdict;
    form.dataset.state = state;
    form.toggleAttribute("data-vote", Boolean(vote));
    this.#check.textContent = vote ? this.#say("Vote") : this.#say("Check");
    this.#remark.textContent = remark && this.#say(remark);
    this.#clear.hidden = !given.some(Boolean);
    for (const reason of all(form, ".reasons > div")) {
      const isChosen = state !== "todo" && given.includes(reason.dataset.letter ?? "");
      reason.toggleAttribute("data-chosen", isChosen);
    }
  }
}

function releaseFocus() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
}
