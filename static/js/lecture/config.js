// What the builder wrote into a lecture's page. The rows below are handed what they need of it.
import { translator } from "../shared/words.js";

/**
 * @typedef {object} Config
 * @property {string} root the site's, from this page
 * @property {boolean} preview
 * @property {string} published in a preview, the address that this page has once published
 * @property {string} assets the folder of the scripts and styles
 * @property {string} speaker the speaker page
 * @property {string} name what the lecture and its translations have in common
 * @property {Record<string, string>} folders in the site, by language, its own first
 * @property {string} relay the broker's address, if the deck has one
 * @property {boolean} hasOwnScript whether the deck has a deck.js
 * @property {string} language
 * @property {string} decimalMark
 * @property {Record<string, string>} words
 * @property {import("../python/python.js").PythonSpec | null} python
 * @property {Record<string, import("../widget/widget.js").Spec>} widgets less the locale
 * @property {string[]} withheld the paths of the exercises whose solutions are not published
 * @property {any} programs its cells and exercises, for features/code/main.js
 * @property {Record<string, {id: string, href: string, lecture: string, slide: number}>} pieces
 *   where each exercise that its widgets call is set
 * @property {import("./refiling.js").Site} work null with no cell, exercise or quiz
 */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("pizarra:config")?.textContent ?? "");
const { language, decimalMark, words } = config;
export const locale = { language, decimalMark, words };
export const say = translator(words);
export const root = new URL(config.root, location.href);
