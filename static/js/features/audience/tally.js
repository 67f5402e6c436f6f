// What the students have said of one lecture. Nothing is taken but what the page itself offers.
import { all } from "../../shared/dom.js";
import { sharedControls } from "./line.js";

/**
 * @typedef {Pick<import("./line.js").Report, "votes" | "controls" | "done">} Answers
 * @typedef {{label: string, count: number, before: number, values: number[]}} Bar
 */

const MOST_BARS = 10;

export class Tally {
  /**
   * @param {Record<string, Answers>} answers by device
   * @param {import("../../lecture/address.js").Widgets} widgets
   */
  constructor(answers, widgets) {
    this.answers = answers;
    this.widgets = widgets;
    const letters = (/** @type {HTMLElement} */ form) =>
      all(form, "label[data-letter]").map(({ dataset }) => dataset.letter);
    /** @type {Map<string, {letters: unknown[], most: number}>} */
    this.quizzes = new Map(
      all(document, ".sheet form[data-quiz]").map((form) => [
        form.dataset.quiz ?? "",
        { letters: letters(form), most: form.querySelector("[type=radio]") ? 1 : Infinity },
      ]),
    );
    this.tasks = [
      ...all(document, "[data-goal]").map(({ dataset }) => `challenge ${dataset.goal}`),
      ...all(document, "[data-exercise]").map(({ dataset }) => `exercise ${dataset.exercise}`),
    ];
  }

  /**
   * @param {string} device
   * @param {any} report which may hold anything
   * @param {(quiz: string) => number} roundOf
   */
  take(device, { votes, controls, done }, roundOf) {
    this.answers[device] ??= { votes: {}, controls: {}, done: [] };
    const own = this.answers[device];
    for (const [key, vote] of Object.entries(votes ?? {})) {
      const [, round, id = ""] = /^([1-9]\d?) (.*)$/.exec(key) ?? [];
      const quiz = this.quizzes.get(id);
      if (!quiz || Number(round) > roundOf(id)) continue;
      const chosen = Array.isArray(vote) ? quiz.letters.filter((l) => vote.includes(l)) : null;
      if (chosen?.length === 0) delete own.votes[key];
      else if (chosen && chosen.length <= quiz.most) own.votes[key] = chosen.map(String);
      else if (!quiz.letters.length && Number.isFinite(vote)) own.votes[key] = vote;
    }
    for (const [key, text] of Object.entries(controls ?? {})) {
      const [id, name] = key.split(".");
      const widget = this.widgets.get(id);
      const isOffered = widget && typeof text === "string" && sharedControls(widget).includes(name);
      const value = isOffered ? widget.parse(name, text) : null;
      if (value !== null) own.controls[`${id}.${name}`] = value;
    }
    const claimed = Array.isArray(done) ? this.tasks.filter((task) => done.includes(task)) : [];
    own.done = [...new Set([...own.done, ...claimed])];
  }

  /** @type {(quiz: string, round: number) => (string[] | number)[]} */
  votes(quiz, round) {
    return Object.values(this.answers).flatMap(({ votes }) => {
      const vote = votes[`${round} ${quiz}`];
      return vote === undefined ? [] : [vote];
    });
  }

  /** @type {(widget: string, control: string) => string[]} */
  values(widget, control) {
    return Object.values(this.answers).flatMap(
      ({ controls }) => controls[`${widget}.${control}`] ?? [],
    );
  }

  /** @param {string} task */
  haveDone(task) {
    return Object.values(this.answers).filter(({ done }) => done.includes(task)).length;
  }
}

/**
 * A bar for each number if they are few, or else for each range. The far ones join those at the ends.
 * @param {number[]} now
 * @param {number[]} before in the last round
 * @param {(value: number) => string} spell
 * @returns {Bar[]}
 */
export function histogram(now, before, spell) {
  const sorted = [...now, ...before].sort((a, b) => a - b);
  const distinct = [...new Set(sorted)];
  let labels = distinct.map(spell);
  let placeOf = (/** @type {number} */ value) => distinct.indexOf(value);
  if (distinct.length > MOST_BARS) {
    const trimmed = Math.floor(distinct.length / 10);
    const [low, high] = [distinct[trimmed], distinct[distinct.length - 1 - trimmed]];
    const least = (high / 2 - low / 2) / ((MOST_BARS - 3) / 2); // halved, so that it cannot overflow
    const power = 10 ** Math.floor(Math.log10(least));
    const width = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    const first = Math.floor(low / width) - 1;
    const count = Math.min(Math.floor(high / width) - first + 2, MOST_BARS + 1) || 1;
    // Each is named by where it starts, and the first has no start.
    labels = Array.from({ length: count }, (_, i) => (i ? spell((first + i) * width) : ""));
    placeOf = (value) =>
      Math.max(0, Math.min(Math.floor(value / width + 1e-9) - first, count - 1)) || 0;
  }
  const bars = labels.map((label) => ({
    label,
    count: 0,
    before: 0,
    values: /** @type {number[]} */ ([]),
  }));
  for (const value of now) bars[placeOf(value)].values.push(value);
  for (const value of before) bars[placeOf(value)].before += 1;
  return bars.map((bar) => ({ ...bar, count: bar.values.length }));
}
