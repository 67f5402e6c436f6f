// A widget's Restore. It sets aside what was done from that widget, and asks about the rest.
import { button, namesOf, notice } from "./footer.js";

export class Restore {
  #spec;
  #say;
  #work;
  #widgets;
  /** The files that it has just left alone. @type {string[]} */
  #spared = [];
  #tookAny = false;

  /**
   * @param {import("./workshop.js").Workshop} workshop
   * @param {import("../widget.js").Widget} widget
   */
  constructor({ work, widgets }, { spec, say }) {
    this.#work = work;
    this.#widgets = widgets;
    this.#say = say;
    this.#spec = spec;
  }

  apply() {
    this.#work.followOtherTabs();
    const changed = this.#spec.sources.filter((path) => this.#work.versionOf(path));
    this.#spared = changed.filter((path) => this.#isFromElsewhere(path));
    const own = changed.filter((path) => !this.#spared.includes(path));
    this.#tookAny = own.length > 0;
    this.#work.setAside(own, "restore");
  }

  /** Returns whether there was anything to bring back. */
  undo() {
    const taken = this.#taken();
    this.dropQuestion();
    if (taken) this.#work.use(taken.files, taken.id);
    return Boolean(taken);
  }

  dropQuestion() {
    this.#spared = [];
  }

  notices() {
    const notices = [];
    const taken = this.#taken();
    if (taken) {
      const files = namesOf(Object.keys(taken.files));
      const undo = button(this.#say("Undo"), () => this.undo());
      notices.push(notice(this.#say("Restored in every widget: {files}.", { files }), undo));
    }
    if (this.#spared.length) {
      const files = namesOf(this.#spared);
      const insist = button(this.#say("Restore anyway"), () =>
        this.#work.setAside(this.#spared.splice(0), "restore", this.#tookAny ? taken : undefined),
      );
      const english = "Not restored, as other widgets use your changes: {files}.";
      notices.push(notice(this.#say(english, { files }), insist));
    }
    return notices;
  }

  /**
   * With no record of where it was typed, it may be from any widget that uses the file.
   * @param {string} path
   */
  #isFromElsewhere(path) {
    const users = [...this.#widgets].filter(({ spec }) => spec.sources.includes(path));
    const known = this.#work.versionOf(path)?.widgets ?? [];
    const names = known.length ? known : users.map(({ spec }) => spec.name);
    return names.some((name) => name !== this.#spec.name);
  }

  /** What the latest Restore took from this widget, until there is new work in its place. */
  #taken() {
    const { sources } = this.#spec;
    const latest = this.#work.kept().find(({ files }) => sources.some((path) => path in files));
    if (latest?.why !== "restore") return undefined;
    return Object.keys(latest.files).some((path) => this.#work.versionOf(path))
      ? undefined
      : latest;
  }
}
