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
const instantiateStreaming = globalThis.WebAssembly?.instantiateStreaming;

/**
 * @param {import("./downloads.js").Downloads} downloads
 * @param {Promise<Manifest>} manifest
 * @param {boolean} avoidWasmGC on iOS 18, WebAssembly's garbage collection hangs or kills the tab
 */
export async function downloadEngine(downloads, manifest, avoidWasmGC) {
  const [{ info }, wasm, scripts] = await Promise.all([
    manifest,
    downloads.file("pyodide.asm.wasm", compile),
    downloadScripts(downloads, "pyodide.asm.js", avoidWasmGC),
  ]);
  return { info, wasm, ...scripts };
}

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

/** @param {Response} response compiled while it arrives */
export function compile(response) {
  return WebAssembly.compileStreaming(asWasm(response));
}

/**
 * A browser refuses any type but this exact one, which some hosts do not know; yet only for the
 * host's own response does it keep the machine code.
 * @param {Response} response
 */
export function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return isLabelled ? response : new Response(response.body, { headers });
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
      const instantiate = async () => {
        leaveOutWebGL(wasm, imports);
        return { instance: await WebAssembly.instantiate(wasm, imports), module: wasm };
      };
      const result = instantiate();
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
