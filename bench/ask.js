/** The size of the lecture's Python, and whether it was resumed: see kit/session.py. */
window.measurePython = () =>
  pizarra.python.ask(() => ({ request: { type: "measure" }, files: {} }));
