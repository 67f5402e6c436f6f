// Usage: node typeset.mjs KATEX EXTENSION...
// Typesets what tex.py sends; node.py limits its time and memory.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

// A formula may grow in step with its length, and no faster. These are many times what real ones do.
const mostTokens = (/** @type {string} */ tex) => 5_000 + 50 * tex.length;
const mostHtml = (/** @type {string} */ tex) => 50_000 + 500 * tex.length;
const TOO_LARGE = "It expands to too much";

for (const script of process.argv.slice(2)) runInThisContext(readFileSync(script, "utf8"));
const { katex } = /** @type {any} */ (globalThis);
// KaTeX warns of each character that its fonts lack, such as €, and \message prints.
Object.assign(console, { warn() {}, log() {}, error() {} });

// KaTeX counts how often macros expand, but not into how much. A macro is shown the expander.
let tokensLeft = Infinity;
const countTokens = (/** @type {object} */ expander) => {
  const methods = Object.getPrototypeOf(expander);
  const { pushTokens } = methods;
  methods.pushTokens = function (/** @type {object[]} */ tokens) {
    tokensLeft -= tokens.length;
    if (tokensLeft < 0) throw new Error(TOO_LARGE);
    pushTokens.call(this, tokens);
  };
  return "";
};
katex.renderToString("\\count", { macros: { "\\count": countTokens } });

/**
 * Otherwise KaTeX would print a command that it does not trust, such as \href, in red.
 * @param {{command: string}} use
 */
function trust({ command }) {
  throw new Error(`${command} is not available in maths`);
}

/**
 * @param {string} tex
 * @param {object} options
 */
function typeset(tex, options) {
  tokensLeft = mostTokens(tex);
  try {
    const html = katex.renderToString(tex, { ...options, trust });
    return html.length > mostHtml(tex) ? { error: TOO_LARGE } : { html };
  } catch (/** @type {any} */ error) {
    if (error instanceof RangeError) return { error: "It is nested too deeply, or too large" };
    return { error: error.rawMessage ?? error.message, position: error.position };
  }
}

process.stdout.write("ready\n");
createInterface({ input: process.stdin }).on("line", (line) => {
  const [tex, options] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(typeset(tex, options))}\n`);
});
