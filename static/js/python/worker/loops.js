// The browser's NumPy has neither BLAS nor SIMD. This gives it the loops of pack/simd/.

// Until 17.2, Safari gave wrong numbers for SIMD, and only once it had optimised the code (WebKit
// bug 258302). So no trial can tell, and a feature of 17.4 stands in for its version.
const IS_SIMD_SOUND = "withResolvers" in Promise;

/** @param {(name: string) => Promise<WebAssembly.Module>} compile */
export const compileLoops = (compile) => (IS_SIMD_SOUND ? compile("loops.wasm") : null);

/**
 * A snapshot must not hold their addresses, so this comes after it.
 * @param {import("pyodide").PyodideAPI & {_module: import("./engine.js").Emscripten}} python
 * @param {WebAssembly.Module | null} code
 */
export function replaceLoops(python, code) {
  if (!code) return;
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
