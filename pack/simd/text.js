// Spells WebAssembly's text format briefly. An operand is a local's name, a whole number, or text.

/** @typedef {string | number} Operand */

/** @param {Operand} value */
export const of = (value) =>
  typeof value === "number" ? `(i32.const ${value})` : value.replace(/^\w+$/, "(local.get $$$&)");

/** @param {string} name @param {Operand[]} operands */
export const op = (name, ...operands) => `(${name} ${operands.map(of).join(" ")})`;

/** @param {string} name */
const onIntegers =
  (name) =>
  (/** @type {Operand[]} */ ...operands) =>
    operands.map(of).reduce((a, b) => op(`i32.${name}`, a, b));
export const [plus, minus, by, below, equal, both] = "add sub mul lt_s eq and"
  .split(" ")
  .map(onIntegers);

/** @param {string} name @param {Operand} value */
export const set = (name, value) => op(`local.set $${name}`, value);

/** @param {number} count @param {(index: number) => string} text */
export const times = (count, text) =>
  Array.from({ length: count }, (_, index) => text(index)).join(" ");

/** @param {string} type @param {string} names */
export const locals = (type, names, kind = "local") =>
  names.replace(/\w+/g, `(${kind} $$$& ${type})`);

/** Gives locals the numbers of a C array, in order. @param {string} array @param {string[]} names */
export const read = (array, names) =>
  times(names.length, (index) => set(names[index], op(`i32.load offset=${4 * index}`, array)));

/**
 * Runs `body` at least once, and goes on from where `index` is.
 * @param {string} index @param {Operand} end @param {number} step @param {string} body
 */
export const until = (index, end, step, body) =>
  `(loop $${index} ${body} ${set(index, plus(index, step))} (br_if $${index} ${below(index, end)}))`;

/** @type {typeof until} */
export const upTo = (index, ...rest) => set(index, 0) + until(index, ...rest);

/**
 * A loop as NumPy calls it. `body` may leave the work to the one that it replaces, with `br $numpys`.
 * @param {string} name of the ufunc, and its type's code: "add.d"
 * @param {string} declared its locals
 * @param {string} body
 */
export const ufuncLoop = (name, declared, body) => `
  (global $${name} (export "numpy.${name}") (mut i32) (i32.const 0))
  (func (export "${name}") ${locals("i32", "operands sizes steps data", "param")}
    ${declared}
    (block $numpys ${body} (return))
    ${op("call_indirect (type $loop)", "operands", "sizes", "steps", "data", `(global.get $${name})`)})`;

/** @param {string} condition */
export const numpysUnless = (condition) => op("br_if $numpys", op("i32.eqz", condition));

/** @typedef {{code: string, bits: number, size: number, lanes: number, vector: string}} Float */
/** @type {Float[]} */
export const FLOATS = [
  { code: "f", bits: 32, size: 4, lanes: 4, vector: "f32x4" },
  { code: "d", bits: 64, size: 8, lanes: 2, vector: "f64x2" },
];
