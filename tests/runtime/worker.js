// Starts Python, from the pack or as Pyodide ships it, and runs the programs that it is sent.
import { startPython } from "/static/js/python/worker/runtime.js";

const progress = [];
self.waiting = [];
const starts = {
  pack: (kit) =>
    startPython(
      {
        root: new URL("/", location),
        runtime: new URL("/src/pizarra/vendor/runtime", location),
        kit: new URL(kit, location),
      },
      (fraction) => progress.push(fraction),
      (now) => self.waiting.push(now),
    ),
  stock: async () => (await import("/node_modules/pyodide/pyodide.mjs")).loadPyodide(),
};
let python;

self.onmessage = async ({ data: { start, kit, program } }) => {
  try {
    if (start) python = await starts[start](kit);
    postMessage({ result: start ? progress : python.runPython(program) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
