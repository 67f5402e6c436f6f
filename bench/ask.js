/**
 * Evaluates Python expressions in the lecture's own worker, with `gc`, `os` and `pyodide_js`.
 * @param {string[]} expressions each gives a number
 */
window.askPython = async (...expressions) => {
  const source = `
import gc, os, pyodide_js
from pizarra import Readout, widget
@widget
def ask():
    gc.collect()
    return [Readout(f"n{i}", value) for i, value in enumerate([${expressions}])]`;
  const { python } = await import(document.querySelector("[src$='js/main.js']").src);
  const request = { id: "", module: "_bench.ask", name: "ask", state: {}, hold: false };
  const look = { language: "en", catalogue: {}, size: null };
  const files = { "_bench/ask.py": source };
  const { frame, error } = await python.ask(() => ({ request: { ...request, ...look }, files }));
  if (error) throw new Error(error.message);
  return Object.values(frame.readouts).map(({ value }) => Number(value));
};
