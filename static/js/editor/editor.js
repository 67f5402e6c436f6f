// The panel in which a reader sees, changes and runs a widget's Python. It holds no text itself:
// typing goes to `work`, and the panel shows whatever is there.
import { say } from "../config.js";
import { isPhone, one } from "../dom.js";
import { placeOf } from "../figure.js";
import { Code } from "./code.js";
import { concernOf, describe, firstConcern } from "./concerns.js";
import { work } from "./edits.js";
import { button, fill } from "./footer.js";
import { Restore } from "./restore.js";
import { IN_USE, noticesFor, versionsOf } from "./versions.js";

/** @typedef {import("../widget.js").Widget} Widget */

export class Editor {
  // These three are set each time that it opens.
  #widget = /** @type {Widget} */ (/** @type {unknown} */ (null));
  #restore = /** @type {Restore} */ (/** @type {unknown} */ (null));
  #restart = () => {};
  #path = "";
  #version = IN_USE;
  #justRan = false;

  /** @param {import("./code.js").CodeMirror} library */
  constructor(library) {
    this.panel = /** @type {HTMLDialogElement} */ (one(document, ".editor"));
    this.list = /** @type {HTMLSelectElement} */ (one(this.panel, "select"));
    this.code = new Code(library, one(this.panel, ".code"), {
      type: (text) => this.#type(text),
      run: () => this.#run(),
      undo: () => !work.versionOf(this.#path) && this.#restore.undo(),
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
    work.addEventListener("change", () => this.panel.open && this.#draw());
    Reveal.on("slidechanged", () => this.panel.close());
  }

  /**
   * @param {Widget} widget
   * @param {() => void} restart runs it again
   */
  open(widget, restart) {
    if (this.panel.open && widget === this.#widget) return this.panel.close();
    this.#widget?.removeEventListener("result", this.#showOutcome);
    this.#widget = widget;
    this.#restore = new Restore(widget.spec);
    this.#restart = restart;
    this.#justRan = false;
    widget.addEventListener("result", this.#showOutcome);
    this.panel.show();
    this.#makeRoom();
    this.#show(firstConcern(widget)?.path ?? this.#sources[0]);
    this.#showOutcome();
    this.#goToFailure();
  }

  get #sources() {
    return this.#widget.spec.sources;
  }

  /** The slide shrinks to stay in view beside the panel. */
  #makeRoom() {
    document.documentElement.classList.toggle("editing", this.panel.open);
    Reveal.layout();
  }

  /** @param {string} text */
  #type(text) {
    this.#restore.dropQuestion();
    work.type(this.#path, text, this.#widget.spec.name);
    if (!this.#widget.result.error) this.#tell("");
  }

  #run() {
    work.run(this.#sources);
    this.#show(this.#sources.includes(this.#path) ? this.#path : this.#sources[0]);
    this.#justRan = true;
    this.#tell(say("Running…"));
    this.#restart();
  }

  /** @param {string} path */
  #show(path, version = IN_USE) {
    [this.#path, this.#version] = [path, version];
    const kept = work.kept().find(({ id }) => id === version);
    if (kept?.unseen) work.markSeen(kept);
    this.#draw();
    this.code.mark(this.#widget.result.error);
  }

  /** @returns {void} */
  #draw() {
    const path = this.#path;
    const versions = versionsOf(this.#widget, path);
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
      ...noticesFor(this.#widget, path, shown, show),
      ...(shown.id === IN_USE ? this.#restore.notices() : []),
    ]);
    one(this.panel, ".unsaved").hidden = work.isSaved;
    this.#listFiles();
  }

  /** The widget's files, then all others with work, as it may be that no lecture has them now. */
  #listFiles() {
    const option = (/** @type {string} */ path) => {
      const file = placeOf({ file: path });
      const state = describe(work.editOf(path) !== null, concernOf(this.#widget, path));
      return new Option(state ? `${file} (${state})` : file, path);
    };
    const worked = work.paths();
    const own = this.#sources.filter((p) => work.published[p].trim() || worked.includes(p));
    const others = Object.assign(document.createElement("optgroup"), {
      label: say("Your other files"),
    });
    others.append(...worked.filter((path) => !own.includes(path)).map(option));
    this.list.replaceChildren(...own.map(option), ...(others.children.length ? [others] : []));
    this.list.value = this.#path;
  }

  #showOutcome = () => {
    if (!this.panel.open) return;
    const { error, printed = "" } = this.#widget.result;
    if (error) this.#tell([placeOf(error), error.message].filter(Boolean).join(": "), true);
    else if (!work.isSaved) this.#tell(say("It runs, but this browser will not save it."));
    else this.#tell(this.#justRan ? say("It runs.") : "");
    this.#print(printed);
    this.code.mark(error);
    if (!this.#justRan) return;
    this.#justRan = false;
    if (error) this.#goToFailure();
    // On a phone the panel hides the figure.
    else if (isPhone() && work.isSaved && !printed) this.panel.close();
  };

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
