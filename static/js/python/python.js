// A Python for any number of widgets.
import { Files } from "./files.js";
import { Interpreter } from "./interpreter.js";

/**
 * @typedef {object} PythonSpec addresses from the page
 * @property {string} root the site's
 * @property {string} worker
 * @property {string} runtime
 * @property {string} kit
 * @property {string} sources
 * @property {import("./worker/packages.js").Packages | null} packages
 * @property {string[]} widgets the names of those on the page
 *
 * @typedef {object} Frame as made by kit/frame.py
 * @property {string} skeleton
 * @property {string[]} panels
 * @property {string[]} names of the panels, as HTML
 * @property {string} strip
 * @property {Record<string, {value: string, html: string}>} readouts
 * @property {[string, number, string][]} stops
 * @property {[number, string] | null} progress
 * @property {[string, string[], string[]][]} options
 * @property {[string, string, string][]} downloads
 * @property {string[]} unused controls
 * @property {boolean} met whether the goal is
 * @property {number} number its place in a stream, from 1
 * @property {string[]} untranslated
 * @property {Frame} [whole] for paper, if this one shows a panel alone
 *
 * @typedef {{message: string, file?: string, line?: number}} Failure
 * @typedef {[readout: string, built: string, live: string]} Contradiction
 *
 * @typedef {object} Reply as made by kit/session.py
 * @property {Frame | null} [frame] null ends a stream
 * @property {boolean} [continues] the stream has no frame yet, and only lets other requests in
 * @property {Failure} [error]
 * @property {string} [printed]
 * @property {Contradiction[]} [contradictions] of the still frame, once it has been compared
 * @property {string[]} [called] the exercises that a widget has called
 * @property {Failure} [hushed] an error in one of them, for which the widget got NaN
 * @property {string} [slowest] of them, if they have made the frame slow
 * @property {{passed: boolean, unfinished: boolean, feedback: string, failure: Failure | null}} [verdict]
 * @property {{html: string, failure: Failure | null}} [outcome] of a cell
 * @property {boolean} [spoiled] whether a reader's code has changed a module that others share
 */

/**
 * The widgets that import packages have a worker of their own, so that the others never wait for it.
 * A student's code is kept apart from the widgets, in one more that starts when it is first needed,
 * unless it needs packages: a phone has no room for those twice.
 * Fires "status" whenever `status` or `progress` changes.
 */
export class Python extends EventTarget {
  /** In the order in which they start. @type {Interpreter[]} */
  #interpreters = [];
  /** By whether it has packages, and whether it is kept apart. @type {Map<string, Interpreter>} */
  #byKind = new Map();
  #say;

  /**
   * @param {PythonSpec} spec
   * @param {import("../shared/words.js").Say} say
   * @param {(url: URL) => Promise<Response>} obtain downloads a widget's file
   */
  constructor(spec, say, obtain) {
    super();
    this.spec = spec;
    this.files = new Files(spec.sources, say, obtain);
    const { packages } = spec;
    this.#say = say;
    if (!packages?.forAll) this.#ofKind(false, false);
    if (packages) this.#ofKind(true, false);
  }

  get status() {
    return this.#worst.status;
  }

  get progress() {
    return this.#worst.progress;
  }

  get reason() {
    return this.status === "failed" ? this.#worst.reason : "";
  }

  /** Whether the status is that of the second worker, while other widgets are already live. */
  get isAboutPackages() {
    return this.#worst !== this.#interpreters[0] && Boolean(this.#worst.spec.packages);
  }

  /** Whether it has needed files that are not in the offline copy. */
  get hasFallenBack() {
    return this.#interpreters.some((interpreter) => interpreter.hasFallenBack);
  }

  /** Starts again, if it has failed to. */
  async recover() {
    await Promise.all(this.#interpreters.map((interpreter) => interpreter.recover()));
  }

  async whenReady() {
    for (const interpreter of this.#interpreters) await interpreter.whenReady();
  }

  /**
   * @param {Parameters<Interpreter["ask"]>[0]} prepare
   * @param {string} [widget] the name of the one that is asking
   */
  ask(prepare, widget = "") {
    return this.interpreterFor(widget).ask(prepare);
  }

  /**
   * @param {string} name of a widget or an exercise, or that of the cells
   * @param {boolean} isStudents whether a student's code is to run
   */
  interpreterFor(name, isStudents = false) {
    const { packages, widgets } = this.spec;
    const needsPackages = (/** @type {string} */ user) =>
      Boolean(packages?.forAll || packages?.users.includes(user));
    const hasPackages = needsPackages(name);
    const isShared = widgets.some((widget) => needsPackages(widget) === hasPackages);
    return this.#ofKind(hasPackages, isStudents && isShared && !hasPackages);
  }

  get #worst() {
    const withStatus = (/** @type {string} */ status) =>
      this.#interpreters.find((interpreter) => interpreter.status === status);
    return withStatus("failed") ?? withStatus("loading") ?? this.#interpreters[0];
  }

  /**
   * @param {boolean} hasPackages
   * @param {boolean} isApart
   */
  #ofKind(hasPackages, isApart) {
    const kind = String([hasPackages, isApart]);
    const known = this.#byKind.get(kind);
    if (known) return known;
    const packages = hasPackages ? this.spec.packages : null;
    const interpreter = new Interpreter({ ...this.spec, packages }, this.#say);
    const [first] = this.#interpreters;
    this.#byKind.set(kind, interpreter);
    this.#interpreters.push(interpreter);
    interpreter.addEventListener("status", () => this.dispatchEvent(new Event("status")));
    // They would share the network, and the others need files of the first.
    if (first) first.whenReady().then(() => interpreter.start());
    else interpreter.start();
    return interpreter;
  }
}
