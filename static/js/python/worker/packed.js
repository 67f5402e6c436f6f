// Starts Python the quick way: from our own archives, or from where an earlier visit left it.
import { LIB, PACKAGES, readArchive, write } from "./archives.js";
import { download } from "./downloads.js";
import { boot, compile, downloadEngine } from "./engine.js";
import { link } from "./linker.js";
import { Shelf } from "./shelf.js";
import { bootFromSnapshot, takeSnapshot } from "./snapshot.js";

/**
 * @param {import("./runtime.js").Site} site
 * @param {import("./downloads.js").Downloads} downloads
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPacked({ root, runtime, kit, ios }, downloads) {
  // pack/browser/_on_demand.py looks this up each time: a snapshot cannot hold a function of ours.
  Object.assign(globalThis, { downloadArchive: downloads.blocking.bind(downloads) });
  // With wasm-gc and without, the same runtime leaves different memory behind.
  const variant = new URL(ios ? "#no-wasm-gc" : "", runtime);
  return new Start(downloads, kit, new Shelf(root, [variant, kit]), ios).run();
}

class Start {
  /**
   * @param {import("./downloads.js").Downloads} downloads
   * @param {URL} kit
   * @param {Shelf} shelf
   * @param {boolean} avoidWasmGC
   */
  constructor(downloads, kit, shelf, avoidWasmGC) {
    this.downloads = downloads;
    this.kit = kit;
    this.shelf = shelf;
    /** @type {Promise<import("./engine.js").Manifest>} */
    this.manifest = downloads.file("manifest.json", async (response) => {
      const manifest = await response.json();
      downloads.expected = manifest.bytesAtStart;
      return manifest;
    });
    this.engine = downloadEngine(downloads, this.manifest, avoidWasmGC);
  }

  async run() {
    const starting = this.shelf.find().then((snapshot) => {
      if (!snapshot) return this.#afresh();
      return this.#resume(snapshot).catch((error) => {
        console.warn("Starting Python afresh.", error);
        return this.#afresh();
      });
    });
    const [python] = await Promise.all([starting, this.engine]);
    return python;
  }

  async #afresh() {
    const [engine, stdlib] = await Promise.all([
      this.engine,
      this.downloads.file("python.bin", readArchive),
    ]);
    // NumPy comes second, so that a slow connection has something to carry while Python boots.
    const [libraries, numpy, sources, python] = await Promise.all([
      this.#libraries(),
      this.downloads.file("numpy.bin", readArchive),
      download(this.kit, (response) => response.json()),
      boot(engine, { env: { PYTHONPATH: LIB } }, async ({ FS }) => write(FS, LIB, stdlib)),
    ]);
    write(python.FS, LIB, numpy);
    write(python.FS, PACKAGES, Object.entries(sources));
    const places = link(python._module, libraries);
    python.pyimport("sys").path_importer_cache.clear(); // its folder listings are out of date
    python.pyimport("_start").import_kit();
    this.shelf.keep(() => takeSnapshot(python._module, places));
    return python;
  }

  /** @param {import("./snapshot.js").Snapshot} snapshot */
  async #resume(snapshot) {
    const libraries = this.#libraries();
    const booting = this.engine.then((engine) => bootFromSnapshot(engine, libraries, snapshot));
    const [python] = await Promise.all([booting, libraries]);
    python.pyimport("_start").resume();
    return python;
  }

  /** @returns {Promise<import("./linker.js").Libraries>} */
  async #libraries() {
    const names = Object.entries((await this.manifest).libraries);
    return Promise.all(
      names.map(async ([name, path]) => [
        `${LIB}/${path}`,
        await this.downloads.file(name, compile),
      ]),
    );
  }
}
