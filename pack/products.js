// Usage: node pack/products.js FILE. Assembles the SIMD core of worker/products.js.
//
// `f32` and `f64` work out C = A B, where A is m by n and B is n by p. A few columns of B at a time are
// copied side by side into a panel, and each four rows of A times that panel stay in eight registers.
// Every sum is taken in NumPy's order, with no fused multiply-add, so every bit is as NumPy's.
import { writeFileSync } from "node:fs";
import binaryen from "binaryen";

// In bytes. NumPy lists them after the three steps from one matrix of a stack to the next.
const STEPS = ["aRow", "aColumn", "bRow", "bColumn", "cRow", "cColumn"];
const ROWS = 4;
const WIDTH = 32; // bytes of a panel's row, which is two registers

/** @param {number} count @param {(index: number) => string} text */
const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join("\n");
/** @param {string | number} value a local's name, a whole number, or an expression */
const of = (value) =>
  typeof value === "number" ? `(i32.const ${value})` : value.replace(/^\w+$/, "(local.get $$$&)");
/** @param {string} name */
const operator =
  (name) =>
  (/** @type {(string | number)[]} */ ...operands) =>
    `(${name} ${operands.map(of).join(" ")})`;
const [plus, by, below] = ["i32.add", "i32.mul", "i32.lt_s"].map(operator);
/** @param {string} name @param {string | number} value */
const set = (name, value) => `(local.set $${name} ${of(value)})`;
/** Past the last row or column that one is repeated, so the edges need no code of their own. */
const upTo = (/** @type {string} */ index, /** @type {string} */ count) =>
  operator("select")(index, plus(count, -1), below(index, count));
/** @param {string} index @param {string} end @param {number} step @param {string} body */
const loop = (index, end, step, body) => `
  ${set(index, 0)}
  (loop $${index} ${body} ${set(index, plus(index, step))} (br_if $${index} ${below(index, end)}))`;

/** @param {32 | 64} bits */
function product(bits) {
  const [size, lanes] = [bits / 8, 128 / bits];
  const columns = 2 * lanes;
  const [add, multiply] = ["add", "mul"].map((name) => operator(`f${bits}x${lanes}.${name}`));
  /** @param {(sum: string, half: number) => string} text @param {number} row */
  const halves = (row, text) => times(2, (half) => text(`sum${row}_${half}`, half));
  const column = (/** @type {number} */ index) => upTo(plus("j", index), "p");

  const fillPanel = `
    ${times(columns, (index) => set(`column${index}`, plus("b", by(column(index), "bColumn"))))}
    ${set("offset", 0)}
    ${loop(
      "k",
      "panelSize",
      WIDTH,
      times(
        columns,
        (index) => `(f${bits}.store offset=${index * size} ${plus("panel", "k")}
          (f${bits}.load ${plus(`column${index}`, "offset")}))`,
      ) + set("offset", plus("offset", "bRow")),
    )}`;

  const addTerm = `
    ${times(2, (half) => set(`b${half}`, `(v128.load offset=${16 * half} ${plus("panel", "k")})`))}
    ${times(
      ROWS,
      (row) =>
        set("x", `(v128.load${bits}_splat ${plus(`a${row}`, "offset")})`) +
        halves(row, (sum, half) => set(sum, add(sum, multiply("x", `b${half}`)))),
    )}
    ${set("offset", plus("offset", "aColumn"))}`;

  const storeRow = (/** @type {number} */ row) => `
    ${set("out", plus("c", by(upTo(plus("i", row), "m"), "cRow")))}
    (if ${of("isPacked")}
      (then ${halves(
        row,
        (sum, half) => `(v128.store offset=${16 * half} ${plus("out", by("j", size))} ${of(sum)})`,
      )})
      (else ${halves(row, (sum, half) =>
        times(lanes, (lane) => {
          const place = plus("out", by(column(half * lanes + lane), "cColumn"));
          return `(v128.store${bits}_lane ${lane} ${place} ${of(sum)})`;
        }),
      )}))`;

  const tile = `
    ${times(ROWS, (row) => set(`a${row}`, plus("a", by(upTo(plus("i", row), "m"), "aRow"))))}
    ${times(ROWS, (row) => halves(row, (sum) => set(sum, "(v128.const i64x2 0 0)")))}
    ${set("offset", 0)}
    ${loop("k", "panelSize", WIDTH, addTerm)}
    ${times(ROWS, storeRow)}`;

  const declare = (/** @type {string} */ kind, /** @type {string} */ type, names = "") =>
    names.replace(/\w+/g, `(${kind} $$$& ${type})`);
  const isWhole = below(plus("j", columns - 1), "p");
  return `(func (export "f${bits}")
    ${declare("param", "i32", "a b c steps m n p panel")}
    ${declare("local", "i32", STEPS.join(" "))}
    ${declare("local", "i32", "i j k offset out panelSize isPacked")}
    ${times(ROWS, (row) => declare("local", "i32", `a${row}`))}
    ${times(columns, (index) => declare("local", "i32", `column${index}`))}
    ${declare("local", "v128", "x b0 b1")}
    ${times(ROWS, (row) => halves(row, (sum) => declare("local", "v128", sum)))}
    ${times(STEPS.length, (index) => set(STEPS[index], `(i32.load offset=${12 + 4 * index} ${of("steps")})`))}
    ${set("panelSize", by("n", WIDTH))}
    ${loop(
      "j",
      "p",
      columns,
      `${fillPanel}
      ${set("isPacked", operator("i32.and")(isWhole, operator("i32.eq")("cColumn", size)))}
      ${loop("i", "m", ROWS, tile)}`,
    )})`;
}

const module = binaryen.parseText(`(module
  (import "python" "memory" (memory 0))
  ${product(32)}
  ${product(64)})`);
module.setFeatures(binaryen.Features.SIMD128);
writeFileSync(process.argv[2], module.emitBinary());
