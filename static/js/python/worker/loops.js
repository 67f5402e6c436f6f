// The browser's NumPy has neither BLAS nor SIMD. This gives it the loops of pack/simd/.

/**
 * A snapshot must not hold their addresses, so this comes after it.
 * @param {import("pyodide").PyodideAPI & {_module: import("./engine.js").Emscripten}} python
 * @param {WebAssembly.Module} code
 */
export function replaceLoops(python, code) {
  const module = python._module;
  const { memory, wasmTable: table, _malloc: malloc, _free: free } = module;
  const { exports } = new WebAssembly.Instance(code, { python: { memory, table, malloc, free } });
  const { replace } = python.pyimport("_loops");
  for (const [name, loop] of Object.entries(exports)) {
    const numpys = exports[`numpy.${name}`];
    if (numpys instanceof WebAssembly.Global)
      numpys.value = replace(name, module.addFunction(loop));
  }
}
