// Arithmetic on arrays whose numbers lie side by side, 16 bytes at a time. Every bit is as NumPy's.
import {
  below,
  both,
  by,
  equal,
  locals,
  minus,
  numpysUnless,
  op,
  plus,
  read,
  set,
  ufuncLoop,
  until,
  upTo,
} from "./text.js";

/** @param {import("./text.js").Float} float */
export function elementwise(float) {
  /** @param {string} name @param {string[]} operands */
  const each = (name, ...operands) => op(`${float.vector}.${name}`, ...operands);
  const number = (/** @type {number | string} */ value) =>
    each("splat", `(f${float.bits}.const ${value})`);
  /** @param {string} mask @param {string} then @param {string} otherwise */
  const where = (mask, then, otherwise) => op("v128.bitselect", then, otherwise, mask);
  const step = where(each("lt", "x", number(0)), number(0), number(1));

  const ofOne = {
    absolute: each("abs", "x"),
    negative: each("neg", "x"),
    sqrt: each("sqrt", "x"),
    square: each("mul", "x", "x"),
  };
  const ofTwo = {
    add: each("add", "x", "y"),
    subtract: each("sub", "x", "y"),
    multiply: each("mul", "x", "y"),
    divide: each("div", "x", "y"),
    maximum: where(op("v128.or", each("ge", "x", "y"), each("ne", "x", "x")), "x", "y"),
    heaviside: where(
      each("ne", "x", "x"),
      number("nan"),
      where(each("eq", "x", number(0)), "y", step),
    ),
  };
  return [
    ...Object.entries(ofOne).map(([name, formula]) => loop(name, ["x"], formula, float)),
    ...Object.entries(ofTwo).map(([name, formula]) => loop(name, ["x", "y"], formula, float)),
  ].join("");
}

/**
 * @param {string} name
 * @param {string[]} inputs
 * @param {string} formula
 * @param {import("./text.js").Float} float
 */
function loop(name, inputs, formula, { code, bits, size }) {
  const arrays = [...inputs, "out"];
  const [starts, steps] = ["At", "Step"].map((part) => arrays.map((array) => array + part));
  const isRow = (/** @type {string} */ array) => equal(`${array}Step`, size);
  // In a running total, each result is the next one's input.
  const isIndependent = (/** @type {string} */ input) =>
    op("i32.ge_u", minus("outAt", `${input}At`, 1), 15);

  /** @param {string} [constant] the input that is one number for all */
  const run = (constant) => {
    const rows = inputs.filter((input) => input !== constant);
    const pass = (/** @type {string} */ load, /** @type {string} */ store) =>
      rows.map((row) => set(row, op(load, plus(`${row}At`, "i")))).join("") +
      op(store, plus("outAt", "i"), formula);
    const fits = rows.flatMap((row) => [isRow(row), isIndependent(row)]);
    const single = `v128.load${bits}_splat`;
    return `(if ${both(...fits, ...(constant ? [equal(`${constant}Step`, 0)] : []))} (then
      ${constant ? set(constant, op(single, `${constant}At`)) : ""}
      ${upTo("i", minus("bytes", 15), 16, pass("v128.load", "v128.store"))}
      (if ${below("i", "bytes")} (then ${until("i", "bytes", size, pass(single, `v128.store${bits}_lane 0`))}))
      (return)))`;
  };

  return ufuncLoop(
    `${name}.${code}`,
    locals("i32", [...starts, ...steps, "i", "bytes"].join(" ")) + locals("v128", "x y"),
    `${read("operands", starts)} ${read("steps", steps)}
    ${set("bytes", by(op("i32.load", "sizes"), size))}
    ${numpysUnless(both(isRow("out"), below(15, "bytes")))}
    ${[undefined, ...(inputs.length > 1 ? inputs : [])].map(run).join("")}
    (br $numpys)`,
  );
}
