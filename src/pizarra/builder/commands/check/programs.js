// Runs in the page for programs.py: each solution and each cell, and what goes wrong with them.
async (/** @type {Record<string, string>[]} */ [solutions, spares]) => {
  const { python, config } = pizarra;
  /** @type {{exercises: Record<string, string>, cells: string[]}} */
  const faults = { exercises: {}, cells: [] };
  if (python?.status !== "ready") return faults; // which has been reported

  /**
   * @param {{name: string, data: Record<string, string>}} spec
   * @param {object} more
   */
  const ask = async (spec, more) => {
    const files = await python.files.neededFor(spec.data);
    const request = { ...spec, language: config.language, ...more };
    return python.interpreterFor(spec.name).ask(() => ({ request, files }));
  };
  for (const [id, text] of Object.entries(solutions)) {
    const reply = await ask(config.programs.exercises[id], { type: "check", text, spares });
    const feedback = new DOMParser().parseFromString(reply?.verdict?.feedback ?? "", "text/html");
    faults.exercises[id] = reply?.error?.message ?? feedback.body.textContent;
  }
  for (const [index, step] of config.programs.cells.steps.entries()) {
    const reply = await ask(config.programs.cells, { type: "cell", index, ...step });
    const fault = (reply?.error ?? reply?.outcome?.failure)?.message ?? "";
    faults.cells.push(fault);
    if (reply?.error || (fault && !step.mayFail)) break;
  }
  return faults;
};
