// A lecture's extra packages, in either start.
import { packagesOf } from "./archives.js";

/**
 * @typedef {object} Packages as made by builder/site/packages.py
 * @property {Record<string, {file_name: string, size: number}>} lock entries of Pyodide's lock file
 * @property {boolean} plain whether they need the plain start
 * @property {string[]} imports
 * @property {string[]} users the widgets that need them
 * @property {boolean} forAll whether no widget of the page does without
 */

const PREPARE = `
import importlib
importlib.invalidate_caches()
`;
// If one fails, the widget that needs it will say so, at its own line.
const IMPORT = `
import contextlib, importlib
with contextlib.suppress(Exception):
    importlib.import_module(name)
`;

/** @param {Packages["lock"]} lock */
export const sizeOf = (lock) => Object.values(lock).reduce((sum, { size }) => sum + size, 0);

/**
 * Adds wheels of pure Python to the quick start.
 * @param {Promise<import("pyodide").PyodideAPI>} starting
 * @param {Packages["lock"]} lock
 * @param {import("./downloads.js").Downloads} downloads
 */
export async function withWheels(starting, lock, downloads) {
  downloads.expectedBesides = sizeOf(lock);
  const arriving = Object.values(lock).map(({ file_name, size }) =>
    downloads.file(file_name, async (response) => {
      const wheel = await response.arrayBuffer();
      if (wheel.byteLength !== size) throw new Error("not the file that was published");
      return wheel;
    }),
  );
  const [python, ...wheels] = await Promise.all([starting, ...arriving]);
  const extractDir = packagesOf(python);
  for (const wheel of wheels) python.unpackArchive(wheel, "wheel", { extractDir });
  return python;
}

/**
 * A first import can take a phone a minute. As part of the start, it is not taken for an endless loop.
 * @param {import("pyodide").PyodideAPI} python
 * @param {string[]} names
 * @param {() => void} onAlive
 */
export function importAhead(python, names, onAlive) {
  python.runPython(PREPARE, { globals: python.toPy({}) });
  for (const name of names) {
    onAlive();
    python.runPython(IMPORT, { globals: python.toPy({ name }) });
  }
}
