// The lecturer's window: it says where the lecture is, and counts what the students answer.
import { config, say } from "../../lecture/config.js";
import { fragmentAt } from "../../lecture/fit/scroll.js";
import { notify } from "../../lecture/presenter/notice.js";
import { all, one } from "../../shared/dom.js";
import { VIEW } from "../../widget/controls/view.js";
import { headingOf, LASTS_MS, Line, memory, newSeed, sharedControls } from "./line.js";
import { summarise } from "./summary.js";
import { Tally } from "./tally.js";
import { saveTotals } from "./totals.js";
import { clear, show } from "./view.js";

/**
 * @typedef {object} Kept all of it outlasts a reload
 * @property {string} seed
 * @property {number} usedAt
 * @property {boolean} [isOver]
 * @property {Record<string, {at: number, hasLeft: boolean}>} devices
 * @property {Record<string, Record<string, import("./tally.js").Answers>>} answers by lecture
 * @property {Record<string, Record<string, import("./line.js").Poll>>} polls by lecture
 * @property {Record<string, string>} questions
 * @property {import("./line.js").State["figure"]} [figure]
 */

const SAVE_MS = 1000;
const REDRAW_MS = 400; // of a figure that draws everyone's values
const REST_MS = 300; // after the lecturer has moved a control, who must not wait for the hall
const MOST_ROUNDS = 9;
const CHANGES = ["slidechanged", "fragmentshown", "fragmenthidden"];

export class Host {
  invitation = "";
  #showsEveryone = false;
  #stopped = new AbortController();
  #isUnsaved = true;
  #isUnshown = false;
  #busyUntil = 0;
  #savedVotes = "[]";
  #kept;
  #tally;
  #line;

  /**
   * Takes up the last audience again, unless that is over or old.
   * @param {import("../../lecture/address.js").Widgets} widgets
   * @param {(summary?: import("./summary.js").Summary) => void} changed
   */
  constructor(widgets, changed) {
    this.widgets = widgets;
    this.changed = changed;
    memory.pull();
    const last = memory.record("host");
    const fresh = { seed: newSeed(), devices: {}, answers: {}, polls: {}, questions: {} };
    /** @type {Kept} */
    const kept = last && !last.isOver && Date.now() - last.usedAt < LASTS_MS ? last : fresh;
    this.#kept = kept;
    kept.answers[config.name] ??= {};
    kept.polls[config.name] ??= {};
    this.#tally = new Tally(kept.answers[config.name], widgets);
    this.#line = new Line({ seed: kept.seed }, (news) => this.#hear(news));

    const { signal } = this.#stopped;
    const deck = one(document, ".reveal");
    deck.addEventListener("slidechanged", () => this.#hideAnswers(), { signal });
    for (const type of CHANGES) deck.addEventListener(type, () => this.#update(), { signal });
    const moved = () => (this.#busyUntil = Date.now() + REST_MS);
    for (const widget of widgets.values()) widget.addEventListener("change", moved, { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
    const timers = [
      setInterval(() => this.#save(), SAVE_MS),
      setInterval(() => this.#hand(), REDRAW_MS),
    ];
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
    this.#save();
    queueMicrotask(() => this.#update());
  }

  get count() {
    return Object.values(this.#kept.devices).filter(({ hasLeft }) => !hasLeft).length;
  }

  get isConnected() {
    return this.#line.isConnected;
  }

  /** @type {Record<string, (quiz: string) => void>} */
  commands = {
    everyone: () => {
      this.#showsEveryone = !this.#showsEveryone;
      this.#update();
    },
    send: () => {
      const values = this.#here.flatMap((widget) =>
        [...sharedControls(widget), VIEW].map((name) => [
          `${widget.id}.${name}`,
          widget.state[name],
        ]),
      );
      if (!values.length) return notify(say("This slide has no figure to send"));
      this.#kept.figure = { at: Date.now(), query: String(new URLSearchParams(values)) };
      notify(say("The audience has your figure"));
      this.#update();
    },
    again: (quiz) => {
      const hasBegun = (/** @type {string} */ id) => String(this.#pollOf(id)) !== "1,count";
      const form = this.#quizzes.findLast((f) => (quiz ? idOf(f) === quiz : hasBegun(idOf(f))));
      const [round, stage] = this.#pollOf(idOf(form));
      if (stage === "count" || round >= MOST_ROUNDS) return;
      hideAnswer(form);
      this.#polls[idOf(form)] = [round + 1, "count"];
      this.#update();
    },
    totals: () => {
      saveTotals(this.#kept.answers, this.#kept.questions);
      this.#savedVotes = this.#votes;
    },
  };

  get #votes() {
    const devices = Object.values(this.#kept.answers).flatMap(Object.values);
    return JSON.stringify(devices.flatMap(({ votes }) => Object.entries(votes)));
  }

  /** @param {boolean} isOver or else another window goes on with it */
  stop(isOver) {
    if (isOver && this.#votes !== this.#savedVotes) this.commands.totals(""); // or they would be lost
    this.#stopped.abort();
    this.#line.end(isOver ? { ...this.#state, isOver } : undefined);
    if (isOver) memory.write({ host: JSON.stringify({ ...this.#kept, isOver }) });
    for (const widget of this.widgets.values()) widget.gather({});
    clear();
  }

  get #polls() {
    return this.#kept.polls[config.name];
  }

  /** @type {(id: string) => import("./line.js").Poll} */
  #pollOf = (id) => (Object.hasOwn(this.#polls, id) ? this.#polls[id] : [1, "count"]);

  get #quizzes() {
    return all(Reveal.getCurrentSlide(), ".sheet form[data-quiz]");
  }

  get #here() {
    return [...this.widgets.values()].filter((w) => Reveal.getCurrentSlide().contains(w.element));
  }

  /** @returns {import("./line.js").State} */
  get #state() {
    const { h: slide, f: fragment = -1 } = Reveal.getIndices();
    const [{ id }, quiz] = [Reveal.getCurrentSlide(), idOf(this.#quizzes[0])];
    const anchor = id ? `#${CSS.escape(id)}` : quiz && `[data-quiz="${CSS.escape(quiz)}"]`;
    return {
      lecture: config.name,
      folders: config.folders,
      heading: headingOf(Reveal.getCurrentSlide()),
      slide,
      anchor,
      fragment,
      polls: this.#polls,
      figure: this.#kept.figure,
    };
  }

  /** The bars take a press of their own, before the one that shows the answer. @param {number} direction */
  takesStep(direction) {
    const form = fragmentAt(Reveal.getCurrentSlide(), 1)?.closest(".disclose")?.closest("form");
    const [round, stage] = this.#pollOf(idOf(form));
    if (!form || stage !== (direction > 0 ? "count" : "bars")) return false;
    this.#polls[idOf(form)] = [round, direction > 0 ? "bars" : "count"];
    this.#update();
    return true;
  }

  /** A slide that is entered from its end has every fragment shown, even before its vote. */
  #hideAnswers() {
    hideAnswer(this.#quizzes.find((form) => this.#pollOf(idOf(form))[1] !== "answer"));
  }

  /** @param {import("./line.js").News} news */
  #hear({ invitation, reports = [] }) {
    this.invitation = invitation ?? this.invitation;
    const { devices } = this.#kept;
    for (const report of reports.filter(({ device, at }) => at > (devices[device]?.at ?? 0))) {
      const { device, at, lecture, hasLeft } = report;
      devices[device] = { at, hasLeft: hasLeft === true };
      if (lecture === config.name) this.#tally.take(device, report, (id) => this.#pollOf(id)[0]);
      if (hasLeft === true && this.#tally.answers[device])
        this.#tally.answers[device].controls = {};
    }
    this.#isUnsaved = this.#isUnshown = true;
    if (Date.now() > this.#busyUntil) this.#update();
  }

  #update() {
    if (!Reveal.isReady() || this.#stopped.signal.aborted) return;
    for (const form of this.#quizzes) {
      const [id, isShown] = [idOf(form), form.querySelector(".disclose.visible")];
      const [round, stage] = this.#pollOf(id);
      if (isShown || stage === "answer") this.#polls[id] = [round, isShown ? "answer" : "bars"];
      this.#kept.questions[id] ??= wordsOf(one(form, ".asked"));
    }
    [this.#isUnsaved, this.#isUnshown] = [true, false];
    this.#line.say(this.#state);
    const slide = Reveal.getCurrentSlide();
    const numbers = summarise(slide, this.#tally, this.#pollOf, this.count);
    const summary = { ...numbers, showsEveryone: this.#showsEveryone };
    show(slide, summary);
    this.changed(summary);
  }

  /** To the widgets on show that take `pz.Everyone`. */
  #hand() {
    if (Date.now() < this.#busyUntil) return;
    if (this.#isUnshown) this.#update();
    for (const widget of Reveal.isReady() ? this.#here : []) {
      const wanted = sharedControls(widget).filter((name) => widget.spec.controls[name].isGathered);
      const values = wanted.map((name) => [name, this.#tally.values(widget.id, name)]);
      widget.gather(Object.fromEntries(values.filter(([, own]) => own.length)));
    }
  }

  #save() {
    if (this.#isUnsaved)
      memory.write({ host: JSON.stringify({ ...this.#kept, usedAt: Date.now() }) });
    this.#isUnsaved = false;
  }
}

/** @param {HTMLElement | null | undefined} form */
const idOf = (form) => form?.dataset.quiz ?? "";

/** @param {HTMLElement | undefined} form */
function hideAnswer(form) {
  const [shown] = form ? all(form, ".disclose.visible") : [];
  if (shown) Reveal.navigateFragment(Number(shown.dataset.fragmentIndex) - 1);
}

/** With each formula as it was typed. @param {HTMLElement} element */
function wordsOf(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  for (const formula of all(copy, ".katex")) {
    formula.replaceWith(formula.querySelector("annotation")?.textContent ?? "");
  }
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}
