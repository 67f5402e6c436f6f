// A reader's work as a file: every key of the store, less the prefix that ties it to one address.
// Errors here are English sentences for the reader, in which {name} stands for the file.

const FORMAT = "pizarra-work";
const VERSION = 1; // new kinds of key need no new version
const MOST_BYTES = 20e6; // several times what a browser stores for a site

const DAMAGED = "{name} is damaged, so nothing was imported.";

/**
 * @param {Record<string, string>} entries
 * @param {{student: string, lecture: string}} [label] of work that is handed in
 */
export function writeWorkFile(entries, label) {
  const file = { format: FORMAT, version: VERSION, exported: new Date(), ...label, entries };
  return new Blob([JSON.stringify(file, null, 1)], { type: "application/json" });
}

/**
 * @param {Blob} blob
 * @returns {Promise<Record<string, string>>}
 */
export async function readWorkFile(blob) {
  if (blob.size > MOST_BYTES) throw new Error("{name} is too large to be exported work.");
  const text = await blob.text();
  const file = parsed(text);
  if (file === undefined && text.includes(`"${FORMAT}"`)) throw new Error(DAMAGED);
  if (file?.format !== FORMAT) throw new Error("{name} is not a file made by “Export my work”.");
  if (file.version > VERSION) {
    throw new Error("{name} comes from a newer version of this site. Reload, and try again.");
  }
  const { version, entries } = file;
  if (version !== VERSION || !isRecord(entries) || !Object.values(entries).every(isText)) {
    throw new Error(DAMAGED);
  }
  return entries;
}

/** Undefined if it is not JSON. @param {string} text */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {unknown} value */
export const isText = (value) => typeof value === "string";
/** @param {any} value */
export const isRecord = (value) => typeof value === "object" && value && !Array.isArray(value);
