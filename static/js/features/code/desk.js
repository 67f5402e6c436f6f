// Code that can be changed where it stands, with its buttons. It holds no text itself: typing goes
// to `work`, and it shows whatever is there.
import { one } from "../../shared/dom.js";
import { importLazily } from "../../shared/lazy.js";

/** @typedef {import("../../python/python.js").Failure} Failure */

const STOP_AFTER_MS = 700; // a quick run should not make the buttons flicker

export class Desk {
  /** @type {import("../../widget/editor/code.js").Code | undefined} */
  #code;
  /** @type {Promise<void> | undefined} */
  #opening;
  /** @type {AbortController | undefined} */
  #running;
  /** @type {Failure | undefined} */
  #failure;
  #element;
  #page;
  #task;
  #source;
  #versions;

  /**
   * @param {HTMLElement} element
   * @param {string} path under which the reader's text is kept
   * @param {string} published
   * @param {import("./main.js").Page} page
   * @param {(text: string, signal: AbortSignal) => Promise<void>} task runs a text
   */
  constructor(element, path, published, page, task) {
    this.path = path;
    this.#element = element;
    this.#page = page;
    this.#task = task;
    this.#source = one(element, ".source");
    this.#versions = /** @type {HTMLSelectElement} */ (one(element, ".actions select"));
    const { work, python } = page;
    work.published[path] = published;

    this.#source.addEventListener("click", (event) => this.#code || this.#edit(event));
    element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#button("run").addEventListener("click", () => this.run());
    this.#button("stop").addEventListener("click", () => this.#running?.abort());
    this.#button("restore").addEventListener("click", () => {
      this.#running?.abort();
      this.#button("run").focus({ preventScroll: true });
      work.setAside([path], "restore");
    });
    this.#versions.addEventListener("change", () => {
      const kept = work.kept().find(({ id }) => id === this.#versions.value);
      // As a draft, so that it runs only when the reader asks.
      const draft = work.textOf(path, kept?.files[path]);
      if (kept) work.use({ [path]: { ...kept.files[path], edit: null, draft } }, kept.id);
    });
    work.addEventListener("change", () => this.#draw());
    python.addEventListener("status", () => this.#showStatus());
    this.#draw();
  }

  get text() {
    return this.#page.work.textOf(this.path);
  }

  /** Makes `text` the version that runs, and keeps whatever has been typed since. @param {string} text */
  commit(text) {
    const latest = this.text;
    this.#type(text);
    this.#page.work.run([this.path]);
    this.#type(latest);
  }

  /** @param {number} [line] of a mistake; with none, the mark goes */
  mark(line, message = "") {
    this.#failure = line ? { file: this.path, line, message } : undefined;
    this.#code?.mark(this.#failure);
  }

  /** Puts the editor in place of the still text. */
  open() {
    const { editor, say } = this.#page;
    this.#opening ??= importLazily(editor).then(
      ({ Code }) => {
        for (const name of ["tabindex", "role", "title"]) this.#source.removeAttribute(name);
        this.#source.replaceChildren();
        const handlers = {
          type: (/** @type {string} */ text) => this.#type(text),
          run: () => this.run(),
          undo: () => false,
        };
        // A list of names would cover the buttons, and make Enter turn `z` into `zip`.
        this.#code = new Code(this.#source, say, handlers, false);
        this.#draw();
        this.#code?.mark(this.#failure);
      },
      ({ message: reason }) => {
        this.#opening = undefined;
        const words = say("Could not download {name} ({reason})", { name: "editor.js", reason });
        one(this.#element, ".status").textContent = words;
      },
    );
    return this.#opening;
  }

  async run() {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    this.#showStatus();
    const offerStop = setTimeout(
      () => this.#button("stop").removeAttribute("hidden"),
      STOP_AFTER_MS,
    );
    const stopped = new Promise((resolve) => running.signal.addEventListener("abort", resolve));
    await Promise.race([this.#task(this.text, running.signal), stopped]);
    clearTimeout(offerStop);
    if (this.#running !== running) return;
    this.#running = undefined;
    if (this.#button("stop").matches(":focus")) this.#button("run").focus();
    this.#button("stop").hidden = true;
    this.#showStatus();
  }

  /** @param {MouseEvent} [click] where to put the cursor */
  async #edit(click) {
    await this.open();
    this.#code?.focus(click && { x: click.clientX, y: click.clientY });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.run();
    else if (event.key === "Enter" && event.target === this.#source) this.#edit();
    else if (event.key === "Escape") this.#button("run").focus();
    else return;
    event.preventDefault();
  }

  /** @param {string} text */
  #type(text) {
    if (text !== this.text) this.#page.work.type(this.path, text, this.path);
  }

  /** @param {string} action */
  #button(action) {
    return one(this.#element, `[data-action=${action}]`);
  }

  #draw() {
    const { work, say, language } = this.#page;
    const isChanged = Boolean(work.versionOf(this.path));
    if (this.#code) this.#code.edit(this.path, this.text);
    else if (isChanged) this.open();
    this.#button("restore").hidden = !isChanged;

    const kept = work.kept().filter(({ files }) => this.path in files);
    const timeOf = (/** @type {number} */ when) =>
      new Date(when).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const options = kept.map(({ id, when }) => new Option(timeOf(when), id));
    this.#versions.replaceChildren(new Option(say("Earlier versions"), ""), ...options);
    this.#versions.hidden = !kept.length;
    this.#showStatus();
  }

  #showStatus() {
    const { work, python, say } = this.#page;
    const isOffered = work.kept().some(({ why, files }) => why === "moved" && this.path in files);
    const atRest = work.versionOf(this.path)
      ? !work.isSaved && "not saved"
      : isOffered && "Your code is in “Earlier versions”.";
    const activity = python.status === "ready" ? "Running…" : "Waiting for Python…";
    const words = this.#running ? say(activity) : atRest ? say(atRest) : "";
    const status = one(this.#element, ".status");
    status.toggleAttribute("data-offers", isOffered && !work.versionOf(this.path));
    if (status.textContent !== words) status.textContent = words;
    this.#element.setAttribute("aria-busy", String(Boolean(this.#running)));
  }
}
