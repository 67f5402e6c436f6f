// One quiz: marks its answer, and keeps it on the device. While its form has `data-vote`, it is an
// audience's vote: it casts each answer, and keeps its verdict to itself.
import { config, say } from "../../lecture/config.js";
import { noteDone } from "../../lecture/progress.js";
import { answerKey, firstKey, noteSigns } from "../../lecture/refiling.js";
import { all, create, one } from "../../shared/dom.js";
import { markNumber, markOptions, UNANSWERED } from "./marking.js";

const VOTED = { ...UNANSWERED, remark: "Your vote is in. The answer comes later." };

export class Quiz {
  #form;
  #store;
  #key;
  /** A quiz in the notes has none. */
  #task;
  #inputs;
  #remark = create("span", { className: "remark", role: "status" });
  #check = create("button", {});
  #clear = create("button", { type: "reset", className: "clear", textContent: say("Clear") });

  /**
   * @param {HTMLElement} form
   * @param {import("../../widget/editor/store.js").Store} store
   */
  constructor(form, store) {
    this.#form = form;
    this.#store = store;
    this.#key = answerKey({ kind: "quiz", lecture: config.name, id: form.dataset.quiz ?? "" });
    this.#task = config.work?.tasks.find((t) => t.kind === "quiz" && t.id === form.dataset.quiz);
    this.#inputs = /** @type {HTMLInputElement[]} */ (all(form, ".answers input"));
    const { type } = this.#inputs[0];
    const tools = create("div", { className: "verdict" });
    if (type !== "radio") tools.append(this.#check);
    tools.append(this.#remark, this.#clear);
    one(form, ".answers").append(tools);
    if (type === "text") this.#inputs[0].placeholder = say("A number");
    if (type === "checkbox") this.#remark.dataset.hint = say("Choose all that apply.");

    form.dataset.preventSwipe = "";
    form.addEventListener("input", () => this.#answer(type === "radio"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#answer(true);
    });
    form.addEventListener("reset", () => {
      store.write({ [this.#key]: null });
      this.#show(UNANSWERED, []);
      if (this.#vote) pizarra.audience?.vote(form, [], []);
    });
    // A radio button that kept the focus would take the arrows that turn the slide.
    form.addEventListener("pointerup", () => type === "text" || setTimeout(releaseFocus));
    let vote = form.dataset.vote;
    const follow = () => {
      // What is marked is the vote, and not what was ticked after it or on another day.
      const cast = form.dataset.vote ? undefined : JSON.parse(vote ?? "{}").typed;
      if (cast?.length)
        store.write({ [this.#key]: JSON.stringify({ given: cast, isMarked: true }) });
      if (vote !== form.dataset.vote) this.#restore(form.closest(".present") ? cast : undefined);
      vote = form.dataset.vote;
    };
    new MutationObserver(follow).observe(form, { attributeFilter: ["data-vote"] });
    this.#restore();
  }

  /** @returns {{typed: string[], isClosed: boolean} | null} */
  get #vote() {
    return JSON.parse(this.#form.dataset.vote ?? "null");
  }

  get #given() {
    const given = this.#inputs.filter((input) => input.checked || input.type === "text");
    return given.map(({ value }) => value);
  }

  /** @param {string[]} [cast] in a vote that has just ended */
  #restore(cast) {
    const vote = this.#vote;
    const { given: kept, isMarked } = this.#store.record(this.#key) ?? {};
    const given = vote?.typed ?? cast ?? (Array.isArray(kept) ? kept : []);
    for (const input of this.#inputs) {
      if (input.type === "text") input.value = String(given[0] ?? "");
      else input.checked = given.includes(input.value);
    }
    for (const control of [...this.#inputs, this.#check, this.#clear]) {
      control.disabled = Boolean(vote?.isClosed);
    }
    this.#check.textContent = vote ? say("Vote") : say("Check");
    this.#settle(given.length > 0 && Boolean(vote || isMarked));
  }

  /** @param {boolean} isMarked */
  #answer(isMarked) {
    const given = this.#given;
    this.#store.write({ [this.#key]: JSON.stringify({ given, isMarked }) });
    if (this.#task) noteSigns(this.#store, [this.#task]);
    const { state, number } = this.#settle(isMarked);
    const first = firstKey({
      kind: "quiz",
      lecture: config.name,
      id: this.#form.dataset.quiz ?? "",
    });
    if (state !== "todo" && !this.#store.get(first))
      this.#store.write({ [first]: this.#store.get(this.#key) });
    if (this.#vote && state !== "todo") pizarra.audience?.vote(this.#form, given, number ?? given);
  }

  /** @param {boolean} isMarked */
  #settle(isMarked) {
    const verdict = isMarked ? this.#mark() : UNANSWERED;
    const isWithheld = this.#vote && verdict.state !== "todo";
    if (verdict.state === "passed" && !isWithheld) {
      noteDone(this.#store, "quiz", this.#form.dataset.quiz ?? "");
    }
    this.#show(isWithheld ? VOTED : verdict, this.#given);
    return verdict;
  }

  #mark() {
    const { value, margin, unit = "" } = this.#inputs[0].dataset;
    if (value === undefined) {
      const right = this.#inputs.filter((input) => input.closest("[data-right]"));
      return markOptions(
        this.#given,
        right.map((input) => input.value),
      );
    }
    const answer = { value: Number(value), margin: Number(margin), unit };
    return markNumber(this.#given[0], answer, config.decimalMark);
  }

  /**
   * @param {import("./marking.js").Verdict} verdict
   * @param {string[]} given
   */
  #show({ state, remark }, given) {
    this.#form.dataset.state = state;
    this.#remark.textContent = remark && say(remark);
    this.#clear.hidden = !given.some(Boolean);
    for (const reason of all(this.#form, ".reasons > div")) {
      const isChosen = state !== "todo" && given.includes(reason.dataset.letter ?? "");
      reason.toggleAttribute("data-chosen", isChosen);
    }
  }
}

function releaseFocus() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
}
