// A lecture's extra packages in the quick start, as builder/site/repacking.py has packed them.
import { DownloadError } from "./downloads.js";
import { listFiles } from "./lazy-files.js";

/**
 * @typedef {object} Packages as made by builder/site/packages.py
 * @property {Record<string, {file_name: string, size: number}>} lock entries of Pyodide's lock file
 * @property {string} index of the quick start's archives; empty if it must take the plain start
 * @property {number} earlyBytes that the quick start waits for
 * @property {boolean} isCompiled
 * @property {string[]} imports
 * @property {string[]} users the widgets that need them
 * @property {boolean} forAll whether no widget of the page does without
 *
 * @typedef {{url: string, size: number, files: Record<string, number>}} Part
 * @typedef {object} Index
 * @property {Part[]} archives for the imports, for a first figure, and then the rest
 * @property {string[]} modules whose files are in the first two
 * @property {string[] | null} libraries compiled, in order; null if a snapshot cannot hold them
 */

export class PackedPackages {
  /** @type {Map<Part, Uint8Array<ArrayBuffer>>} */
  #early = new Map();

  /**
   * @param {Packages} spec
   * @param {import("./unpacker.js").Unpacker} unpacker
   */
  constructor(spec, unpacker) {
    this.spec = spec;
    this.unpacker = unpacker;
    /** @type {Promise<Index>} */
    this.index = unpacker.downloads.file(spec.index, (response) => response.json());
  }

  /** @param {number[]} numbers of archives that are sure to be read */
  async download(numbers) {
    const { archives } = await this.index;
    const arriving = numbers.map(async (number) => {
      const part = archives[number];
      this.#early.set(part, await this.unpacker.sized(this.#addressOf(part), part.size));
    });
    await Promise.all(arriving);
  }

  /** @param {import("pyodide").PyodideAPI} python */
  async list(python) {
    const [{ archives }, [decoder]] = await Promise.all([this.index, this.unpacker.ready]);
    for (const part of archives) {
      const obtain = () => {
        try {
          return this.unpacker.atOnce(decoder, this.#addressOf(part), part.size);
        } catch (cause) {
          // Python hears only that a file cannot be read.
          const error =
            cause instanceof DownloadError ? cause : new DownloadError("files.bin", cause);
          postMessage({ missing: error.message });
          throw error;
        }
      };
      listFiles(python.FS, part.files, () => this.#early.get(part) ?? obtain());
    }
  }

  /**
   * Those that are linked before anything is imported, so that a snapshot can have them.
   * @param {(path: string) => Promise<WebAssembly.Module>} compile
   * @returns {Promise<import("./linker.js").Libraries>}
   */
  async libraries(compile) {
    const paths = (await this.index).libraries ?? [];
    return Promise.all(paths.map(async (path) => [path, await compile(path)]));
  }

  /** @param {import("pyodide").PyodideAPI} python */
  async import(python) {
    const { modules } = await this.index;
    // The whole engine still has its Unicode tables.
    const present = this.spec.isCompiled ? [...modules, "unicodedata"] : modules;
    python.pyimport("_on_demand").pass_over(present.join(" "));
    importAhead(python, this.spec.imports);
  }

  /** @param {Part} part */
  #addressOf({ url }) {
    return new URL(url, this.spec.index).href;
  }
}

/**
 * A first import can take a phone a minute. As part of the start, it is not taken for an endless loop.
 * @param {import("pyodide").PyodideAPI} python
 * @param {string[]} names
 */
export function importAhead(python, names) {
  const program = "from pizarra.kit.running.libraries import import_ahead; import_ahead";
  python.runPython(`${program}(${JSON.stringify(names)})`, { globals: python.toPy({}) });
}
