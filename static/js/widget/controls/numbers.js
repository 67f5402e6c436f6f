// Numbers as they stand in a URL, and as people read and type them.

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/**
 * The number in `text`, or null. Number() alone would take "" and "0x10" too.
 * @param {string} text
 */
export function parseNumber(text) {
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : null;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/**
 * The nearest multiple of `step` from `origin`, without the 0.30000000000000004.
 * @param {number} value
 * @param {number} step
 */
export function roundTo(value, step, origin = 0) {
  const rounded = origin + Math.round((value - origin) / step) * step;
  return Number(rounded.toFixed(clamp(9 - Math.floor(Math.log10(step)), 0, 100)));
}

/**
 * Every digit of a number such as 2020.25, and the first few of one that never ends, such as π.
 * @param {number} value
 * @param {string} decimalMark
 */
export function display(value, decimalMark) {
  const size = Math.abs(value);
  const tidy = Number(value.toPrecision(14));
  const ends = Number.isSafeInteger(value) || tidy === Number(value.toPrecision(11));
  const few = clamp(Math.ceil(Math.log10(size)) + 3, 4, 14);
  const short = ends ? tidy : Number(value.toPrecision(few));
  const [plain, scientific] = [String(short), short.toExponential().replace("e+", "e")];
  const isExtreme = size >= 1e6 || (size > 0 && size < 1e-4);
  const text = isExtreme && scientific.length <= plain.length ? scientific : plain;
  return text.replace(".", decimalMark).replaceAll("-", "−");
}

/**
 * What someone typed, or null. It may bear the control's own unit, but no other: 5 ms is not 5 s.
 * @param {string} text
 * @param {{low: number, high: number, unit?: string, label?: string}} control
 * @param {string} decimalMark
 */
export function readTyped(text, { low, high, unit = "", label = "" }, decimalMark) {
  const bare = withoutUnit(plainly(text), unit);
  const value = readDigits(bare.replace(/%$/, ""), low, high, decimalMark);
  const isFraction = bare.endsWith("%") && high < 10 && !label.includes("%");
  return value !== null && isFraction ? Number((value / 100).toPrecision(14)) : value;
}

/** In ASCII where that means the same: ２⁵ is 2^5, and 1½ is 1 1/2. @param {string} text */
export function plainly(text) {
  return text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/\p{No}/gu, (sign) => (sign.normalize("NFKC").length > 1 ? ` ${sign}` : sign))
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, (digit) => String(digitAt(digit.codePointAt(0) ?? 0)))
    .replaceAll("−", "-")
    .replaceAll("⁄", "/")
    .trim();
}

/** Every script has its digits in a row, from 0. @type {(code: number) => number} */
const digitAt = (code) =>
  /\p{Nd}/u.test(String.fromCodePoint(code - 1)) ? (digitAt(code - 1) + 1) % 10 : 0;

/**
 * Letter case counts: mW is not MW. Where there is no unit, a currency or degrees do no harm.
 * @param {string} text as `plainly` gives it
 * @param {string} unit
 */
export function withoutUnit(text, unit) {
  const compact = (/** @type {string} */ words) => words.replace(/\s/g, "");
  const own = compact(plainly(unit));
  if (!own) return text.replace(/^[€$£]|[€$£°]$/g, "").trim();
  const start = text.split("").findIndex((_, i) => compact(text.slice(i)) === own);
  const before = (start < 0 ? text : text.slice(0, start)).trim();
  const sign = /^[€$£]/.test(before) ? before[0] : /[€$£°]$/.exec(before)?.[0];
  return sign && own.includes(sign) ? before.replace(sign, "").trim() : before;
}

/**
 * 1.200 and 1,200 are read as the page's language would, unless only the other reading is in range.
 * @param {string} text
 * @param {number} low
 * @param {number} high
 * @param {string} decimalMark
 */
export function readDigits(text, low, high, decimalMark) {
  if (/^[^.,]*\d\s+(?!\d{3}(?!\d))\d/.test(text)) return null; // 1 000 is one number, 1 5 is two
  // Of two kinds of separator, the last is the decimal one.
  const ungrouped = text.replace(/\s|\.(?=.*,)|,(?=.*\.)/g, "");
  const decimal = parseNumber(ungrouped.replace(",", "."));
  if (!/^-?[1-9]\d{0,2}([.,]\d{3})+$/.test(ungrouped)) return decimal;
  const grouped = Number(ungrouped.replace(/[.,]/g, ""));
  const fits = (/** @type {number} */ value) => low <= value && value <= high;
  if (decimal === null) return grouped;
  const [usual, other] = ungrouped.includes(decimalMark) ? [decimal, grouped] : [grouped, decimal];
  return fits(other) && !fits(usual) ? other : usual;
}
