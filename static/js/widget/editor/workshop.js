// A reader's changes to a site's Python, and each widget's "see the Python" button. Changes stay on
// this device, and never enter a link. The editor itself is loaded when first asked for.
import { all, one } from "../../shared/dom.js";
import { importLazily } from "../../shared/lazy.js";
import { describe, firstConcern } from "./concerns.js";
import { preferSavedFiles } from "./preview.js";
import { Work } from "./work.js";

/** @typedef {import("../widget.js").Widget} Widget */

const SETTLE_MS = 50; // one change by another tab comes as an event for each key

export class Workshop {
  /** @type {Set<Widget>} */
  widgets = new Set();
  /** @type {Promise<import("./editor.js").Editor> | undefined} */
  #editor;
  #compared = false;
  #options;

  /**
   * @param {object} options
   * @param {import("./store.js").Store} options.store
   * @param {import("../../python/files.js").Files} options.files
   * @param {HTMLElement} options.panel from templates/editor.html
   * @param {string} options.script the editor's address
   * @param {boolean} options.preview whether the files are an author's, and change on disk
   */
  constructor(options) {
    this.#options = options;
    const work = new Work(options.store);
    this.work = work;
    addEventListener("storage", () => setTimeout(() => work.followOtherTabs(), SETTLE_MS));
    // A page that Back returns to has missed those events.
    addEventListener("pageshow", () => work.followOtherTabs());
    work.addEventListener("change", () => {
      if (work.isSaved) removeEventListener("beforeunload", askBeforeLeaving);
      else addEventListener("beforeunload", askBeforeLeaving);
    });
    if (options.preview || work.paths().length) this.#compare().catch(() => {});
  }

  /** @param {Widget} widget */
  attach(widget) {
    const { element, spec, signal } = widget;
    this.widgets.add(widget);
    signal.addEventListener("abort", () => this.widgets.delete(widget));
    this.#mark(widget);
    one(element, "[data-action=code]").addEventListener("click", () => this.#open(widget));
    element
      .querySelector("[data-action=update]")
      ?.addEventListener("click", () => this.work.setAside(this.#outdated(widget), "switch"));
    widget.addEventListener("result", () => this.#offerNewer(widget));
    // A failed download is the runner's to report. Its next frame is the time to try again.
    widget.addEventListener("result", () => widget.result.frame && this.#compare().catch(() => {}));

    // It is drawn again whenever its code changes, from whichever widget or tab.
    const edits = () => spec.sources.map((path) => this.work.editOf(path));
    let drawn = edits();
    const follow = () => {
      this.#mark(widget);
      if (edits().every((edit, index) => edit === drawn[index])) return;
      drawn = edits();
      widget.act({ restart: true });
    };
    this.work.addEventListener("change", follow, { signal });
  }

  /** @param {Widget} widget */
  isEdited({ spec }) {
    return spec.sources.some((path) => this.work.editOf(path) !== null);
  }

  /** @param {import("../../python/files.js").Contents} files */
  editsOf(files) {
    const edits = Object.keys(files).map((path) => [path, this.work.editOf(path)]);
    return Object.fromEntries(edits.filter(([, text]) => text !== null));
  }

  /** Its edits whose files have been published again since. @param {Widget} widget */
  #outdated({ spec }) {
    return spec.sources.filter(
      (path) => this.work.editOf(path) !== null && this.work.isBehind(path),
    );
  }

  /** @param {Widget} widget */
  #offerNewer(widget) {
    const mayBeTheCause = widget.result.error?.line && this.#outdated(widget).length > 0;
    for (const part of all(widget.element, ".outdated"))
      part.toggleAttribute("hidden", !mayBeTheCause);
  }

  /** Learns the published texts, once. */
  async #compare() {
    const { files, preview } = this.#options;
    Object.assign(this.work.published, await files.sources());
    if (this.#compared) return;
    this.#compared = true;
    if (preview) preferSavedFiles(this.work, files.address);
    for (const widget of this.widgets) this.#mark(widget);
  }

  /** @param {Widget} widget */
  async #open(widget) {
    this.#editor ??= Promise.all([importLazily(this.#options.script), this.#compare()]).then(
      ([{ Editor }]) => new Editor(this.#options.panel, this, widget.say),
    );
    try {
      (await this.#editor).open(widget);
    } catch (error) {
      this.#editor = undefined;
      const values = { name: "editor.js", reason: /** @type {Error} */ (error).message };
      widget.refuse(widget.say("Could not download {name} ({reason})", values));
    }
  }

  /** @param {Widget} widget */
  #mark(widget) {
    const [edited, concern] = [this.isEdited(widget), firstConcern(this.work, widget)?.concern];
    this.#offerNewer(widget);
    const unsaved = !this.work.isSaved && (edited || concern);
    const label = unsaved ? widget.say("not saved") : describe(edited, concern, widget.say);
    const button = one(widget.element, "[data-action=code]");
    widget.element.toggleAttribute("data-edited", edited);
    button.dataset.work = unsaved ? "unsaved" : (concern ?? (edited ? "edited" : "none"));
    button.setAttribute("aria-description", label);
    one(button, ".if-edited").textContent = label.replace(", ", ",\n");
  }
}

/** @param {BeforeUnloadEvent} event */
function askBeforeLeaving(event) {
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
}
