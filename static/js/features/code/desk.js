// Keeps the text of a cell or an exercise in `work`, and runs it when it is asked to.

const STOP_AFTER_MS = 700; // a quick run should not make the buttons flicker

export class Desk {
  /** @type {AbortController | undefined} */
  #running;
  #program;
  #page;
  #task;

  /**
   * @param {import("./program.js").Program} program
   * @param {string} path under which the reader's text is kept
   * @param {string} published
   * @param {import("./running.js").Page} page
   * @param {(text: string, signal: AbortSignal) => Promise<void>} task runs a text
   */
  constructor(program, path, published, page, task) {
    this.path = path;
    this.#program = program;
    this.#page = page;
    this.#task = task;
    page.work.published[path] = published;
    program.addEventListener("deed", () => this.#obey(program.deed.request));
    page.work.addEventListener("change", () => this.#show());
    page.python.addEventListener("status", () => this.#show());
    this.#show();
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

  #obey(request = "") {
    const { work } = this.#page;
    this.#type(this.#program.state.text ?? this.text);
    if (["run", "stop", "restore"].includes(request)) this.#running?.abort();
    if (request === "run") this.#run();
    if (request === "restore") work.setAside([this.path], "restore");
    const kept = request && work.kept().find(({ id }) => request === `version ${id}`);
    if (!kept) return;
    // As a draft, so that it runs only when the reader asks.
    const draft = work.textOf(this.path, kept.files[this.path]);
    work.use({ [this.path]: { ...kept.files[this.path], edit: null, draft } }, kept.id);
  }

  async #run() {
    const [program, running] = [this.#program, new AbortController()];
    this.#running = running;
    program.set({ activity: "busy" });
    this.#show();
    const offerStop = setTimeout(() => program.set({ activity: "stoppable" }), STOP_AFTER_MS);
    const stopped = new Promise((resolve) => running.signal.addEventListener("abort", resolve));
    await Promise.race([this.#task(this.text, running.signal), stopped]);
    clearTimeout(offerStop);
    if (this.#running !== running) return;
    this.#running = undefined;
    program.set({ activity: "idle" });
    this.#show();
  }

  /** @param {string} text */
  #type(text) {
    if (text !== this.text) this.#page.work.type(this.path, text, this.path);
  }

  #show() {
    const { work, python, say, language } = this.#page;
    const isChanged = Boolean(work.versionOf(this.path));
    const kept = work.kept().filter(({ files }) => this.path in files);
    const timeOf = (/** @type {number} */ when) =>
      new Date(when).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const offersVersion = !isChanged && kept.some(({ why }) => why === "moved");
    const atRest = offersVersion
      ? "Your code is in “Earlier versions”."
      : isChanged && !work.isSaved && "not saved";
    const activity = python.status === "ready" ? "Running…" : "Waiting for Python…";
    this.#program.set({
      text: this.text,
      isChanged,
      isEditing: isChanged || this.#program.state.isEditing,
      versions: kept.map(({ id, when }) => [timeOf(when), id]),
      offersVersion,
      status: this.#running ? say(activity) : atRest ? say(atRest) : "",
    });
  }
}
