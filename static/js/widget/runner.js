// Keeps one widget's figure in step with its controls, by asking Python for frames.
import { inputsIn, VIEW } from "./controls/view.js";
import { Credit } from "./credit.js";
import { Room } from "./room.js";

const MOST_PRINTED = 40_001; // characters; as many as kit/running/console.py sends at once
const REST_MS = 350; // after which a rough picture is drawn sharp

/**
 * @typedef {"outdated" | "cued" | "playing" | "paused" | "done" | "failed"} Phase
 *   An outdated figure needs a new run. So does a cued one, which then pauses at its first frame.
 *
 * @typedef {object} Drawn how the latest frame was asked for
 * @property {number} worker which holds its figure, and its stream
 * @property {string} layout
 * @property {"held" | "usual" | "sharp"} manner
 */

/** What each event makes of each phase. It leaves any other as it is. */
const TRANSITIONS = /** @type {const} @satisfies {Record<string, {[P in Phase]?: Phase}>} */ ({
  pause: { outdated: "cued", playing: "paused" },
  play: { cued: "outdated", paused: "playing", done: "outdated", failed: "outdated" },
  streamBegun: { outdated: "playing", cued: "paused", done: "playing" },
  figureBegun: { outdated: "done", cued: "done" },
  ended: { playing: "done", paused: "done" },
  raised: { playing: "failed", paused: "failed", done: "failed" },
});

let runners = 0;

export class Runner {
  /** The least time between a stream's frames. */
  frameMs = 1000 / 30;
  /** Its name in the worker, where one widget may run twice. */
  #id = `run${runners++}`;
  /** @type {Phase} */
  #phase = "outdated";
  /** @type {Drawn | null} */
  #drawn = null;
  /** How it should be drawn: with its axes held, or sharp at rest. @type {Drawn["manner"]} */
  #manner = "usual";
  /** Whether it will soon be on screen. */
  #isNear = false;
  /** The loop that asks for frames, while any is needed. @type {Promise<void> | null} */
  #loop = null;
  #shownAt = 0;
  #credit;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** Unknown until the still frame has been compared. @type {import("../python/python.js").Reply["contradictions"]} */
  #contradictions;

  /**
   * @param {import("./widget.js").Widget} widget
   * @param {import("../python/python.js").Python} python
   */
  constructor(widget, python) {
    this.widget = widget;
    this.python = python;
    this.#credit = new Credit(widget.initial);
    this.room = new Room(widget.view.figure, widget.spec.size, () => this.refit(), widget.signal);
    let inputs = JSON.stringify(inputsIn(widget.state));
    widget.addEventListener("change", () => {
      const before = inputs;
      inputs = JSON.stringify(inputsIn(widget.state));
      // A figure is only drawn again when it is turned, and a stream goes on.
      if (inputs === before && this.#phase !== "failed") this.refit();
      else this.restart();
    });
  }

  /** @param {boolean} near */
  place(near) {
    this.#isNear = near;
    if (near) this.python.files.neededFor(this.widget.spec.data).catch(() => {}); // reported when needed
    if (this.#isWanted) this.room.measure(); // the observer would tell only after the first frame
    this.#work();
  }

  /** @param {boolean} on */
  hold(on) {
    this.#manner = on && !this.widget.spec.streams ? "held" : "usual";
    this.#work();
  }

  refit() {
    if (this.#manner === "sharp") this.#manner = "usual";
    this.#work();
  }

  restart() {
    this.#phase = "outdated";
    this.refit();
  }

  /** @param {boolean} on */
  play(on) {
    this.#pass(on ? "play" : "pause");
    this.refit();
  }

  /** The controls are as a link has set them. */
  noteGiven() {
    this.#credit.give(this.widget.state, this.#readersCode);
  }

  /** @param {keyof typeof TRANSITIONS} event */
  #pass(event) {
    const next = /** @type {{[P in Phase]?: Phase}} */ (TRANSITIONS[event]);
    this.#phase = next[this.#phase] ?? this.#phase;
  }

  get #isEdited() {
    return this.#readersCode !== "";
  }

  /** All of the reader's that it would run: edits to its files, and versions of exercises. */
  get #readersCode() {
    const { spec, attempts } = this.widget;
    const edits = spec.sources.map((path) => [path, spec.workshop?.work.editOf(path) ?? null]);
    const code = { ...Object.fromEntries(edits.filter(([, text]) => text !== null)), ...attempts };
    return Object.keys(code).length ? JSON.stringify(code) : "";
  }

  /** An edited widget may loop for ever, and must not hold up the slide before its own. */
  get #isWanted() {
    const { isVisible, spec } = this.widget;
    return isVisible || (this.#isNear && !spec.streams && !this.#isEdited);
  }

  get #layout() {
    const { room, widget } = this;
    return { size: room.size, narrow: room.isNarrow, only: widget.only, view: widget.state[VIEW] };
  }

  /** What Python should be asked for. */
  get #need() {
    const [phase, drawn, manner] = [this.#phase, this.#drawn, this.#manner];
    if (!this.#isWanted || phase === "failed") return null;
    if (phase === "outdated" || phase === "cued" || !drawn) return "run";
    if (phase === "playing") return "next";
    const isLetGo = drawn.manner === "held" && manner !== "held";
    const isBlunt = manner === "sharp" && drawn.manner !== "sharp";
    return isLetGo || isBlunt || drawn.layout !== JSON.stringify(this.#layout) ? "redraw" : null;
  }

  #work() {
    clearTimeout(this.#restTimer);
    this.#showStream();
    if (this.#need) this.#loop ??= this.#drawAll();
    else if (this.#manner === "usual" && this.#drawn?.manner === "usual") this.#sharpenSoon();
  }

  async #drawAll() {
    while (this.#need) {
      await this.#nextFrame();
      this.#showStream();
    }
    this.#loop = null;
    this.#work();
  }

  #sharpenSoon() {
    const { isVisible, view } = this.widget;
    if (!isVisible || !view.figure.querySelector("[data-rough]")) return;
    this.#restTimer = setTimeout(() => {
      this.#manner = "sharp";
      this.#work();
    }, REST_MS);
  }

  async #nextFrame() {
    const { widget } = this;
    const { spec } = widget;
    let { state } = widget.result;
    let { attempts } = widget;
    let owner = "";
    const lastLayout = this.#drawn?.layout ?? "";
    let asked = /** @type {"run" | "next" | "redraw" | null} */ (null);
    /** @type {import("../python/python.js").Reply | null} */
    let reply;
    try {
      const files = await this.python.files.neededFor(spec.data);
      attempts = widget.attempts;
      owner = this.#readersCode;
      const isStudents = Object.keys(attempts ?? {}).length > 0;
      const interpreter = this.python.interpreterFor(spec.name, isStudents);
      reply = await interpreter.ask(() => {
        if (!this.#need || owner !== this.#readersCode) return null;
        asked = this.#drawn?.worker === interpreter.generation ? this.#need : "run";
        if (asked === "run") this.#pass(spec.streams ? "streamBegun" : "figureBegun");
        state = widget.state;
        const layout = JSON.stringify(this.#layout);
        this.#drawn = { worker: interpreter.generation, layout, manner: this.#manner };
        return {
          request: { ...this.#request(asked), attempts },
          files: { ...files, ...spec.workshop?.editsOf(files), ...widget.attachments },
        };
      }, owner);
      const isAsBuilt = !owner && Object.entries(widget.initial).every(([k, v]) => state[k] === v);
      if (reply?.error && isAsBuilt && interpreter.fallBack()) return this.restart();
    } catch (error) {
      [state, this.#phase] = [widget.state, "failed"];
      reply = { error: { message: /** @type {Error} */ (error).message } };
    }
    if (!reply) return;
    // A stream is paced as it is shown, so that Python works while the last frame has its turn.
    const early = this.#shownAt + this.frameMs - performance.now();
    if (asked === "next" && reply.frame && early > 0 && this.#phase !== "outdated")
      await new Promise((resolve) => setTimeout(resolve, early));
    if (!reply.continues) this.#shownAt = performance.now();
    if (!reply.frame && this.#drawn) this.#drawn.layout = lastLayout; // as at a stream's end
    if (reply.error) this.#pass("raised");
    else if (!reply.frame && !reply.continues) this.#pass("ended");
    const show = () => this.#show(reply, { state, attempts }, owner, asked !== "run");
    if (asked === "redraw") this.room.ignoring(show);
    else show();
  }

  /** @param {"run" | "next" | "redraw" | null} need */
  #request(need) {
    const { spec, initial, state, everyone } = this.widget;
    const { module, name, cells, language, catalogue, goal, readouts } = spec;
    const compares = !this.#contradictions && !this.#isEdited;
    return {
      ...{ type: "draw", id: this.#id, module, name, cells, language, catalogue, goal },
      ...this.#layout,
      still: compares ? { state: inputsIn(initial), readouts } : null,
      state: need === "run" ? { ...inputsIn(state), ...everyone } : null,
      redraw: need === "redraw",
      hold: this.#manner === "held",
      sharp: this.#manner === "sharp",
      paper: spec.size,
      guarded: this.#isEdited,
    };
  }

  /**
   * @param {import("../python/python.js").Reply} reply
   * @param {Pick<import("./widget.js").Result, "state" | "attempts">} asked
   * @param {string} code the reader's, which it ran
   * @param {boolean} isSameRun as the result on show
   */
  #show(reply, asked, code, isSameRun) {
    const { result } = this.widget;
    this.#contradictions ??= reply.contradictions;
    if (!(reply.frame || reply.error || reply.printed || reply.contradictions?.length)) return;
    // A stream's next frame follows from its earlier ones.
    const before = isSameRun ? result : {};
    const { error, called } = reply;
    const { hushed, slowest } = { ...before, ...reply };
    const printed = ((isSameRun && result.printed) || "") + (reply.printed ?? "");
    const frame = reply.frame ?? (error ? undefined : result.frame);
    const isGiven = this.#credit.isGiven(asked.state, code, Boolean(frame?.met));
    this.widget.show({
      ...{ ...asked, frame, error, called, hushed, slowest, isGiven },
      printed: printed.slice(-MOST_PRINTED),
      doubt: this.#contradictions?.[0],
    });
  }

  #showStream() {
    if (!this.widget.spec.streams) return;
    const isOver = this.#phase === "done" || this.#phase === "failed";
    const isOn = this.#isWanted && (this.#phase === "playing" || this.#need === "run");
    const stream = isOver ? "done" : isOn ? "playing" : "paused";
    if (stream !== this.widget.motion.stream) this.widget.showMotion({ stream });
  }
}
