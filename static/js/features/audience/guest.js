// A student's window: it follows the lecturer, and reports the student's votes and controls.
import { applyQuery } from "../../lecture/address.js";
import { config, root } from "../../lecture/config.js";
import { doneKey } from "../../lecture/refiling.js";
import { all, one } from "../../shared/dom.js";
import { headingOf, LASTS_MS, Line, memory, newSeed, sharedControls } from "./line.js";

/**
 * @typedef {object} Kept all of it outlasts a reload, and is shared by a device's tabs
 * @property {string} invitation
 * @property {string} seed
 * @property {number} usedAt
 * @property {boolean} isAway whether the student has wandered off
 * @property {boolean} [hasLeft]
 * @property {number} figureAt of the latest figure that was taken
 * @property {Record<string, import("./line.js").Report["votes"]>} votes by lecture
 * @property {Record<string, string[]>} typed the same votes, as the quiz's inputs had them
 * @property {import("./line.js").State} [state]
 */

const REPORT_MS = 250;
// After this long with no lecturer, the quizzes mark themselves again.
const SILENCE_MS = 120_000;

export class Guest {
  #stopped = new AbortController();
  #isTurning = false;
  #silentMs = 0; // counted by the timer, which a locked phone stops
  #line;

  /** Whether this device is in an audience. */
  static get hasJoined() {
    const kept = memory.record("guest");
    return Boolean(kept && !kept.hasLeft && Date.now() - kept.usedAt < LASTS_MS);
  }

  /**
   * @param {string} invitation from a link; with none, the one that is kept
   * @param {typeof pizarra} lecture
   * @param {() => void} changed
   */
  constructor(invitation, { widgets, tasks, store }, changed) {
    this.tasks = tasks;
    this.widgets = widgets;
    this.store = store;
    this.changed = changed;
    memory.pull();
    const last = memory.record("guest");
    const fresh = { invitation, seed: last?.seed ?? newSeed(), figureAt: 0, votes: {}, typed: {} };
    const kept = invitation && invitation !== last?.invitation ? fresh : last;
    const isElsewhere = Boolean(kept.state && kept.state.lecture !== config.name);
    this.#keep({ ...kept, hasLeft: false, isAway: !invitation && (kept.isAway || isElsewhere) });
    this.#line = new Line({ seed: kept.seed, invitation: kept.invitation }, ({ state }) => {
      if (state) this.#hear(state);
      this.changed();
    });

    const { signal } = this.#stopped;
    const followOtherTabs = () => {
      memory.pull();
      if (!this.kept?.hasLeft) return;
      this.stop(false);
      this.changed();
    };
    addEventListener("storage", followOtherTabs, { signal });
    one(document, ".reveal").addEventListener("slidechanged", () => this.#noteWhere(), { signal });
    const timer = setInterval(() => {
      this.#silentMs += REPORT_MS;
      this.#report();
      this.#showPolls(); // after a silence, or once the quizzes' script has come
    }, REPORT_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    this.#showPolls();
  }

  /** @returns {Kept} */
  get kept() {
    return memory.record("guest");
  }

  get isConnected() {
    return this.#line.isConnected && Boolean(this.kept.state) && this.#silentMs < SILENCE_MS;
  }

  get isStopped() {
    return this.#stopped.signal.aborted;
  }

  /** @type {Record<string, (quiz: string) => void>} */
  commands = {
    follow: () => {
      this.#keep({ isAway: false });
      this.#follow();
      this.changed();
    },
  };

  /** @param {boolean} tells the lecturer, and stays away after a reload */
  stop(tells) {
    this.#stopped.abort();
    this.#line.end(tells ? { ...this.#own, hasLeft: true } : undefined);
    this.#keep({ hasLeft: true });
    this.#showPolls();
  }

  /** @param {Partial<Kept>} changes */
  #keep(changes) {
    memory.write({ guest: JSON.stringify({ ...this.kept, ...changes, usedAt: Date.now() }) });
  }

  /** @param {import("./line.js").State} state */
  #hear(state) {
    if (Number(state.at) < Number(this.kept.state?.at)) return;
    const before = this.kept.state;
    this.#silentMs = 0;
    this.#keep({ state });
    if (state.isOver) return this.stop(false);
    // Being pulled away in the middle of a line of code would be worse than being behind.
    const hasMoved = before?.slide !== state.slide || before.lecture !== state.lecture;
    if (hasMoved && document.activeElement?.closest(".cm-editor")) this.#keep({ isAway: true });
    const isNews = hasMoved || before.fragment !== state.fragment || !this.#isThere;
    if (isNews && !this.kept.isAway) this.#follow();
    if (state.figure && state.figure.at > this.kept.figureAt && state.lecture === config.name) {
      this.#keep({ figureAt: state.figure.at });
      applyQuery(this.widgets, state.figure.query);
    }
    this.#showPolls();
    this.#report();
  }

  /** The lecturer's slide, in this version of this lecture. */
  get #theirs() {
    const { state } = this.kept;
    if (state?.lecture !== config.name) return undefined;
    const anchored = state.anchor ? document.querySelector(state.anchor) : null;
    const slides = Reveal.getSlides();
    const alike = slides.filter((slide) => state.heading && headingOf(slide) === state.heading);
    return (
      slides.find((slide) => slide.contains(anchored)) ??
      (alike.length === 1 ? alike[0] : undefined) ??
      slides[Math.min(state.slide, slides.length - 1)]
    );
  }

  get #isThere() {
    return this.#theirs === Reveal.getCurrentSlide();
  }

  #follow() {
    const [{ state }, slide] = [this.kept, this.#theirs];
    if (!state || !Reveal.isReady()) return;
    const own = state.folders[config.language] ?? Object.values(state.folders)[0];
    const folder = own.split("/").map(encodeURIComponent).join("/");
    const page = new URL(`./${folder}/`, root);
    // It may be a draft, or not be published yet.
    if (!slide) return this.#goTo(page);
    this.#isTurning = true;
    Reveal.slide(Reveal.getSlides().indexOf(slide), 0, state.fragment);
    this.#isTurning = false;
  }

  /** @param {URL} page */
  async #goTo(page) {
    const answer = await fetch(page).catch(() => {});
    if (answer?.ok && !location.href.startsWith(page.href)) location.assign(page);
  }

  #noteWhere() {
    if (!this.#isTurning && this.kept.state) this.#keep({ isAway: !this.#isThere });
    this.changed();
  }

  /** @param {string} quiz */
  #pollOf(quiz) {
    const { state } = this.kept;
    const isOn = !this.isStopped && this.#silentMs < SILENCE_MS;
    const [round, stage] = (state?.lecture === config.name && state.polls[quiz]) || [1, "count"];
    return { key: `${round} ${quiz}`, stage: isOn ? stage : "answer" };
  }

  #showPolls() {
    const { typed: every } = this.kept;
    for (const quiz of [...this.tasks.values()].filter(({ kind }) => kind === "quiz")) {
      const { key, stage } = this.#pollOf(quiz.id);
      const typed = every[key] ?? [];
      // Once the bars are up, a vote can be cast but not changed.
      const vote = { key, typed, isClosed: stage === "bars" && typed.length > 0 };
      quiz.set({ vote: stage === "answer" ? null : vote });
      quiz.addEventListener("deed", this.#vote, { signal: this.#stopped.signal });
    }
  }

  /** @param {Event} event */
  #vote = ({ target }) => {
    const { state, verdict, deed } = /** @type {import("../quiz/quiz.js").Quiz} */ (target);
    if (!state.vote || (verdict.state === "todo" && deed.request !== "clear")) return;
    const [{ key }, typed, value] = [state.vote, state.given, verdict.number ?? state.given];
    const { votes, typed: others } = this.kept;
    const own = { ...votes[config.name], [key]: value };
    this.#keep({ votes: { ...votes, [config.name]: own }, typed: { ...others, [key]: typed } });
    this.#showPolls();
    this.#report();
  };

  /** Of the lecturer's slide. @returns {import("./line.js").Report} */
  get #own() {
    const [slide, lecture] = [this.#theirs ?? document.head, config.name];
    const widgets = [...this.widgets.values()].filter(({ element }) => slide.contains(element));
    const controls = widgets.flatMap((widget) =>
      sharedControls(widget).map((name) => [`${widget.id}.${name}`, widget.state[name]]),
    );
    const done = all(slide, "[data-goal], [data-exercise]").flatMap(({ dataset }) => {
      const [kind, id = ""] = dataset.goal
        ? ["challenge", dataset.goal]
        : ["exercise", dataset.exercise];
      return this.store.get(doneKey({ kind, lecture, id })) ? [`${kind} ${id}`] : [];
    });
    return {
      lecture,
      votes: this.kept.votes[lecture] ?? {},
      controls: Object.fromEntries(controls),
      done,
    };
  }

  #report() {
    // A tab that nobody is looking at would report its own idle controls as the student's.
    if (!this.isStopped) this.#line.say(document.hidden ? undefined : this.#own);
  }
}
