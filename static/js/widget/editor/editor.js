// The panel in which a reader sees, changes and runs a widget's Python. It holds no text itself:
// typing goes to `work`, and the panel shows whatever is there.
import { create, one } from "../../shared/dom.js";
import { nameOf, placeOf } from "../figure.js";
import { flows } from "../room.js";
import { Code } from "./code.js";
import { concernOf, describe, firstConcern } from "./concerns.js";
import { button, fill } from "./footer.js";
import { Restore } from "./restore.js";
import { IN_USE, noticesFor, versionsOf } from "./versions.js";

/** @typedef {import("../widget.js").Widget} Widget */

export { Code }; // for cells and exercises

export class Editor {
  // These two are set each time that it opens.
  #widget = /** @type {Widget} */ (/** @type {unknown} */ (null));
  #restore = /** @type {Restore} */ (/** @type {unknown} */ (null));
  #following = new AbortController();
  #path = "";
  #version = IN_USE;
  #justRan = false;

  /**
   * @param {HTMLElement} panel
   * @param {import("./workshop.js").Workshop} workshop
   * @param {import("../../shared/words.js").Say} say
   */
  constructor(panel, workshop, say) {
    this.panel = /** @type {HTMLDialogElement} */ (panel);
    this.workshop = workshop;
    this.work = workshop.work;
    this.say = say;
    this.list = /** @type {HTMLSelectElement} */ (one(this.panel, "select"));
    this.code = new Code(one(panel, ".code"), say, {
      type: (text) => this.#type(text),
      run: () => this.#run(),
      undo: () => !this.work.versionOf(this.#path) && this.#restore.undo(),
    });

    const actions = {
      run: () => this.#run(),
      restore: () => {
        this.#version = IN_USE;
        this.#restore.apply();
      },
      close: () => this.panel.close(),
    };
    for (const [name, action] of Object.entries(actions)) {
      one(this.panel, `[data-action=${name}]`).addEventListener("click", action);
    }
    this.list.addEventListener("change", () => this.#show(this.list.value));
    this.panel.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) this.panel.close();
    });
    this.panel.addEventListener("close", () => this.#makeRoom());
    this.work.addEventListener("change", () => this.panel.open && this.#draw());
  }

  /** @param {Widget} widget */
  open(widget) {
    if (this.panel.open && widget === this.#widget) return this.panel.close();
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    this.#widget = widget;
    this.#restore = new Restore(this.workshop, widget);
    this.#justRan = false;
    widget.addEventListener("result", () => this.#showOutcome(), { signal });
    widget.addEventListener("hide", () => this.panel.close(), { signal });
    this.panel.show();
    this.#makeRoom();
    this.#show(firstConcern(this.work, widget)?.path ?? this.#sources[0]);
    this.#showOutcome();
    this.#goToFailure();
  }

  get #sources() {
    return this.#widget.spec.sources;
  }

  /** The page keeps the figure in view beside the panel. */
  #makeRoom() {
    document.documentElement.classList.toggle("editing", this.panel.open);
    this.panel.dispatchEvent(new Event("editing", { bubbles: true }));
  }

  /** @param {string} text */
  #type(text) {
    this.#restore.dropQuestion();
    this.work.type(this.#path, text, this.#widget.spec.name);
    if (!this.#widget.result.error) this.#tell("");
  }

  #run() {
    this.work.run(this.#sources);
    this.#show(this.#sources.includes(this.#path) ? this.#path : this.#sources[0]);
    this.#justRan = true;
    this.#tell(this.say("Running…"));
    this.#widget.act({ restart: true });
  }

  /** @param {string} path */
  #show(path, version = IN_USE) {
    [this.#path, this.#version] = [path, version];
    const kept = this.work.kept().find(({ id }) => id === version);
    if (kept?.unseen) this.work.markSeen(kept);
    this.#draw();
    this.code.mark(this.#widget.result.error);
  }

  /** @returns {void} */
  #draw() {
    const path = this.#path;
    const versions = versionsOf(this.work, this.#widget, path);
    const shown = versions.find(({ id }) => id === this.#version) ?? versions[0];
    if (!shown) return this.#show(this.#sources[0]);
    this.#version = shown.id;
    const isEditable = shown.id === IN_USE && this.#sources.includes(path);
    if (isEditable) this.code.edit(path, shown.text);
    else this.code.read(shown.text, versions[0].text);

    const show = (/** @type {string} */ id) => this.#show(path, id);
    const tabs = versions.map(({ id, label }) => button(label, () => show(id), id === shown.id));
    fill(one(this.panel, ".versions"), tabs.length > 1 ? tabs : []);
    fill(one(this.panel, ".notices"), [
      ...noticesFor(this.work, this.#widget, path, shown, show),
      ...(shown.id === IN_USE ? this.#restore.notices() : []),
    ]);
    one(this.panel, ".unsaved").hidden = this.work.isSaved;
    this.#listFiles();
  }

  /** The widget's files, then all others with work, as it may be that no lecture has them now. */
  #listFiles() {
    const option = (/** @type {string} */ path) => {
      const file = nameOf(path);
      const state = describe(
        this.work.editOf(path) !== null,
        concernOf(this.work, this.#widget, path),
        this.say,
      );
      return new Option(state ? `${file} (${state})` : file, path);
    };
    const worked = this.work.paths();
    const own = this.#sources.filter((p) => this.work.published[p].trim() || worked.includes(p));
    const others = create("optgroup", {
      label: this.say("Your other files"),
    });
    others.append(...worked.filter((path) => !own.includes(path)).map(option));
    this.list.replaceChildren(...own.map(option), ...(others.children.length ? [others] : []));
    this.list.value = this.#path;
  }

  #showOutcome() {
    if (!this.panel.open) return;
    const { error, printed = "" } = this.#widget.result;
    if (error)
      this.#tell([placeOf(error, this.say), error.message].filter(Boolean).join(": "), true);
    else if (!this.work.isSaved)
      this.#tell(this.say("It runs, but this browser will not save it."));
    else this.#tell(this.#justRan ? this.say("It runs.") : "");
    this.#print(printed);
    this.code.mark(error);
    if (!this.#justRan) return;
    this.#justRan = false;
    if (error) this.#goToFailure();
    // On a phone the panel hides the figure.
    else if (flows(this.#widget.view.figure) && this.work.isSaved && !printed) this.panel.close();
  }

  #goToFailure() {
    const { error } = this.#widget.result;
    if (!error?.file || !this.#sources.includes(error.file)) return;
    this.#show(error.file);
    this.code.goTo(error);
  }

  /** @param {string} text */
  #print(text) {
    const output = one(this.panel, ".printed");
    if (output.textContent === text) return;
    output.textContent = text;
    output.scrollTop = output.scrollHeight;
  }

  /** @param {string} text */
  #tell(text, failed = false) {
    const outcome = one(this.panel, ".outcome");
    outcome.textContent = text;
    outcome.classList.toggle("failed", failed);
  }
}
