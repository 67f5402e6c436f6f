// The tally of one slide, as little more than the numbers to show. The speaker page gets the same.
import { config, say } from "../../lecture/config.js";
import { all } from "../../shared/dom.js";
import { display } from "../../widget/controls/numbers.js";
import { share } from "../../widget/controls/track.js";
import { markNumber } from "../quiz/marking.js";
import { sharedControls } from "./line.js";
import { histogram } from "./tally.js";

/**
 * @typedef {{label: string, count: number, before: number, right?: number}} Bar
 *
 * @typedef {object} Summary
 * @property {Record<string, {stage: string, round: number, words: string, again: string, voted: number, before: number, bars: Bar[]}>} polls
 * @property {Record<string, Record<string, {spread?: number[], words?: string}>>} controls by widget
 * @property {Record<string, string>} done words, by task
 * @property {boolean} showsEveryone whether the room sees those two
 * @property {string} count in words
 */

const BINS = 48; // along a slider
const MOST_NAMED = 3;

/**
 * @param {HTMLElement} slide
 * @param {import("./tally.js").Tally} tally
 * @param {(quiz: string) => import("./line.js").Poll} pollOf
 * @param {number} total
 * @returns {Omit<Summary, "showsEveryone">}
 */
export function summarise(slide, tally, pollOf, total) {
  const polls = all(slide, ".sheet form[data-quiz]").map((form) => {
    const id = form.dataset.quiz ?? "";
    const [round, stage] = pollOf(id);
    const [now, before] = [round, round - 1].map((each) => tally.votes(id, each));
    const voted = say("{count} of {total} have voted", {
      count: now.length,
      total: Math.max(total, now.length),
    });
    const words = round > 1 ? `${say("Round {round}", { round })} · ${voted}` : voted;
    const bars = barsOf(form, now, before);
    return [
      id,
      {
        stage,
        round,
        words,
        again: say("Vote again"),
        voted: now.length,
        before: before.length,
        bars,
      },
    ];
  });
  const widgets = [...tally.widgets.values()].filter(({ element }) => slide.contains(element));
  const controls = widgets.map((widget) => {
    const own = sharedControls(widget).map((name) => [name, spreadOf(widget, name, tally)]);
    return [widget.id, Object.fromEntries(own)];
  });
  const done = tally.tasks.map((task) => {
    const count = tally.haveDone(task);
    return [task, say("{count} of {total} have done it", { count, total: Math.max(total, count) })];
  });
  return {
    polls: Object.fromEntries(polls),
    controls: Object.fromEntries(controls),
    done: Object.fromEntries(done),
    count: say("{count} in the audience", { count: total }),
  };
}

/** @type {(form: HTMLElement, now: any[], before: any[]) => Bar[]} */
function barsOf(form, now, before) {
  const { value, margin } = all(form, "input")[0].dataset;
  if (value === undefined) {
    return all(form, "label[data-letter]").map(({ dataset: { letter: label = "" } }) => {
      const [count, earlier] = [now, before].map(
        (votes) => votes.filter((v) => v.includes?.(label)).length,
      );
      return { label, count, before: earlier };
    });
  }
  const answer = { value: Number(value), margin: Number(margin), unit: "" };
  const spell = (/** @type {number} */ n) => display(Number(n.toPrecision(6)), config.decimalMark);
  const isRight = (/** @type {number} */ n) =>
    markNumber(n.toExponential(), answer, ".").state === "passed";
  return histogram(now, before, spell).map(({ values, ...bar }) => ({
    ...bar,
    right: values.filter(isRight).length,
  }));
}

/**
 * Along a track, how many are at each place. For any other control, the commonest values in words.
 * @param {import("../../widget/widget.js").Widget} widget
 * @param {string} name
 * @param {import("./tally.js").Tally} tally
 */
function spreadOf(widget, name, tally) {
  const values = tally.values(widget.id, name);
  const settings = /** @type {any} */ (widget.spec.controls[name]);
  if ("low" in settings) {
    const spread = Array(BINS + 1).fill(0);
    for (const end of values.flatMap((text) => text.split(","))) {
      spread[Math.round(BINS * share(Number(end), settings))] += 1;
    }
    return { spread };
  }
  if (settings.kind === "seed") return {};
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const labelOf = (/** @type {string} */ value) => {
    if (settings.kind === "toggle") return value === "1" ? say("on") : say("off");
    const option = `[data-control="${CSS.escape(name)}"] :is(option, [type=radio])[value="${CSS.escape(value)}"]`;
    const label = widget.element.querySelector(option)?.closest("option, label");
    return label?.textContent ?? (settings.kind === "point" ? `(${value})` : value);
  };
  const commonest = [...counts].sort((a, b) => b[1] - a[1]);
  const named = commonest
    .slice(0, MOST_NAMED)
    .map(([value, count]) => `${labelOf(value)}: ${count}`);
  return { words: [...named, ...(commonest.length > MOST_NAMED ? ["…"] : [])].join(" · ") };
}
