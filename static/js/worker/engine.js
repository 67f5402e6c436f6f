// Pyodide itself: downloads its code, and boots it.

/**
 * @typedef {any} Emscripten the module under Pyodide, which publishes no types for it
 * @typedef {Awaited<ReturnType<typeof downloadEngine>>} Engine
 * @typedef {object} Manifest as written by pack/runtime.py
 * @property {import("pyodide").Lockfile["info"]} info
 * @property {Record<string, string>} libraries by file name, where Python looks for each
 * @property {number} bytesAtStart
 */

const NOTHING = "data:,";

/**
 * @param {import("./downloads.js").Downloads} downloads
 * @param {Promise<Manifest>} manifest
 */
export async function downloadEngine(downloads, manifest) {
  const [{ info }, wasm, loader, emscripten] = await Promise.all([
    manifest,
    downloads.file("pyodide.asm.wasm", WebAssembly.compileStreaming),
    downloads.module("pyodide.js"),
    downloads.module("pyodide.asm.js"),
  ]);
  return { info, wasm, loadPyodide: loader.loadPyodide, createModule: emscripten.default };
}

/**
 * Pyodide cannot be handed a compiled module, and waits for ever if its own download fails.
 * So it is given nothing to download, and its one call to instantiateStreaming is answered here.
 * @param {Engine} engine
 * @param {import("pyodide").PyodideConfig} options
 * @param {(module: Emscripten) => Promise<void>} beforeRun called before any WebAssembly has run
 * @param {(module: Emscripten) => Promise<void>} [afterRun] called before Pyodide takes over
 * @returns {Promise<import("pyodide").PyodideAPI & {_module: Emscripten}>}
 */
export function boot({ info, wasm, loadPyodide, createModule }, options, beforeRun, afterRun) {
  return new Promise((resolve, reject) => {
    const original = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (_, imports) => {
      WebAssembly.instantiateStreaming = original;
      leaveOutWebGL(wasm, imports);
      const result = WebAssembly.instantiate(wasm, imports).then((instance) => ({
        instance,
        module: wasm,
      }));
      result.catch(reject);
      return result;
    };
    const createPyodideModule = async (/** @type {Emscripten} */ settings) => {
      settings.preRun.push((/** @type {Emscripten} */ module) => {
        module.addRunDependency("pizarra");
        beforeRun(module)
          .then(() => module.removeRunDependency("pizarra"))
          .catch(reject);
      });
      const module = await createModule(settings);
      await afterRun?.(module);
      return module;
    };
    const nothingToFetch = {
      indexURL: NOTHING,
      stdLibURL: NOTHING,
      lockFileContents: { info, packages: {} },
    };
    loadPyodide({ ...options, ...nothingToFetch, createPyodideModule }).then(resolve, reject);
  });
}

/**
 * Emscripten compiles a small module for each of nearly 300 WebGL functions, unless they have an
 * address already. This worker has no canvas to use them on, so they get the null address.
 * @param {WebAssembly.Module} wasm
 * @param {any} imports
 */
function leaveOutWebGL(wasm, imports) {
  for (const { module, name } of WebAssembly.Module.imports(wasm)) {
    if (module === "GOT.func" && name.startsWith("emscripten_gl")) imports[module][name].value = 0;
  }
}
