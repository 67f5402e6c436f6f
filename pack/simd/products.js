// C = A B, where A is m by n and B is n by p. A few columns of B at a time are copied side by side
// into a panel, and each four rows of A times that panel are added up in eight registers.
// Every sum is taken in NumPy's order, with no fused multiply-add, so every bit is as NumPy's.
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
  times,
  ufuncLoop,
  upTo,
} from "./text.js";

const ROWS = 4;
const WIDTH = 32; // bytes of a panel's row, which is two registers
// In bytes: from one matrix of a stack to the next, and then within each.
const STEPS = "aNext bNext cNext aRow aColumn bRow bColumn cRow cColumn";
const PANEL_NEEDS = "a aRow aColumn b bRow bColumn c cRow cColumn m p j panel panelSize";

// NumPy's own loop is as quick for small or thin matrices, and needs no room for very long ones.
const IS_WORTH_IT = both(
  below(0, "count"),
  below(3, "m"),
  below(3, "p"),
  below(1, "n"),
  below("n", 2 ** 24),
);

/** Past the last row or column that one is repeated, so the edges need no code of their own. */
const within = (/** @type {string} */ index, /** @type {string} */ count) =>
  op("select", index, minus(count, 1), below(index, count));
const rowAt = (/** @type {number} */ row) => within(plus("i", row), "m");
const columnAt = (/** @type {number} */ column) => within(plus("j", column), "p");
/** @param {number} row @param {(sum: string, half: number) => string} text */
const eachSum = (row, text) => times(2, (half) => text(`sum${row}_${half}`, half));

/** @param {import("./text.js").Float} float */
export function product(float) {
  const eachPanel = op(`call $panel.${float.code}`, ...PANEL_NEEDS.split(" "));
  const next = ["a", "b", "c"].map((matrix) => set(matrix, plus(matrix, `${matrix}Next`)));
  const matmul = ufuncLoop(
    `matmul.${float.code}`,
    locals("i32", `a b c ${STEPS} count m n p done j panel panelSize`),
    `${read("operands", ["a", "b", "c"])}
    ${read("sizes", ["count", "m", "n", "p"])}
    ${read("steps", STEPS.split(" "))}
    ${numpysUnless(IS_WORTH_IT)}
    ${set("panelSize", by("n", WIDTH))}
    ${set("panel", op("call $malloc", "panelSize"))}
    ${numpysUnless("panel")}
    ${upTo("done", "count", 1, upTo("j", "p", 2 * float.lanes, eachPanel) + next.join(""))}
    ${op("call $free", "panel")}`,
  );
  return matmul + panelFunction(float);
}

/**
 * Apart, because a browser optimises a function only between calls.
 * @param {import("./text.js").Float} float
 */
function panelFunction(float) {
  const columns = 2 * float.lanes;
  const tile = `
    ${times(ROWS, (row) => set(`a${row}`, plus("a", by(rowAt(row), "aRow"))))}
    ${times(ROWS, (row) => eachSum(row, (sum) => set(sum, "(v128.const i64x2 0 0)")))}
    ${set("offset", 0)}
    ${upTo("k", "panelSize", WIDTH, addTerm(float))}
    ${times(ROWS, (row) => storeRow(row, float))}`;
  return `(func $panel.${float.code} ${locals("i32", PANEL_NEEDS, "param")}
    ${locals("i32", `${times(ROWS, (row) => `a${row}`)} ${times(columns, (j) => `b${j}`)}`)}
    ${locals("i32", "i k offset out isPacked")}
    ${locals("v128", `x half0 half1 ${times(ROWS, (row) => eachSum(row, String))}`)}
    ${fillPanel(float)}
    ${set("isPacked", both(below(plus("j", columns - 1), "p"), equal("cColumn", float.size)))}
    ${upTo("i", "m", ROWS, tile)})`;
}

/** @param {import("./text.js").Float} float */
function fillPanel({ bits, size, lanes }) {
  const copy = (/** @type {number} */ j) =>
    op(
      `f${bits}.store offset=${j * size}`,
      plus("panel", "k"),
      op(`f${bits}.load`, plus(`b${j}`, "offset")),
    );
  return `
    ${times(2 * lanes, (j) => set(`b${j}`, plus("b", by(columnAt(j), "bColumn"))))}
    ${set("offset", 0)}
    ${upTo("k", "panelSize", WIDTH, times(2 * lanes, copy) + set("offset", plus("offset", "bRow")))}`;
}

/** @param {import("./text.js").Float} float */
function addTerm({ bits, vector }) {
  const add = (/** @type {number} */ row) =>
    set("x", op(`v128.load${bits}_splat`, plus(`a${row}`, "offset"))) +
    eachSum(row, (sum, half) =>
      set(sum, op(`${vector}.add`, sum, op(`${vector}.mul`, "x", `half${half}`))),
    );
  return `
    ${times(2, (half) => set(`half${half}`, op(`v128.load offset=${16 * half}`, plus("panel", "k"))))}
    ${times(ROWS, add)}
    ${set("offset", plus("offset", "aColumn"))}`;
}

/** @param {number} row @param {import("./text.js").Float} float */
function storeRow(row, { bits, size, lanes }) {
  const together = eachSum(row, (sum, half) =>
    op(`v128.store offset=${16 * half}`, plus("out", by("j", size)), sum),
  );
  const oneByOne = eachSum(row, (sum, half) =>
    times(lanes, (lane) =>
      op(
        `v128.store${bits}_lane ${lane}`,
        plus("out", by(columnAt(half * lanes + lane), "cColumn")),
        sum,
      ),
    ),
  );
  return `
    ${set("out", plus("c", by(rowAt(row), "cRow")))}
    ${op("if", "isPacked", `(then ${together})`, `(else ${oneByOne})`)}`;
}
