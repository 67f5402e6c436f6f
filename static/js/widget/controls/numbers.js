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
  const compact = (/** @type {string} */ words) => words.replace(/\s/g, "").toLowerCase();
  let bare = compact(text).replaceAll("−", "-");
  if (unit && bare.endsWith(compact(unit))) bare = bare.slice(0, -compact(unit).length);
  const value = readDigits(bare.replace(/^[€$£]|[€$£°%]$/g, ""), low, high, decimalMark);
  const isFraction = bare.endsWith("%") && high < 10 && !label.includes("%");
  return value !== null && isFraction ? Number((value / 100).toPrecision(14)) : value;
}

/**
 * 1.200 and 1,200 are read as the page's language would, unless only the other reading is in range.
 * @param {string} text
 * @param {number} low
 * @param {number} high
 * @param {string} decimalMark
 */
function readDigits(text, low, high, decimalMark) {
  // Of two kinds of separator, the last is the decimal one.
  const ungrouped = text.replace(/\.(?=.*,)|,(?=.*\.)/g, "");
  const decimal = parseNumber(ungrouped.replace(",", "."));
  if (!/^-?[1-9]\d{0,2}([.,]\d{3})+$/.test(ungrouped)) return decimal;
  const grouped = Number(ungrouped.replace(/[.,]/g, ""));
  const fits = (/** @type {number} */ value) => low <= value && value <= high;
  if (decimal === null) return grouped;
  const [usual, other] = ungrouped.includes(decimalMark) ? [decimal, grouped] : [grouped, decimal];
  return fits(other) && !fits(usual) ? other : usual;
}
