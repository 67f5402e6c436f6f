// What the builder wrote into the page for these scripts.

/**
 * @typedef {Record<string, string>} State every control's value, spelled as in a URL
 *
 * @typedef {object} WidgetSpec
 * @property {string} name
 * @property {string} module
 * @property {string[]} sources paths in the worker, the widget's own file first
 * @property {Record<string, string>} data address by path in the worker
 * @property {boolean} streams
 * @property {[number, number]} size
 * @property {Record<string, string>} catalogue
 * @property {{readout: string, comparison: string, target: number} | null} goal
 * @property {Record<string, string>} readouts as in the still frame
 * @property {Record<string, {kind: string, initial: string, private?: boolean}>} controls
 *
 * @typedef {{root: string, runtime: string, kit: string, sources: string, wheels: string[]}} PythonSpec
 *
 * @typedef {object} Config
 * @property {string} root the site's, from this page
 * @property {boolean} preview
 * @property {string} published in a preview, the address that this page has once published
 * @property {string} language
 * @property {string} decimalMark
 * @property {Record<string, string>} words
 * @property {PythonSpec | null} python
 * @property {Record<string, WidgetSpec>} widgets
 */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("pizarra:config")?.textContent ?? "");

/**
 * The page's own words in its language, with each {name} filled in.
 * @param {string} english
 * @param {Record<string, string | number>} values
 */
export function say(english, values = {}) {
  return (config.words[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
