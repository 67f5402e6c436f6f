/** @typedef {(english: string, values?: Record<string, string | number>) => string} Say */

/**
 * Gives our words in a page's language, with each {name} filled in.
 * @param {Record<string, string>} words by their English
 * @returns {Say}
 */
export function translator(words) {
  return (english, values = {}) =>
    (words[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
