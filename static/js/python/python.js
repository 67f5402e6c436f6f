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
 *
 * @typedef {{message: string, file?: string, line?: number}} Failure
 * @typedef {[readout: string, built: string, live: string]} Contradiction
 *
 * @typedef {object} Reply as made by kit/session.py
 * @property {Frame | null} [frame] null ends a stream
 * @property {Failure} [error]
 * @property {string} [printed]
 * @property {Contradiction[]} [contradictions] of the still frame, once it has been compared
 */

/**
 * The widgets that import packages have a worker of their own, so that the others never wait for it.
 * Fires "status" whenever `status` or `progress` changes.
 */
export class Python extends EventTarget {
  /** In the order in which they start. @type {Interpreter[]} */
  #interpreters = [];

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
    if (!packages?.forAll) this.#add(new Interpreter({ ...spec, packages: null }, say));
    if (packages) this.#add(new Interpreter(spec, say));
    this.#startNext();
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
    return this.#worst !== this.#interpreters[0];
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
  ask(prepare, widget) {
    return this.#interpreterOf(widget).ask(prepare);
  }

  /**
   * Counts a widget's workers; a stream cannot outlive the one that it started in.
   * @param {string} widget
   */
  generationOf(widget) {
    return this.#interpreterOf(widget).generation;
  }

  #interpreterOf(widget = "") {
    const [first, last = first] = this.#interpreters;
    return this.spec.packages?.users.includes(widget) ? last : first;
  }

  get #worst() {
    const withStatus = (/** @type {string} */ status) =>
      this.#interpreters.find((interpreter) => interpreter.status === status);
    return withStatus("failed") ?? withStatus("loading") ?? this.#interpreters[0];
  }

  /** @param {Interpreter} interpreter */
  #add(interpreter) {
    this.#interpreters.push(interpreter);
    interpreter.addEventListener("status", () => {
      if (interpreter.status === "ready") this.#startNext();
      this.dispatchEvent(new Event("status"));
    });
  }

  /** One at a time: they would share the network, and the second needs files of the first. */
  #startNext() {
    this.#interpreters.find(({ generation }) => generation === 0)?.start();
  }
}
