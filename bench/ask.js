/** The size of the lecture's Python, and whether it was resumed: see kit/session.py. */
window.measurePython = async () => {
  const { python } = await import(document.querySelector("[src$='js/main.js']").src);
  return python.ask(() => ({ request: { type: "measure" }, files: {} }));
};
