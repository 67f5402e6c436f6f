// One worker: starts it, asks it one thing at a time, and replaces it if it hangs.
import { download } from "./worker/downloads.js";

/**
 * @typedef {import("./python.js").Reply} Reply
 * @typedef {import("./files.js").Contents} Contents
 */

// A static host cannot send the headers that interrupting Python needs, so the worker is ended.
const PATIENCE_SECONDS = 10;
const SILENT_START_SECONDS = 150; // the worker itself gives up sooner, if it can
const SLOWER_WITH_PACKAGES = 6; // they are compiled as they are imported, some parts on first use
const SECONDS_PER_MEGABYTE = 2; // more, for a widget that has a reader's file to get through

/** Fires "status" whenever `status` or `progress` changes. */
export class Interpreter extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  status = "loading";
  progress = 0;
  reason = "";
  /** Counts workers; a stream cannot outlive the one that it started in. */
  generation = 0;
  /** Whether the quick start has failed, and the plain one has been taken in its place. */
  hasFallenBack = false;

  /** @type {Worker | undefined} */
  #worker;
  /** @type {Contents} */
  #written = {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {((reply: Reply) => void) | undefined} */
  #answer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;
  /** The reader's code that has changed a module in this worker. @type {string | undefined} */
  #spoiledBy;
  /** The student's version of an exercise that is running, if any is. */
  #piece = "";
  /** Why a package's file could not be read, during the latest request. */
  #missing = "";
  #patience = PATIENCE_SECONDS;
  #slowness;
  #say;

  /**
   * @param {import("./python.js").PythonSpec} spec
   * @param {import("../shared/words.js").Say} say
   */
  constructor(spec, say) {
    super();
    this.spec = spec;
    this.#slowness = spec.packages ? SLOWER_WITH_PACKAGES : 1;
    this.#say = say;
  }

  /** Starts again, if it has failed to. */
  async recover() {
    if (this.status !== "failed") return;
    // The worker gets past a bad answer in the browser's own cache, except for its own script.
    if (!this.reason.startsWith("Could not load")) {
      const script = new URL(this.spec.worker, location.href);
      await download(script, (response) => response.blob(), { cache: "reload" }).catch(() => {});
    }
    if (this.status === "failed") this.start();
  }

  start() {
    this.#endWorker();
    this.#written = {};
    this.#spoiledBy = undefined;
    this.generation += 1;
    this.#report("loading", 0);
    try {
      const served = Boolean(navigator.serviceWorker?.controller);
      const page = { address: location.href, served, ios: isIos() };
      // A first message would wait until this thread had finished setting the page up.
      const name = JSON.stringify([this.spec, page]);
      this.#worker = new Worker(this.spec.worker, { type: "module", name });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = ({ message }) => (message ? this.#crashed(message) : this.#refused());
    } catch (error) {
      this.#crashed(String(error));
    }
  }

  /** For when what ran in the build fails here. Returns whether there is a plain start left to try. */
  fallBack() {
    const { packages } = this.spec;
    if (!packages?.index || this.hasFallenBack || this.#missing) return false;
    this.spec = { ...this.spec, packages: { ...packages, index: "" } };
    this.hasFallenBack = true;
    this.start();
    return true;
  }

  async whenReady() {
    while (this.status !== "ready") {
      await new Promise((resolve) => this.addEventListener("status", resolve, { once: true }));
    }
  }

  /**
   * Waits for its turn and for Python, and only then calls `prepare`, so that the latest value wins.
   * @param {() => {request: object, files: Contents} | null} prepare null if no longer needed
   * @param {string} [owner] the reader's code that is to run; if it spoils Python, other code gets a new one
   * @param {AbortSignal} [signal] ends the worker, if it is working on this
   * @returns {Promise<Reply | null>}
   */
  ask(prepare, owner = "", signal = undefined) {
    const turn = this.#queue.then(async () => {
      if (this.#spoiledBy !== undefined && this.#spoiledBy !== owner) this.start();
      await this.whenReady();
      const question = prepare();
      if (!question) return null;
      const stop = () => this.#restart("");
      signal?.addEventListener("abort", stop);
      const reply = await this.#send(question.request, question.files);
      signal?.removeEventListener("abort", stop);
      if (reply.spoiled) this.#spoiledBy = owner;
      return reply;
    });
    this.#queue = turn;
    return turn;
  }

  /**
   * @param {{seconds?: number}} request which may ask for more patience
   * @param {Contents} needed
   * @returns {Promise<Reply>}
   */
  #send(request, needed) {
    const fresh = Object.entries(needed).filter(([path, data]) => this.#written[path] !== data);
    const replaces = fresh.some(([path]) => path.endsWith(".py") && path in this.#written);
    Object.assign(this.#written, needed);
    this.#worker?.postMessage({ request: JSON.stringify(request), files: fresh, replaces });
    const uploads = Object.keys(needed).filter((path) => path.startsWith("_uploads/"));
    const megabytes = uploads.reduce((sum, path) => sum + needed[path].length / 1e6, 0);
    const usual = Math.max(PATIENCE_SECONDS, request.seconds ?? 0) * this.#slowness;
    this.#patience = Math.round(usual + SECONDS_PER_MEGABYTE * megabytes);
    this.#piece = this.#missing = "";
    this.#watch();
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }

  /** @param {import("./worker/worker.js").Message} message */
  #receive(message) {
    if (typeof message === "string") this.#piece = message;
    else if ("progress" in message) this.#report("loading", message.progress);
    else if ("ready" in message) this.#report("ready", 1);
    else if ("fallback" in message) this.hasFallenBack = true;
    else if ("missing" in message) this.#missing = message.missing;
    else if ("fatal" in message) this.#crashed(message.fatal);
    else if ("reply" in message) this.#settle(JSON.parse(message.reply));
    // A slow download of a module is not an endless loop.
    else if (message.downloading) clearTimeout(this.#watchdog);
    else if (this.#answer) this.#watch();
  }

  #endWorker() {
    // A worker may cry out as it ends, and that must not be blamed on its successor.
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
  }

  #watch() {
    const giveUp = () => {
      const english = this.#piece
        ? "Stopped after {seconds} seconds: it is too slow for this figure, or never ends."
        : "Stopped after {seconds} seconds without an answer. Is there an endless loop?";
      this.#restart(this.#say(english, { seconds: this.#patience }));
    };
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(giveUp, this.#patience * 1000);
  }

  /** A browser does not tell why it would not run the worker's script, so the host is asked. */
  async #refused() {
    const { generation } = this;
    const script = new URL(this.spec.worker, location.href);
    const file = await download(script, (response) => response.blob()).catch(() => {});
    const [type] = /^(text\/plain|application\/octet-stream)/.exec(file?.type ?? "") ?? [];
    const english = "The host serves .js files as {type}. It must serve them as text/javascript.";
    if (generation !== this.generation) return;
    this.#crashed(type ? this.#say(english, { type }) : "worker.js");
  }

  /** @param {string} reason */
  #crashed(reason) {
    if (this.status === "ready") {
      return this.#restart(
        this.#say("Python crashed and has been restarted: {reason}", { reason }),
      );
    }
    this.#endWorker();
    this.reason = reason;
    this.#report("failed", 0);
  }

  /** @param {string} message for the widget that was running */
  #restart(message) {
    this.start();
    this.#settle({ error: { message, file: this.#piece } });
  }

  /** @param {Reply} reply */
  #settle(reply) {
    clearTimeout(this.#watchdog);
    const isMissing = reply.error && this.#missing;
    this.#answer?.(isMissing ? { error: { message: this.#missing } } : reply);
    this.#answer = undefined;
  }

  /**
   * @param {Interpreter["status"]} status
   * @param {number} progress
   */
  #report(status, progress) {
    this.status = status;
    this.progress = progress;
    // A worker that hangs as it starts cannot run its own timers.
    const giveUp = () => this.#crashed(this.#say("It stopped answering"));
    clearTimeout(this.#silence);
    const seconds = SILENT_START_SECONDS * this.#slowness;
    if (status === "loading") this.#silence = setTimeout(giveUp, seconds * 1000);
    this.dispatchEvent(new Event("status"));
  }
}

/** An iPad calls itself a Mac. Only its touch screen tells, and a worker cannot ask about that. */
function isIos() {
  const device = `${navigator.userAgent} ${navigator.platform}`;
  return (
    /iPhone|iPad|iPod/.test(device) || (device.includes("Mac") && navigator.maxTouchPoints > 0)
  );
}
