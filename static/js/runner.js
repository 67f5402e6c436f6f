// Keeps one widget's figure in step with its controls, by asking Python for frames.
import { config } from "./config.js";
import { isPhone, one } from "./dom.js";
import { isEdited, withEdits } from "./editor/edits.js";

const FRAME_MS = 1000 / 30; // the most often that a stream is drawn
const MOST_PRINTED = 40_001; // characters; as many as kit/console.py sends at once

export class Runner {
  /** Whether its slide is on screen. A stream runs only then. */
  #visible = false;
  /** Whether it should have a live frame, on screen or not. */
  #wanted = false;
  #outdated = true;
  #paused = false;
  #working = false;
  #holding = false;
  #drawnHeld = false;
  #relaidOut = false;
  #unfinished = false;
  /** The worker that holds its latest figure, and its stream; 0 if none does. */
  #drawnIn = 0;
  /** Unknown until the still frame has been compared. @type {import("./python.js").Reply["contradictions"]} */
  #contradictions;

  /**
   * @param {import("./widget.js").Widget} widget
   * @param {import("./python.js").Python} python
   * @param {import("./files.js").Files} files
   */
  constructor(widget, python, files) {
    this.widget = widget;
    this.python = python;
    this.files = files;
    const { element } = widget;
    widget.addEventListener("change", () => this.restart());
    document.addEventListener("layoutchange", () => {
      this.#relaidOut = true;
      this.#work();
    });
    one(element, "[data-action=retry]").addEventListener("click", () => this.restart());
    element.querySelector("[data-action=play]")?.addEventListener("click", () => this.toggle());
    element.querySelector("[data-action=restart]")?.addEventListener("click", () => this.restart());

    // Automatic axes hold still while a finger is down, and fit the data again when it lifts.
    element.addEventListener("pointerdown", () => {
      this.#holding = !widget.spec.streams;
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#holding = false;
        this.#work();
      });
    }
  }

  /**
   * @param {boolean} visible its slide is on screen
   * @param {boolean} near its slide comes next, or the text on screen quotes it
   */
  place(visible, near) {
    this.#visible = visible;
    // An edited widget may loop for ever, and must not hold up the slide before its own.
    this.#wanted = visible || (near && !this.widget.spec.streams && !isEdited(this.widget));
    if (near) this.files.neededBy(this.widget).catch(() => {}); // reported if still so when needed
    this.#work();
  }

  restart() {
    this.#outdated = true;
    this.#paused = false;
    this.#work();
  }

  toggle() {
    if (!this.#unfinished) return this.restart();
    this.#paused = !this.#paused;
    this.#work();
  }

  get #playing() {
    return this.#unfinished && this.#visible && !this.#paused;
  }

  /** Whether the same figure should be drawn again: in another layout, or with its axes let go. */
  get #needsRedraw() {
    return this.#drawnIn > 0 && (this.#relaidOut || (this.#drawnHeld && !this.#holding));
  }

  get #needsFrame() {
    return this.#playing || (this.#wanted && (this.#outdated || this.#needsRedraw));
  }

  async #work() {
    this.#showStream();
    if (this.#working) return;
    this.#working = true;
    while (this.#needsFrame) {
      const pace = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      await this.#nextFrame();
      this.#showStream();
      if (this.#playing && !this.#outdated) await pace;
    }
    this.#working = false;
  }

  async #nextFrame() {
    const { id, spec } = this.widget;
    let { state, printed = "" } = this.widget.result;
    /** @type {import("./python.js").Reply | null} */
    let reply;
    try {
      const files = await this.files.neededBy(this.widget);
      reply = await this.python.ask(() => {
        if (!this.#needsFrame) return null;
        const resumes = !this.#outdated && this.#drawnIn === this.python.generation;
        const redraw = resumes && !this.#playing;
        if (!resumes) {
          state = this.widget.state;
          printed = "";
          this.#unfinished = spec.streams;
        }
        this.#outdated = this.#relaidOut = false;
        this.#drawnHeld = this.#holding;
        this.#drawnIn = this.python.generation;
        const { module, name, catalogue } = spec;
        const look = { language: config.language, catalogue, size: isPhone() ? null : spec.size };
        const compares = !this.#contradictions && !isEdited(this.widget);
        const request = {
          type: "draw",
          goal: spec.goal,
          still: compares ? { state: this.widget.initial, readouts: spec.readouts } : null,
          id,
          module,
          name,
          state: resumes ? null : state,
          redraw,
          hold: this.#holding,
        };
        return {
          request: { ...request, ...look },
          files: { ...withEdits(files), ...this.widget.attachments },
        };
      });
    } catch (error) {
      state = this.widget.state;
      this.#outdated = false;
      reply = { error: { message: /** @type {Error} */ (error).message } };
    }
    if (!reply) return;
    if (!reply.frame) this.#unfinished = false;
    if (reply.error) this.#drawnIn = 0;
    this.#contradictions ??= reply.contradictions;
    if (reply.frame || reply.error || reply.printed || reply.contradictions?.length) {
      printed = (printed + (reply.printed ?? "")).slice(-MOST_PRINTED);
      const { error } = reply;
      const frame = reply.frame ?? (error ? undefined : this.widget.result.frame);
      this.widget.show({ state, frame, error, printed, doubt: this.#contradictions?.[0] });
    }
  }

  #showStream() {
    const { element, spec } = this.widget;
    if (!spec.streams) return;
    const unfinished = this.#unfinished || this.#outdated;
    const stream = this.#needsFrame ? "playing" : unfinished ? "paused" : "done";
    if (element.dataset.stream === stream) return;
    element.dataset.stream = stream;
    one(element, "[data-action=play]").ariaPressed = String(stream === "playing");
  }
}
