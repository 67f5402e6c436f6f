// Matrix products with SIMD. The browser's NumPy has no BLAS, so its `@` takes one number at a time.

/**
 * @typedef {import("./engine.js").Emscripten} Emscripten
 * @typedef {[address: number, rowStep: number, columnStep: number]} Matrix all in bytes
 * @typedef {(...addresses: number[]) => void} Compiled
 */

// Of the tile that pack/products.js works out.
const ROWS = 4;
const WIDTH = 32; // bytes

/**
 * Replaces the loops of `np.matmul` for floats. A snapshot must not hold their addresses.
 * @param {import("pyodide").PyodideAPI & {_module: Emscripten}} python
 * @param {number[]} code from pack/products.js
 */
export function speedUpProducts(python, code) {
  const module = python._module;
  /** @type {WebAssembly.Exports | undefined} */
  let tiles;
  const tileFor = (/** @type {number} */ size) => {
    tiles ??= new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(code)), {
      python: { memory: module.memory },
    }).exports;
    return /** @type {Compiled} */ (tiles[`f${8 * size}`]);
  };

  for (const size of [4, 8]) {
    /** The arguments are those of any generalised ufunc's loop. @type {Compiled} */
    const loop = (operands, dimensions, steps, data) => {
      const read = (/** @type {number} */ address, /** @type {number} */ length) =>
        module.HEAP32.subarray(address >>> 2, (address >>> 2) + length);
      const [count, m, n, p] = read(dimensions, 4);
      const scratch = isWorthTiling(m, n, p) && module._malloc((n + ROWS) * WIDTH);
      if (!scratch) return numpys(operands, dimensions, steps, data);
      const [starts, step] = [read(operands, 3), read(steps, 9)];
      for (let index = 0; index < count; index++) {
        /** @type {(which: number) => Matrix} */
        const matrix = (which) => [
          (starts[which] >>> 0) + index * step[which],
          step[3 + 2 * which],
          step[4 + 2 * which],
        ];
        const numbers = size === 4 ? module.HEAPF32 : module.HEAPF64;
        multiply(numbers, tileFor(size), scratch, matrix(0), matrix(1), matrix(2), m, n, p);
      }
      module._free(scratch);
    };
    const address = module.addFunction(loop, "vpppp");
    /** @type {Compiled} */
    const numpys = module.wasmTable.get(
      python.pyimport("_products").replace_loop(`f${size}`, address),
    );
  }
}

/**
 * NumPy's own loop is as quick for small or thin matrices, and needs no room for very long ones.
 * @param {number} m
 * @param {number} n
 * @param {number} p
 */
function isWorthTiling(m, n, p) {
  return m >= ROWS && p >= 4 && n > 1 && n < 2 ** 24 && n * p >= 16 && m * n * p >= 2000;
}

/**
 * C = A B, a panel of B's columns at a time. A is `m` by `n`, and B is `n` by `p`.
 * @param {Float32Array | Float64Array} numbers all of memory
 * @param {Compiled} tile
 * @param {number} panel room for `n` rows of a panel, and then for one tile
 * @param {Matrix} A
 * @param {Matrix} B
 * @param {Matrix} C
 * @param {number} m
 * @param {number} n
 * @param {number} p
 */
function multiply(numbers, tile, panel, A, B, C, m, n, p) {
  const size = numbers.BYTES_PER_ELEMENT;
  const spare = panel + n * WIDTH;
  const [a, aRow, aColumn] = A;
  for (let j = 0; j < p; j += WIDTH / size) {
    const columns = Math.min(WIDTH / size, p - j);
    if (columns * size < WIDTH) numbers.fill(0, panel / size, spare / size);
    copy(numbers, [B[0] + j * B[2], B[1], B[2]], [panel, WIDTH, size], n, columns);
    const isPacked = columns * size === WIDTH && C[2] === size;
    for (let i = 0; i < m; i += ROWS) {
      const rows = Math.min(ROWS, m - i);
      const a0 = a + i * aRow;
      const corner = C[0] + i * C[1] + j * C[2];
      if (isPacked && rows === ROWS) {
        tile(a0, a0 + aRow, a0 + 2 * aRow, a0 + 3 * aRow, aColumn, panel, spare, corner, C[1]);
      } else {
        // Past the last row it repeats that one, and what is not wanted is left behind.
        const last = a0 + (rows - 1) * aRow;
        const [a1, a2] = [rows > 1 ? a0 + aRow : last, rows > 2 ? a0 + 2 * aRow : last];
        tile(a0, a1, a2, last, aColumn, panel, spare, spare, WIDTH);
        copy(numbers, [spare, WIDTH, size], [corner, C[1], C[2]], rows, columns);
      }
    }
  }
}

/**
 * @param {Float32Array | Float64Array} numbers
 * @param {Matrix} from
 * @param {Matrix} to
 * @param {number} rows
 * @param {number} columns
 */
function copy(numbers, from, to, rows, columns) {
  const shift = numbers.BYTES_PER_ELEMENT === 4 ? 2 : 3;
  const [fromStep, toStep] = [from[2] >> shift, to[2] >> shift];
  for (let i = 0; i < rows; i++) {
    const source = (from[0] + i * from[1]) >>> shift;
    const target = (to[0] + i * to[1]) >>> shift;
    for (let j = 0; j < columns; j++) numbers[target + j * toStep] = numbers[source + j * fromStep];
  }
}
