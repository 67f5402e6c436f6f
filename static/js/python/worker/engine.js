// Pyodide itself: downloads its code, and boots it.

/**
 * @typedef {any} Emscripten the module under Pyodide, which publishes no types for it
 * @typedef {Awaited<ReturnType<typeof downloadScripts>> & {info: Manifest["info"], wasm: WebAssembly.Module}} Engine
 * @typedef {object} Manifest as written by pack/runtime.py
 * @property {import("pyodide").Lockfile["info"]} info
 * @property {Record<string, string>} libraries by file name, where Python looks for each
 * @property {Record<string, number>} sizes of the compressed files, once unpacked
 * @property {number} bytesAtStart
 */

const NOTHING = "data:,";
const instantiateStreaming = globalThis.WebAssembly?.instantiateStreaming;

/**
 * @param {import("./downloads.js").Downloads} downloads
 * @param {string} glue the name of a copy of pyodide.asm.mjs, which has pack/glue.py's guard
 * @param {boolean} avoidWasmGC
 */
export async function downloadScripts(downloads, glue, avoidWasmGC) {
  const [loader, emscripten] = await Promise.all([
    avoidWasmGC ? loaderWithoutWasmGC(downloads) : downloads.module("pyodide.js"),
    downloads.module(glue),
  ]);
  return {
    loadPyodide: /** @type {typeof import("pyodide").loadPyodide} */ (loader.loadPyodide),
    createPyodideModule: (/** @type {Emscripten} */ settings) =>
      emscripten.default(Object.assign(settings, { avoidWasmGC })),
  };
}

/**
 * As it is imported, the loader compiles a wasm-gc module that signals errors. Where that fails, it
 * does the job in JavaScript.
 * @param {import("./downloads.js").Downloads} downloads
 */
async function loaderWithoutWasmGC(downloads) {
  const original = WebAssembly.compile;
  WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError());
  try {
    return await downloads.module("pyodide.js");
  } finally {
    WebAssembly.compile = original;
  }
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
export function boot(engine, options, beforeRun, afterRun) {
  const { info, wasm, loadPyodide } = engine;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      restoreInstantiation();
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
      const module = await engine.createPyodideModule(settings);
      await afterRun?.(module);
      return module;
    };
    const nothingToFetch = {
      indexURL: NOTHING,
      stdLibURL: NOTHING,
      lockFileContents: { info, packages: {} },
    };
    const booted = loadPyodide({ ...options, ...nothingToFetch, createPyodideModule });
    /** @type {Promise<any>} */ (booted).then(resolve, reject);
  });
}

/** Undoes what `boot` did to the browser, which a boot that broke early has not. */
export function restoreInstantiation() {
  WebAssembly.instantiateStreaming = instantiateStreaming;
}
