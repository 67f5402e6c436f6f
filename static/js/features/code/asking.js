// Puts a request with a student's code to the Python that is kept for such code.

/**
 * Null if `prepare` or the signal calls it off.
 * @param {import("./running.js").Page} page
 * @param {{name: string, data: Record<string, string>, catalogue: object}} spec
 * @param {string} owner the code, as for `Interpreter.ask`
 * @param {AbortSignal} signal
 * @param {() => object | null} prepare
 * @returns {Promise<import("../../python/python.js").Reply | null>}
 */
export async function askApart({ python, language }, spec, owner, signal, prepare) {
  const { name, data, catalogue } = spec;
  try {
    const files = await python.files.neededFor(data);
    const question = () => {
      const request = signal.aborted ? null : prepare();
      return request && { request: { ...request, language, catalogue, guarded: true }, files };
    };
    const reply = await python.interpreterFor(name, true).ask(question, owner, signal);
    return signal.aborted ? null : reply;
  } catch (error) {
    return { error: { message: /** @type {Error} */ (error).message } };
  }
}
