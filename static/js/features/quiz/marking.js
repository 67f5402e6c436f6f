// Whether an answer is right, and if not, what to say of it.
import { readTyped } from "../../widget/controls/numbers.js";

/** @typedef {{state: "todo" | "failed" | "passed", remark: string}} Verdict */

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
 * @param {string} text a number, a fraction such as 1/3, or 6.02×10^23
 * @param {{value: number, margin: number, unit: string}} answer
 * @param {string} decimalMark
 * @returns {Verdict}
 */
export function markNumber(text, { value, margin, unit }, decimalMark) {
  if (!text.trim()) return UNANSWERED;
  const slack = margin + 1e-12 * Math.abs(value); // 0.32 - 0.31 is more than 0.01
  const range = { low: value - slack, high: value + slack, unit, label: unit };
  const read = (/** @type {string} */ part) => readTyped(part, range, decimalMark) ?? Number.NaN;
  const plain = withExponents(text);
  const [, above, below] = plain.match(/^(.*?\d)\s*\/\s*(\d.*)$/) ?? [];
  const typed = below ? read(above) / read(below) : read(plain);
  if (!Number.isFinite(typed)) return { state: "todo", remark: "Type a number." };
  if (Math.abs(typed - value) <= slack) return RIGHT;
  if (Math.abs(typed + value) <= slack) return wrong("The right size, the wrong sign.");
  return wrong(typed > value ? "Too high." : "Too low.");
}

/** 6×10^23 as 6e23, and 10^3 as 1e3. @param {string} text */
function withExponents(text) {
  const power = /(?:(\d)\s*[×x*·]\s*|(?<![\d.,]\s*))10\s*(?:\^|\*\*)\s*\(?([-+−]?\d+)\)?/gi;
  return text.replace(power, (_, digit = "1", exponent) => `${digit}e${exponent}`);
}
