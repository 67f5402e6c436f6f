// An exercise on a slide: checks the student's text, and remembers how it went.
import { noteDone } from "../../lecture/progress.js";
import { isPhone } from "../../lecture/start/screen.js";
import { create, one } from "../../shared/dom.js";
import { askApart } from "./asking.js";
import { Desk } from "./desk.js";

/**
 * @typedef {object} Spec
 * @property {string} name
 * @property {string} module
 * @property {string} path of the student's text, in the store and in errors
 * @property {string} starter
 * @property {string} edition of its checks
 * @property {boolean} hasHiddenChecks
 * @property {Record<string, string>} catalogue
 * @property {Record<string, string>} data
 */

export class Exercise {
  #program;
  #spec;
  #page;
  #desk;
  /** The store's verdict, as last seen. @type {string | null} */
  #stored = null;
  #wasChanged = false;

  /**
   * @param {import("./program.js").Program} program
   * @param {Spec} spec
   * @param {import("./running.js").Page} page
   */
  constructor(program, spec, page) {
    const { element } = program;
    this.#program = program;
    this.#spec = spec;
    this.#page = page;
    this.#desk = new Desk(program, spec.path, spec.starter, page, (text, signal) =>
      this.#check(text, signal),
    );
    page.work.addEventListener("change", () => this.#recall());
    this.#recall();
    new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) program.set({ isEditing: true });
    }).observe(element);
    element.addEventListener("focusin", () => page.python.interpreterFor(spec.name, true));
  }

  get #praise() {
    const { say } = this.#page;
    return this.#spec.hasHiddenChecks
      ? say("It passes the checks here. More are run when it is marked.")
      : say("Correct: it passes every check.");
  }

  get #verdictKey() {
    return `verdict:${this.#spec.path}`;
  }

  /** @param {string | null} state */
  #remember(state) {
    this.#stored = state && `${state} ${this.#spec.edition}`;
    this.#page.store.write({ [this.#verdictKey]: this.#stored });
  }

  /** Follows the store, which another tab, an import or Restore may have changed. */
  #recall() {
    const { store, work, say } = this.#page;
    const version = work.versionOf(this.#spec.path);
    this.#program.set({ isStale: typeof version?.draft === "string" });
    const isRestored = !version && this.#wasChanged;
    this.#wasChanged = Boolean(version);
    if (isRestored) this.#remember(null);
    const stored = store.get(this.#verdictKey);
    if (stored === this.#stored && !isRestored) return;
    this.#stored = stored;

    const [state, edition] = version && stored ? stored.split(" ") : [];
    if (!state) return this.#show("todo", []);
    if (!edition) this.#remember(state); // so that the next change is noticed
    if (edition && edition !== this.#spec.edition)
      this.#show("todo", [say("This exercise has changed. Check your code again.")]);
    else if (state === "passed") this.#show(state, [this.#praise]);
    else this.#show("failed", [say("Not right yet. Check it to see why.")]);
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #check(text, signal) {
    const { say, work, withheld } = this.#page;
    const { name, module, path } = this.#spec;
    const others = withheld.filter((other) => other !== path && work.editOf(other) !== null);
    const spares = Object.fromEntries(others.map((other) => [other, work.editOf(other)]));
    const owner = JSON.stringify({ ...spares, [path]: text });
    const request = { type: "check", name, module, text, spares };
    const reply = await askApart(this.#page, this.#spec, owner, signal, () => request);
    if (!reply) return;
    const { verdict, error, printed } = reply;
    const state = verdict?.passed ? "passed" : "failed";
    this.#remember(state);
    // Code that never came back would hang each figure that calls it, and a blank would break it.
    if (verdict && !verdict.unfinished) {
      if (text === this.#spec.starter) this.#page.starters.set(path, text);
      else this.#page.starters.delete(path);
      this.#desk.commit(text);
    }

    const failure = verdict?.failure?.file === path ? verdict.failure : undefined;
    const place = failure ? `${say("Line {line}", { line: failure.line ?? 1 })}: ` : "";
    const words = verdict?.passed ? this.#praise : error?.message;
    const feedback = words ?? create("span", { innerHTML: verdict?.feedback });
    const mistake = failure?.line ? { line: failure.line, message: failure.message } : null;
    this.#show(state, [place, feedback], printed, mistake);
    showOutcome(this.#program.element, Boolean(verdict) && !failure);
  }

  /**
   * @param {string} outcome
   * @param {(string | Node)[]} parts of the feedback
   * @param {import("./program.js").State["mistake"]} mistake
   */
  #show(outcome, parts, printed = "", mistake = null) {
    if (outcome === "passed") noteDone(this.#page.store, "exercise", this.#program.id);
    const feedback = create("p", {});
    feedback.append(...parts);
    this.#program.set({ outcome, feedback: feedback.innerHTML, printed, mistake });
  }
}

/**
 * Brings the feedback into sight. On a phone the figure lies below it, and has the greater claim.
 * @param {HTMLElement} element
 * @param {boolean} hasRun so that the figure has something to show
 */
function showOutcome(element, hasRun) {
  const board = hasRun && isPhone() && element.closest("section")?.querySelector(".board");
  one(element, ".feedback").scrollIntoView({ block: board ? "start" : "nearest" });
  if (board) board.scrollIntoView({ block: "nearest" });
}
