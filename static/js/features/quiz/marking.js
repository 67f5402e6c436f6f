// Whether an answer is right, and if not, what to say of it.
import { plainly, readDigits, withoutUnit } from "../../widget/controls/numbers.js";

/** @typedef {{state: "todo" | "failed" | "passed", remark: string, number?: number}} Verdict */

/** @type {Verdict} */
export const UNANSWERED = { state: "todo", remark: "" };
/** @type {Verdict} */
const RIGHT = { state: "passed", remark: "Right." };
/** @type {(remark: string) => Verdict} */
const wrong = (remark) => ({ state: "failed", remark });

/**
 * @param {string[]} chosen
 * @param {string[]} right
 */
export function markOptions(chosen, right) {
  if (chosen.length === 0) return UNANSWERED;
  if (chosen.some((letter) => !right.includes(letter))) return wrong("Not quite.");
  return chosen.length < right.length ? wrong("Right so far, but there is more.") : RIGHT;
}

/**
 * @param {string} text a number, or one such as 1/3, 1 1/2, 2^5 or 6.02×10^23
 * @param {{value: number, margin: number, unit: string}} answer
 * @param {string} decimalMark
 * @returns {Verdict}
 */
export function markNumber(text, { value, margin, unit }, decimalMark) {
  if (!text.trim()) return UNANSWERED;
  const slack = margin + 1e-12 * Math.abs(value); // 0.32 - 0.31 is more than 0.01
  const read = (/** @type {string} */ digits) =>
    readDigits(digits, value - slack, value + slack, decimalMark) ?? Number.NaN;
  const bare = withoutUnit(plainly(text), unit);
  const number = quotient(bare.replace(/%$/, ""), read);
  const typed = bare.endsWith("%") && !unit.includes("%") ? number / 100 : number;
  if (!Number.isFinite(typed)) return { state: "todo", remark: "Type a number." };
  const isShare = unit.includes("%") && !plainly(text).includes("%"); // 0.25 is 25 %
  const readings = isShare ? [typed, 100 * typed] : [typed];
  const right = readings.find((each) => Math.abs(each - value) <= slack);
  if (right !== undefined) return { ...RIGHT, number: right };
  if (Math.abs(typed + value) <= slack)
    return { ...wrong("The right size, the wrong sign."), number: typed };
  // "Too low" would mislead someone whose 0.3 meant 30 %.
  const meant = isShare && Math.abs(typed) < 1 && Math.abs(value) >= 10 ? 100 * typed : typed;
  return { ...wrong(meant > value ? "Too high." : "Too low."), number: meant };
}

/** @typedef {(digits: string) => number} Reader */

/** @type {(text: string, read: Reader) => number} */
function quotient(text, read) {
  const [, sign, whole, top, bottom] = text.match(/^(-?)(\d+)\s+([1-9]\d*)\s*\/\s*(\d+)$/) ?? [];
  if (Number(top) < Number(bottom)) {
    return (sign ? -1 : 1) * (Number(whole) + Number(top) / Number(bottom));
  }
  const [above, below = "1", ...more] = text.split("/");
  return more.length > 0 ? Number.NaN : power(above, read) / power(below, read);
}

/** A number, perhaps raised to a power or times one. @type {(text: string, read: Reader) => number} */
function power(text, read) {
  const parts = /^(-?)(?:([\d.,\s]+)[×x*·]\s*)?([\d.,\s]+)(?:\^|\*\*)\s*\(?([-+\d.,]+)\)?$/i;
  const [, sign, times = "1", base, exponent] = text.trim().match(parts) ?? [];
  if (!base) return read(text);
  return (sign ? -1 : 1) * read(times) * read(base) ** read(exponent);
}
