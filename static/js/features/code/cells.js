// A lecture's cells. Whichever is run, its result is that of the lecture read from the top.
import { filedIn, noteSigns, pathOf, refile } from "../../lecture/refiling.js";
import { one } from "../../shared/dom.js";
import { askApart } from "./asking.js";
import { Desk } from "./desk.js";
import { followCells } from "./following.js";
import { offerOrphans } from "./orphans.js";

/**
 * @typedef {object} Step a cell, or as much of it as a browser can run
 * @property {string} id
 * @property {string} text
 * @property {[number, number] | null} size of its pictures
 * @property {boolean} mayFail
 * @property {boolean} warns whether it shows what it writes to stderr
 * @property {number} seconds that it may take, or 0 for the usual
 * @property {boolean} isLive whether a reader can change and run it
 *
 * @typedef {object} Spec
 * @property {Step[]} steps
 * @property {string} name
 * @property {string} package
 * @property {string} folder
 * @property {Record<string, string>} catalogue
 * @property {Record<string, string>} data
 *
 * @typedef {import("./running.js").Page} Page
 * @typedef {{html: string, failure: import("../../python/python.js").Failure | null}} Outcome
 */

const MOST_STARTS = 3; // of one run, if its Python is replaced under it

/**
 * @param {Spec} spec
 * @param {string} lecture
 * @param {import("../../lecture/refiling.js").Site} site
 * @param {Iterable<import("../../widget/widget.js").Widget>} widgets
 * @param {Page} page
 */
export function enableCells(spec, lecture, site, widgets, page) {
  const { store, work } = page;
  const tasks = site.tasks.filter(({ kind }) => kind === "cell");
  const live = tasks.map(pathOf);
  refile(store, work, { ...site, tasks });
  work.addEventListener("change", () => {
    const worked = tasks.filter((task) => work.versionOf(pathOf(task)));
    noteSigns(store, worked);
  });
  const notebook = new Notebook(spec, lecture, page);
  for (const [index, { isLive }] of spec.steps.entries()) if (isLive) new Cell(notebook, index);
  for (const widget of widgets) if (widget.spec.cells) followCells(widget, notebook);
  const own = [...filedIn(store, work).values()].filter(
    (filed) => filed.kind === "cell" && filed.lecture === lecture,
  );
  const orphans = own.map(pathOf).filter((path) => !live.includes(path));
  offerOrphans(work, orphans, live, 0);
}

export class Notebook {
  /** The texts that have made Python's variables what they are. @type {string[]} */
  #ran = [];
  #ranIn = 0;

  /**
   * @param {Spec} spec
   * @param {string} lecture
   * @param {Page} page
   */
  constructor(spec, lecture, page) {
    this.spec = spec;
    this.page = page;
    this.paths = spec.steps.map(({ id }) => pathOf({ kind: "cell", lecture, id }));
  }

  /** @param {number} index */
  elementOf(index) {
    return document.querySelector(`[data-cell="${CSS.escape(this.spec.steps[index].id)}"]`);
  }

  /** The number of its slide, or 0. @param {number} index */
  slideOf(index) {
    const slide = this.elementOf(index)?.closest("section");
    return slide ? [...(slide.parentElement?.children ?? [])].indexOf(slide) + 1 : 0;
  }

  /** Each as it was last run, up to that one. @param {number} index */
  textsTo(index) {
    const steps = this.spec.steps.slice(0, index + 1);
    return steps.map(
      ({ text, isLive }, i) => (isLive && this.page.work.editOf(this.paths[i])) || text,
    );
  }

  /**
   * Runs the last of `texts`, after those that Python has not just run. Null if it is stopped.
   * @param {string[]} texts
   * @param {AbortSignal} signal
   * @returns {Promise<(Outcome & {index: number, hasEnded: boolean}) | null>}
   */
  async run(texts, signal) {
    const { spec, page } = this;
    const interpreter = page.python.interpreterFor(spec.name, true);
    const owner = JSON.stringify(texts);
    let [index, starts] = [0, 0];
    const next = () => {
      const goesOn =
        this.#ranIn === interpreter.generation &&
        this.#ran.length < texts.length &&
        this.#ran.every((text, i) => text === texts[i]);
      index = goesOn ? this.#ran.length : 0;
      if (index === 0 && ++starts > MOST_STARTS) return null;
      this.#ran = texts.slice(0, index + 1);
      this.#ranIn = interpreter.generation;
      const size = index === texts.length - 1 ? spec.steps[index].size : null;
      const { package: from, folder } = spec;
      const [{ warns, seconds }, text] = [spec.steps[index], texts[index]];
      return { type: "cell", package: from, folder, index, text, size, warns, seconds };
    };
    for (;;) {
      const reply = await askApart(page, spec, owner, signal, next);
      const { html = "", failure = reply?.error ?? null } = reply?.outcome ?? {};
      const hasEnded = Boolean(reply?.outcome);
      const stops = !hasEnded || (failure && !spec.steps[index].mayFail);
      if (stops) this.#ranIn = 0;
      if (stops || index === texts.length - 1) return reply && { html, failure, index, hasEnded };
    }
  }
}

class Cell {
  #notebook;
  #index;
  #program;
  #desk;
  #built;
  /** The texts that the output on show came from. */
  #shownFor;

  /**
   * @param {Notebook} notebook
   * @param {number} index
   */
  constructor(notebook, index) {
    const { page, spec, paths } = notebook;
    this.#notebook = notebook;
    this.#index = index;
    const program = page.tasks.get(`cell ${spec.steps[index].id}`);
    this.#program = /** @type {import("./program.js").Program} */ (program);
    const { element, state } = this.#program;
    this.#shownFor = JSON.stringify(spec.steps.slice(0, index + 1).map(({ text }) => text));
    this.#built = { texts: this.#shownFor, output: state.output, fault: state.fault };
    this.#desk = new Desk(
      this.#program,
      paths[index],
      spec.steps[index].text,
      page,
      (text, signal) => this.#run(text, signal),
    );
    one(element, ".result").dataset.staleNote = page.say("Run it to bring this up to date.");
    element.addEventListener("focusin", () => page.python.interpreterFor(spec.name, true));
    page.work.addEventListener("change", () => this.#follow());
    this.#follow();
  }

  #follow() {
    const texts = JSON.stringify(this.#textsWith(this.#desk.text));
    if (texts !== this.#shownFor && texts === this.#built.texts) {
      const { output, fault } = this.#built;
      this.#shownFor = texts;
      this.#program.set({ outcome: "still", output, fault, mistake: null });
    }
    this.#program.set({ isStale: texts !== this.#shownFor });
  }

  /** @param {string} own */
  #textsWith(own) {
    return [...this.#notebook.textsTo(this.#index - 1), own];
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #run(text, signal) {
    const { say } = this.#notebook.page;
    const texts = this.#textsWith(text);
    const outcome = await this.#notebook.run(texts, signal);
    if (!outcome) return;
    const { html, failure, index, hasEnded } = outcome;
    const isOwn = index === this.#index;
    // Code that never came back would hang each later cell.
    if (isOwn && hasEnded) this.#desk.commit(text);

    const line = failure?.file?.endsWith(`/<cell ${index + 1}>`) ? failure.line : undefined;
    const ownPlace = line ? say("Line {line}", { line }) : "";
    const words = [isOwn ? ownPlace : this.#placeOf(index), failure?.message];
    const fault = failure ? words.filter(Boolean).join(": ") : "";
    const mistake = isOwn && line ? { line, message: failure?.message ?? "" } : null;
    this.#shownFor = JSON.stringify(texts);
    this.#program.set({ outcome: failure ? "error" : "live", output: html, fault, mistake });
    this.#follow();
  }

  /** @param {number} index of an earlier cell */
  #placeOf(index) {
    const { say } = this.#notebook.page;
    const number = this.#notebook.slideOf(index);
    if (!number) return say("An earlier cell fails");
    return say("An earlier cell fails, on slide {number}", { number });
  }
}
