// Matrix products with SIMD. The browser's NumPy has no BLAS, so its `@` takes one number at a time.

/**
 * @typedef {import("./engine.js").Emscripten} Emscripten
 * @typedef {(...addresses: number[]) => void} Compiled
 */

const PANEL_WIDTH = 32; // bytes, as in pack/products.js

/**
 * Replaces the loops of `np.matmul` for floats. A snapshot must not hold their addresses.
 * @param {import("pyodide").PyodideAPI & {_module: Emscripten}} python
 * @param {number[]} code from pack/products.js
 */
export function speedUpProducts(python, code) {
  const module = python._module;
  /** @type {WebAssembly.Exports | undefined} */
  let products;

  for (const size of [4, 8]) {
    const name = `f${8 * size}`;
    /** The arguments are those of any generalised ufunc's loop. @type {Compiled} */
    const loop = (operands, dimensions, steps, data) => {
      const read = (/** @type {number} */ list, /** @type {number} */ index) =>
        module.HEAP32[(list >>> 2) + index];
      const [m, n, p] = [read(dimensions, 1), read(dimensions, 2), read(dimensions, 3)];
      const panel = isWorthTiling(m, n, p) && module._malloc(n * PANEL_WIDTH);
      if (!panel) return numpys(operands, dimensions, steps, data);
      products ??= new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(code)), {
        python: { memory: module.memory },
      }).exports;
      const multiply = /** @type {Compiled} */ (products[name]);
      for (let index = 0; index < read(dimensions, 0); index++) {
        const start = (/** @type {number} */ which) =>
          read(operands, which) + index * read(steps, which);
        multiply(start(0), start(1), start(2), steps, m, n, p, panel);
      }
      module._free(panel);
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
  return m >= 4 && p >= 4 && n > 1 && n < 2 ** 24 && n * p >= 16 && m * n * p >= 2000;
}
