// A cell or an exercise as it is seen: its code, its buttons and what came of it. It runs nothing.
import { Task } from "../../lecture/task.js";
import { all, create, one } from "../../shared/dom.js";
import { importLazily } from "../../shared/lazy.js";
import { translator } from "../../shared/words.js";

/**
 * @typedef {object} State
 * @property {string | null} text null where nothing can run it
 * @property {boolean} isEditing whether the editor stands in place of the still text
 * @property {boolean} isChanged from the published text
 * @property {{line: number, message: string} | null} mistake
 * @property {[label: string, id: string][]} versions that were set aside
 * @property {string} status in words
 * @property {boolean} offersVersion
 * @property {"idle" | "busy" | "stoppable"} activity
 * @property {string} outcome for `data-state`
 * @property {boolean} isStale whether that is of another text
 * @property {string} output a cell's, as HTML from the kit's renderer, which escapes all text
 * @property {string} fault a cell's
 * @property {string} feedback an exercise's, as HTML too
 * @property {string} printed by an exercise
 * @property {number} hints how many are shown
 * @property {boolean} showsSolution
 */

/** Its requests are "run", "stop", "restore" and "version ID". @extends {Task<State>} */
export class Program extends Task {
  /** @type {import("../../widget/editor/code.js").Code | undefined} */
  #code;
  /** @type {Promise<void> | undefined} */
  #opening;
  #say;
  #editor;
  #source;
  /** The published text, coloured. */
  #still;

  /**
   * @param {HTMLElement} element
   * @param {import("../../lecture/task.js").Setting} setting
   */
  constructor(element, { words, assets }) {
    super("cell" in element.dataset ? "cell" : "exercise", element, {
      ...{ text: null, isEditing: false, isChanged: false, mistake: null, versions: [] },
      ...{ status: "", offersVersion: false, activity: "idle", isStale: false },
      ...{ feedback: "", printed: "", hints: 0, showsSolution: false },
      outcome: element.dataset.state ?? "",
      output: element.querySelector(".output")?.innerHTML ?? "",
      fault: element.querySelector(".fault")?.textContent ?? "",
    });
    this.#say = translator(words);
    this.#editor = `${assets}/pizarra/editor.js`;
    this.#source = one(element, ".source");
    this.#still = this.#source.firstElementChild;

    const clicks = {
      run: () => this.act({}, "run"),
      stop: () => this.act({}, "stop"),
      restore: () => {
        this.#button("run").focus({ preventScroll: true });
        this.act({}, "restore");
      },
      hint: () => this.act({ hints: this.state.hints + 1 }),
      solution: () => this.act({ showsSolution: !this.state.showsSolution }),
    };
    for (const [name, click] of Object.entries(clicks)) {
      element.querySelector(`[data-action=${name}]`)?.addEventListener("click", click);
    }
    const versions = /** @type {HTMLSelectElement} */ (one(element, ".actions select"));
    versions.addEventListener("change", () => this.act({}, `version ${versions.value}`));
    this.#source.addEventListener("click", (event) => this.#code || this.#edit(event));
    element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Partial<State>} news */
  draw(news) {
    const { element, state } = this;
    element.dataset.state = state.outcome;
    element.ariaBusy = String(state.activity !== "idle");
    element.toggleAttribute("data-stale", state.isStale);
    if (state.isEditing) this.#open();
    if (news.text !== undefined) this.#code?.edit(this.key, state.text ?? "");
    if (news.mistake !== undefined) this.#mark();
    this.#drawActions(news);

    /** @type {(selector: string, properties: object) => void} */
    const fill = (selector, properties) =>
      void Object.assign(element.querySelector(selector) ?? {}, properties);
    const { output, fault, feedback, printed } = news;
    if (output !== undefined) fill(".output", { innerHTML: output });
    if (fault !== undefined) fill(".fault", { textContent: fault, hidden: !fault });
    if (feedback !== undefined) fill(".feedback", { innerHTML: feedback });
    if (printed !== undefined) fill(".printed", { textContent: printed, hidden: !printed });
    if (news.hints) this.#drawHints();
    if (news.showsSolution !== undefined) {
      fill(".solution", { hidden: !state.showsSolution });
      fill("[data-action=solution]", { ariaExpanded: String(state.showsSolution) });
      element.querySelector(".solution")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** The editor holds only the lines that are in view. */
  putOnPaper() {
    const { text, isChanged } = this.state;
    if (!this.#code) return () => {};
    const whole = (!isChanged && this.#still) || create("pre", { textContent: text ?? "" });
    const editor = one(this.#source, ".cm-editor");
    editor.hidden = true;
    this.#source.append(whole);
    return () => {
      editor.hidden = false;
      whole.remove();
    };
  }

  unmount() {
    this.#code?.destroy();
  }

  /** @param {Partial<State>} news */
  #drawActions(news) {
    const { isChanged, activity, offersVersion, versions } = this.state;
    this.#button("restore").hidden = !isChanged;
    const stop = this.#button("stop");
    if (activity === "idle" && stop.matches(":focus")) this.#button("run").focus();
    stop.hidden = activity !== "stoppable";
    const status = one(this.element, ".status");
    status.toggleAttribute("data-offers", offersVersion);
    if (news.status !== undefined) status.textContent = news.status;
    if (!news.versions) return;
    const list = one(this.element, ".actions select");
    const options = [[this.#say("Earlier versions"), ""], ...versions];
    list.replaceChildren(...options.map(([label, id]) => new Option(label, id)));
    list.hidden = !versions.length;
  }

  #drawHints() {
    const [hints, next] = [all(this.element, ".hints > li"), this.#button("hint")];
    const shown = hints.slice(0, this.state.hints);
    for (const hint of shown) hint.hidden = false;
    shown.at(-1)?.scrollIntoView({ block: "nearest" });
    next.textContent = this.#say("Another hint");
    if (shown.length < hints.length) return;
    if (next === document.activeElement) one(this.element, ".hints").focus({ preventScroll: true });
    next.hidden = true;
  }

  #mark() {
    const { mistake } = this.state;
    this.#code?.mark(mistake ? { ...mistake, file: this.key } : undefined);
  }

  #open() {
    this.#opening ??= importLazily(this.#editor).then(
      ({ Code }) => {
        for (const name of ["tabindex", "role", "title"]) this.#source.removeAttribute(name);
        this.#source.replaceChildren();
        const handlers = {
          type: (/** @type {string} */ text) => this.act({ text }),
          run: () => this.act({}, "run"),
          undo: () => false,
        };
        // A list of names would cover the buttons, and make Enter turn `z` into `zip`.
        this.#code = new Code(this.#source, this.#say, handlers, false);
        this.#code?.edit(this.key, this.state.text ?? "");
        this.#mark();
      },
      ({ message: reason }) => {
        const values = { name: "editor.js", reason };
        this.set({
          isEditing: false,
          status: this.#say("Could not download {name} ({reason})", values),
        });
        this.#opening = undefined;
      },
    );
    return this.#opening;
  }

  /** @param {MouseEvent} [click] where to put the cursor */
  async #edit(click) {
    if (this.state.text === null) return;
    this.act({ isEditing: true });
    await this.#open();
    this.#code?.focus(click && { x: click.clientX, y: click.clientY });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.act({}, "run");
    else if (event.key === "Enter" && event.target === this.#source) this.#edit();
    else if (event.key === "Escape") this.#button("run").focus();
    else return;
    event.preventDefault();
  }

  /** @param {string} action */
  #button(action) {
    return one(this.element, `[data-action=${action}]`);
  }
}
