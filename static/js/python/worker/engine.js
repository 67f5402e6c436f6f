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
 * @param {boolean} avoidWasmGC on iOS 18, WebAssembly's garbage collection hangs or kills the tab
 */
export async function downloadEngine(downloads, manifest, avoidWasmGC) {
  const [{ info }, wasm, loader, emscripten] = await Promise.all([
    manifest,
    downloads.file("pyodide.asm.wasm", compile),
    avoidWasmGC ? loaderWithoutWasmGC(downloads) : downloads.module("pyodide.js"),
    downloads.module("pyodide.asm.js"),
  ]);
  const createModule = (/** @type {Emscripten} */ settings) =>
    emscripten.default(Object.assign(settings, { avoidWasmGC })); // read by pack/glue.py's guard
  return { info, wasm, loadPyodide: loader.loadPyodide, createModule };
}

/**
 * Compiles WebAssembly while it arrives. A browser refuses any type but this exact one, which some
 * hosts do not know; yet only for the host's own response does it keep the machine code.
 * @param {Response} response
 */
export function compile(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(
    isLabelled ? response : new Response(response.body, { headers }),
  );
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
