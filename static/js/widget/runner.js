// Keeps one widget's figure in step with its controls, by asking Python for frames.
import { Room } from "./room.js";

const MOST_PRINTED = 40_001; // characters; as many as kit/console.py sends at once

let runners = 0;

export class Runner {
  /** The least time between a stream's frames. */
  frameMs = 1000 / 30;
  /** Its name in the worker, where one widget may run twice. */
  #id = `run${runners++}`;
  /** Whether it should have a live frame, on screen or not. */
  #wanted = false;
  #outdated = true;
  #paused = false;
  #working = false;
  #holding = false;
  #drawnHeld = false;
  #resized = false;
  #unfinished = false;
  #shownAt = 0;
  /** The worker that holds its latest figure, and its stream; 0 if none does. */
  #drawnIn = 0;
  /** Unknown until the still frame has been compared. @type {import("../python/python.js").Reply["contradictions"]} */
  #contradictions;

  /**
   * @param {import("./widget.js").Widget} widget
   * @param {import("../python/python.js").Python} python
   */
  constructor(widget, python) {
    this.widget = widget;
    this.python = python;
    this.room = new Room(widget.view.figure, widget.spec.size, () => this.refit(), widget.signal);
    widget.addEventListener("change", () => this.restart());
  }

  /** @param {boolean} near */
  place(near) {
    const { isVisible, spec } = this.widget;
    // An edited widget may loop for ever, and must not hold up the slide before its own.
    this.#wanted = isVisible || (near && !spec.streams && !this.#isEdited);
    if (near) this.python.files.neededFor(spec.data).catch(() => {}); // reported when needed
    if (this.#wanted) this.room.measure(); // the observer would tell only after the first frame
    this.#work();
  }

  /** @param {boolean} on */
  hold(on) {
    this.#holding = on && !this.widget.spec.streams;
    this.#work();
  }

  refit() {
    this.#resized = true;
    this.#work();
  }

  restart() {
    this.#outdated = true;
    this.#paused = false;
    this.#work();
  }

  /** @param {boolean} on */
  play(on) {
    if (on && !this.#unfinished) return this.restart();
    this.#paused = !on;
    this.#work();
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

  get #playing() {
    return this.#unfinished && this.widget.isVisible && !this.#paused;
  }

  /** Whether the same figure should be drawn again: at another size, or with its axes let go. */
  get #needsRedraw() {
    return this.#drawnIn > 0 && (this.#resized || (this.#drawnHeld && !this.#holding));
  }

  get #needsFrame() {
    return this.#playing || (this.#wanted && (this.#outdated || this.#needsRedraw));
  }

  async #work() {
    this.#showStream();
    if (this.#working) return;
    this.#working = true;
    while (this.#needsFrame) {
      await this.#nextFrame();
      this.#showStream();
    }
    this.#working = false;
  }

  async #nextFrame() {
    const { spec } = this.widget;
    let { state, printed = "" } = this.widget.result;
    /** @type {import("../python/python.js").Reply | null} */
    let reply;
    let { attempts } = this.widget;
    let refits = false;
    let advances = false;
    let isSameRun = false;
    try {
      const files = await this.python.files.neededFor(spec.data);
      attempts = this.widget.attempts;
      const owner = this.#readersCode;
      const interpreter = this.python.interpreterFor(
        spec.name,
        Object.keys(attempts ?? {}).length > 0,
      );
      reply = await interpreter.ask(() => {
        if (!this.#needsFrame || owner !== this.#readersCode) return null;
        const resumes = !this.#outdated && this.#drawnIn === interpreter.generation;
        const redraw = resumes && !this.#playing;
        isSameRun = resumes;
        advances = resumes && !redraw;
        refits = redraw && this.#resized;
        if (!resumes) {
          state = this.widget.state;
          printed = "";
          this.#unfinished = spec.streams;
        }
        this.#outdated = this.#resized = false;
        this.#drawnHeld = this.#holding;
        this.#drawnIn = interpreter.generation;
        const { module, name, cells, language, catalogue } = spec;
        const compares = !this.#contradictions && !this.#isEdited;
        const request = {
          type: "draw",
          goal: spec.goal,
          still: compares ? { state: this.widget.initial, readouts: spec.readouts } : null,
          id: this.#id,
          module,
          name,
          cells,
          state: resumes ? null : { ...state, ...this.widget.everyone },
          redraw,
          hold: this.#holding,
          attempts,
          guarded: this.#isEdited,
        };
        return {
          request: {
            ...request,
            language,
            catalogue,
            size: this.room.size,
            narrow: this.room.isNarrow,
            only: this.widget.only,
          },
          files: { ...files, ...spec.workshop?.editsOf(files), ...this.widget.attachments },
        };
      }, owner);
      const isAsBuilt =
        !owner && Object.entries(this.widget.initial).every(([k, v]) => state[k] === v);
      if (reply?.error && isAsBuilt && interpreter.fallBack()) return this.restart();
    } catch (error) {
      state = this.widget.state;
      this.#outdated = false;
      reply = { error: { message: /** @type {Error} */ (error).message } };
    }
    if (!reply) return;
    // A stream is paced as it is shown, so that Python works while the last frame has its turn.
    const early = this.#shownAt + this.frameMs - performance.now();
    if (advances && reply.frame && early > 0 && !this.#outdated)
      await new Promise((resolve) => setTimeout(resolve, early));
    if (!reply.continues) this.#shownAt = performance.now();
    if (!reply.frame && !reply.continues) this.#unfinished = false;
    if (reply.error) this.#drawnIn = 0;
    this.#contradictions ??= reply.contradictions;
    if (reply.frame || reply.error || reply.printed || reply.contradictions?.length) {
      printed = (printed + (reply.printed ?? "")).slice(-MOST_PRINTED);
      const { error, called } = reply;
      // A stream's next frame follows from its earlier ones.
      const { hushed, slowest } = { ...(isSameRun ? this.widget.result : {}), ...reply };
      const frame = reply.frame ?? (error ? undefined : this.widget.result.frame);
      const doubt = this.#contradictions?.[0];
      const show = () =>
        this.widget.show({
          state,
          frame,
          error,
          printed,
          doubt,
          called,
          attempts,
          hushed,
          slowest,
        });
      if (refits) this.room.ignoring(show);
      else show();
    }
  }

  #showStream() {
    if (!this.widget.spec.streams) return;
    const unfinished = this.#unfinished || this.#outdated;
    const stream = this.#needsFrame ? "playing" : unfinished ? "paused" : "done";
    if (stream !== this.widget.motion.stream) this.widget.showMotion({ stream });
  }
}
