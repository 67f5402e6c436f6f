// Links compiled libraries into Python, and links them again exactly as they were.
//
// A snapshot of memory is full of addresses: of data, and of functions, which are places in a table.
// If a library lands one place along, calls into it reach the wrong function, perhaps with no error.

/**
 * @typedef {import("./engine.js").Emscripten} Emscripten
 * @typedef {[path: string, code: WebAssembly.Module][]} Libraries
 * @typedef {[memory: number, table: number]} Place where a library's data and functions start
 */

// Of Emscripten's `struct dso`, in bytes.
const HANDLE_SIZE = 36;
const MEMORY_OFFSET = 12;
const TABLE_OFFSET = 20;

/**
 * Links the libraries one straight after another, so that `relink` can do the same. Left to `import`,
 * the second would take a place in the table that ctypes has used and freed in between.
 * @param {Emscripten} module
 * @param {Libraries} libraries
 */
export function link(module, libraries) {
  const handle = module._malloc(HANDLE_SIZE);
  const places = libraries.map(([path, code]) => preload(module, path, code, handle));
  module._free(handle);
  return places;
}

/**
 * What `dlopen` has returned so far, and for which path.
 * @param {Emscripten} module
 * @returns {[number, string][]}
 */
export function handlesOf(module) {
  const { loadedLibsByHandle } = module.LDSO;
  const handles = Object.keys(loadedLibsByHandle).map(Number).filter(Boolean); // 0 is Python
  return handles.map((handle) => [handle, loadedLibsByHandle[handle].name]);
}

/**
 * Every address that linking has decided.
 * @param {Emscripten} module
 * @param {Place[]} places
 */
export function addressesOf(module, places) {
  const symbols = Object.values(module.GOT).map(({ value }) => value);
  let lastFunction = module.wasmTable.length - 1;
  while (!module.wasmTable.get(lastFunction)) lastFunction -= 1;
  return Int32Array.from(symbols.concat(...places, lastFunction));
}

/**
 * @param {Emscripten} module one that has not started to run
 * @param {Libraries} libraries
 * @param {Place[]} wanted from `link`
 * @param {[number, string][]} handles from `handlesOf`
 * @returns {Place[]} where they have landed
 */
export function relink(module, libraries, wanted, handles) {
  const scratch = module.getMemory(HANDLE_SIZE);
  const places = libraries.map(([path, code], index) => {
    // Until the module runs, memory is handed out in order, so skipping some chooses the address.
    // It goes 16 bytes at a time, backwards too, and pack/glue.py starts a library on such a boundary.
    module.getMemory(wanted[index][0] - module.getMemory(0));
    return preload(module, path, code, scratch);
  });
  for (const [handle, path] of handles) module.loadDynamicLibrary(path, {}, {}, handle);
  // Pyodide's main(), which a snapshot skips, gives libraries this second name for open().
  const symbols = module.LDSO.loadedLibsByName.__main__.exports;
  symbols.open64 = symbols.open;
  return places;
}

/**
 * @param {Emscripten} module
 * @param {string} path
 * @param {WebAssembly.Module} code
 * @param {number} handle where Emscripten may record what it did
 * @returns {Place}
 */
function preload(module, path, code, handle) {
  module.preloadedWasm[path] = module.loadWebAssemblyModule(code, {}, path, {}, handle);
  return [
    module.getValue(handle + MEMORY_OFFSET, "*"),
    module.getValue(handle + TABLE_OFFSET, "*"),
  ];
}
