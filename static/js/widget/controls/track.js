// The values that a slider's track can give: its steps, and always its ends and its start.
import { clamp, roundTo } from "./numbers.js";

/**
 * @typedef {object} Track
 * @property {number} low
 * @property {number} high
 * @property {string} initial
 * @property {number | null} step on a log track, a factor
 * @property {number} origin steps are counted from here
 * @property {boolean} log
 * @property {boolean} whole
 */

const LOG_POSITIONS = 200; // as in kit/controls/slider.py

/**
 * How far along the track `value` is, from 0 to 1.
 * @param {number} value
 * @param {Track} track
 */
export function share(value, { low, high, log }) {
  return log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

/**
 * @param {number} along from 0 to 1
 * @param {Track} track
 */
export function valueAt(along, track) {
  const { low, high, log } = track;
  return nearest(log ? low * (high / low) ** along : low + along * (high - low), track);
}

/**
 * @param {number} wanted
 * @param {Track} track
 */
export function nearest(wanted, track) {
  const value = clamp(wanted, track.low, track.high);
  const away = (/** @type {number} */ other) => Math.abs(share(other, track) - share(value, track));
  const candidates = [...landmarks(track), stepped(value, 0, track)];
  return candidates.reduce((best, other) => (away(other) < away(best) - 1e-12 ? other : best));
}

/**
 * Where one press of a key leads.
 * @param {number} value
 * @param {number} direction 1 or -1
 * @param {Track} track
 * @param {number[]} stops it does not step over these
 */
export function next(value, direction, track, stops) {
  const steps = [0, 1].map((count) => stepped(value, count * direction, track));
  const ahead = [...landmarks(track), ...stops, ...steps].filter(
    (other) => direction * (share(other, track) - share(value, track)) > 1e-12,
  );
  return ahead.length ? (direction > 0 ? Math.min : Math.max)(...ahead) : value;
}

/** @param {Track} track */
function landmarks({ low, high, initial }) {
  return [low, high, Number(initial)];
}

/**
 * `count` steps on from the one that is nearest to `value`.
 * @param {number} value
 * @param {number} count
 * @param {Track} track
 */
function stepped(value, count, { low, high, step, origin, log, whole }) {
  let result;
  if (!step) {
    const moved = value * (high / low) ** (count / LOG_POSITIONS);
    const figures = Math.max(3, 3 - Math.floor(Math.log10(Math.log10(high / low) * 2)));
    result = whole ? Math.round(moved) : Number(moved.toPrecision(figures));
    if (whole && result === value) result += count;
  } else if (log) {
    const steps = Math.round(Math.log(value / origin) / Math.log(step)) + count;
    result = Number((origin * step ** steps).toPrecision(12));
    if (whole && !Number.isInteger(result)) result = low;
  } else result = roundTo(value + count * step, step, origin);
  return clamp(result, low, high);
}
