// Starts Python the quick way: from our own archives, or from where an earlier visit left it.
import { libOf, packagesOf, readArchive, write } from "./archives.js";
import { download } from "./downloads.js";
import { boot, downloadScripts } from "./engine.js";
import { link } from "./linker.js";
import { compileLoops, replaceLoops } from "./loops.js";
import { Shelf } from "./shelf.js";
import { bootFromSnapshot, takeSnapshot } from "./snapshot.js";
import { Unpacker } from "./unpacker.js";

const ENGINE = "pyodide.asm.wasm";
const BYTECODE = "bytecode";

/** @typedef {(name: string) => Promise<WebAssembly.Module>} Compile */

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
  const editedKit = kit.href.startsWith(downloads.folder.href) ? null : kit;
  return new Start(downloads, editedKit, new Shelf(root, [variant, kit]), ios).run();
}

class Start {
  /**
   * @param {import("./downloads.js").Downloads} downloads
   * @param {URL | null} editedKit its source, if it has changed since the runtime was packed
   * @param {Shelf} shelf
   * @param {boolean} avoidWasmGC
   */
  constructor(downloads, editedKit, shelf, avoidWasmGC) {
    this.downloads = downloads;
    this.editedKit = editedKit;
    this.shelf = shelf;
    /** @type {Promise<import("./engine.js").Manifest>} */
    this.manifest = downloads.file("manifest.json", (response) => response.json());
    this.scripts = downloadScripts(downloads, "pyodide.asm.js", avoidWasmGC);
  }

  async run() {
    const starting = this.shelf.find().then((snapshot) => {
      if (!snapshot) return this.#afresh();
      return this.#resume(snapshot).catch((error) => {
        console.warn("Starting Python afresh.", error);
        return this.#afresh();
      });
    });
    const [python] = await Promise.all([starting, this.manifest, this.scripts]);
    return python;
  }

  /** Each stage is downloaded while Python works on the one before, which a slow link repays. */
  async #afresh() {
    const unpacker = new Unpacker(this.downloads, this.manifest);
    const prepared = unpacker.ready.then(([, { bytesAtStart }]) => {
      this.downloads.expected = bytesAtStart;
    });
    /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
    const modules = new Map();
    const compile = async (/** @type {string} */ name, onArrived = () => {}) => {
      const bytes = await unpacker.file(name, onArrived);
      modules.set(name, bytes);
      return WebAssembly.compile(bytes);
    };
    const archive = (/** @type {string} */ name) => unpacker.file(name).then(readArchive);

    const [engineIsHere, onEngine] = signal();
    const booting = Promise.all([
      this.#engine((name) => compile(name, onEngine)),
      archive("python"),
    ]).then(([engine, stdlib]) => {
      const lib = libOf(engine);
      return boot(engine, { env: { PYTHONPATH: lib } }, async ({ FS }) => write(FS, lib, stdlib));
    });
    const numpy = engineIsHere.then(() =>
      Promise.all([this.#libraries(compile), archive("numpy")]),
    );
    const kit = numpy.then(() =>
      Promise.all([archive("kit"), this.#editedSources(), compileLoops(compile)]),
    );
    const withNumpy = Promise.all([booting, numpy]).then(([python, [libraries, files]]) => {
      write(python.FS, libOf(python.lockfile), files);
      const places = link(python._module, libraries);
      python.pyimport("sys").path_importer_cache.clear(); // its folder listings are out of date
      python.pyimport("_start").import_numpy();
      return { python, places };
    });

    const [{ python, places }, [packed, sources, loops]] = await Promise.all([
      withNumpy,
      kit,
      prepared,
    ]);
    const files = sources ? packed.filter(([path]) => !path.includes("/pizarra/")) : packed;
    write(python.FS, libOf(python.lockfile), files);
    write(python.FS, packagesOf(python), Object.entries(sources ?? {}));
    python.pyimport("_start").import_kit(!sources);
    // A snapshot holds no files, and only the packed kit's can be had again.
    if (!sources) {
      const take = () => takeSnapshot(python._module, places);
      this.shelf.keep(take, modules).then(() => this.#keepBytecode(python));
    }
    replaceLoops(python, loops);
    return python;
  }

  /** @param {import("./snapshot.js").Snapshot} snapshot */
  async #resume(snapshot) {
    this.downloads.expected = 0;
    if (!this.downloads.expectedBesides) this.downloads.onProgress(1);
    const compile = this.shelf.compile.bind(this.shelf);
    const [engine, libraries] = [this.#engine(compile), this.#libraries(compile)];
    const booting = engine.then((engine) => bootFromSnapshot(engine, libraries, snapshot));
    const [python, loops, bytecode] = await Promise.all([
      booting,
      compileLoops(compile),
      this.shelf.read(BYTECODE),
      libraries,
    ]);
    python.pyimport("_start").resume(bytecode);
    this.#keepBytecode(python);
    replaceLoops(python, loops);
    return python;
  }

  /** Compiling is a third of a widget's first frame. @param {import("pyodide").PyodideAPI} python */
  #keepBytecode(python) {
    this.shelf.keepLatest(BYTECODE, () => {
      const news = python.pyimport("pizarra.kit.running.bytecode").to_save();
      const bytes = news?.toJs();
      news?.destroy();
      return bytes;
    });
  }

  /**
   * @param {Compile} compile
   * @returns {Promise<import("./engine.js").Engine>}
   */
  async #engine(compile) {
    const [{ info }, wasm, scripts] = await Promise.all([
      this.manifest,
      compile(ENGINE),
      this.scripts,
    ]);
    return { info, wasm, ...scripts };
  }

  /**
   * @param {Compile} compile
   * @returns {Promise<import("./linker.js").Libraries>}
   */
  async #libraries(compile) {
    const manifest = await this.manifest;
    const [lib, names] = [libOf(manifest), Object.entries(manifest.libraries)];
    return Promise.all(names.map(async ([name, path]) => [`${lib}/${path}`, await compile(name)]));
  }

  /** @returns {Promise<Record<string, string> | null>} */
  async #editedSources() {
    return this.editedKit && download(this.editedKit, (response) => response.json());
  }
}

/** @returns {[Promise<void>, () => void]} a promise, and what fulfils it */
function signal() {
  let give = () => {};
  /** @type {Promise<void>} */
  const given = new Promise((resolve) => {
    give = resolve;
  });
  return [given, give];
}
