// Starts Python the quick way: from our own archives, or from where an earlier visit left it.
import { libOf, packagesOf, readArchive, write } from "./archives.js";
import { download } from "./downloads.js";
import { boot, downloadScripts } from "./engine.js";
import { link } from "./linker.js";
import { compileLoops, replaceLoops } from "./loops.js";
import { PackedPackages } from "./packages.js";
import { Shelf } from "./shelf.js";
import { bootFromSnapshot, takeSnapshot } from "./snapshot.js";
import { Unpacker } from "./unpacker.js";

const ENGINE = "pyodide.asm.wasm";
// Other libraries than NumPy's need what pack/engine.py leaves out of ours.
const WHOLE_ENGINE = `plain/${ENGINE}`;
const BYTECODE = "bytecode";

/** @typedef {(name: string) => Promise<WebAssembly.Module>} Compile */

/**
 * @param {import("./runtime.js").Site} site
 * @param {import("./downloads.js").Downloads} downloads
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPacked({ root, runtime, kit, ios, packages }, downloads) {
  // pack/browser/_on_demand.py looks this up each time: a snapshot cannot hold a function of ours.
  Object.assign(globalThis, { downloadArchive: downloads.atOnce.bind(downloads) });
  // With wasm-gc and without, the same runtime leaves different memory behind.
  const variant = new URL(ios ? "#no-wasm-gc" : "", runtime);
  const editedKit = kit.href.startsWith(downloads.folder.href) ? null : kit;
  const inputs = packages ? [variant, kit, new URL(packages.index)] : [variant, kit];
  const shelf = new Shelf(root, inputs, Boolean(packages));
  return new Start(downloads, editedKit, shelf, ios, packages).run();
}

class Start {
  /** @type {Unpacker | undefined} */
  #lateUnpacker;

  /**
   * @param {import("./downloads.js").Downloads} downloads
   * @param {URL | null} editedKit its source, if it has changed since the runtime was packed
   * @param {Shelf} shelf
   * @param {boolean} avoidWasmGC
   * @param {import("./packages.js").Packages | null} packages
   */
  constructor(downloads, editedKit, shelf, avoidWasmGC, packages) {
    this.downloads = downloads;
    this.editedKit = editedKit;
    this.shelf = shelf;
    /** @type {Promise<import("./engine.js").Manifest>} */
    this.manifest = downloads.file("manifest.json", (response) => response.json());
    this.scripts = downloadScripts(downloads, "pyodide.asm.js", avoidWasmGC);
    this.packages = packages && new PackedPackages(packages, this.#unpacker);
  }

  /** A start from the snapshot has nothing to unpack, unless it has packages. */
  get #unpacker() {
    this.#lateUnpacker ??= new Unpacker(this.downloads, this.manifest);
    return this.#lateUnpacker;
  }

  async run() {
    const starting = this.shelf.find().then((snapshot) => {
      if (!snapshot) return this.#afresh();
      return this.#resume(snapshot).catch((error) => {
        console.warn("Starting Python afresh.", error);
        return this.#afresh();
      });
    });
    const [python] = await Promise.all([
      starting,
      this.manifest,
      this.scripts,
      this.packages?.index,
    ]);
    return python;
  }

  /** Each stage is downloaded while Python works on the one before, which a slow link repays. */
  async #afresh() {
    const [unpacker, { packages }] = [this.#unpacker, this];
    const prepared = unpacker.ready.then(([, { bytesAtStart }]) => {
      this.downloads.expected = bytesAtStart + (packages?.spec.earlyBytes ?? 0);
    });
    /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
    const modules = new Map();
    const compile = async (/** @type {string} */ name, onArrived = () => {}) => {
      const isWhole = name === ENGINE && packages?.spec.isCompiled;
      const bytes = await (isWhole ? this.#wholeEngine(onArrived) : unpacker.file(name, onArrived));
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
    const withPackages = kit.then(() => packages?.download([0, 1]));
    const withNumpy = Promise.all([booting, numpy, packages && withPackages]).then(
      async ([python, [libraries, files]]) => {
        write(python.FS, libOf(python.lockfile), files);
        await packages?.list(python);
        const compileFile = (/** @type {string} */ path) => {
          const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (python.FS.readFile(path));
          modules.set(path, bytes);
          return WebAssembly.compile(bytes);
        };
        const others = (await packages?.libraries(compileFile)) ?? [];
        const places = link(python._module, [...libraries, ...others]);
        python.pyimport("sys").path_importer_cache.clear(); // its folder listings are out of date
        python.pyimport("_start").import_numpy();
        return { python, places };
      },
    );

    const [{ python, places }, [packed, sources, loops]] = await Promise.all([
      withNumpy,
      kit,
      prepared,
      withPackages,
    ]);
    const files = sources ? packed.filter(([path]) => !path.includes("/pizarra/")) : packed;
    write(python.FS, libOf(python.lockfile), files);
    write(python.FS, packagesOf(python), Object.entries(sources ?? {}));
    python.pyimport("_start").import_kit(!sources);
    if ((await packages?.index)?.libraries) await packages?.import(python);
    python.pyimport("_start").settle();
    // A snapshot holds no files, and only the packed kit's can be had again.
    if (!sources) {
      const take = () => takeSnapshot(python._module, places);
      this.shelf.keep(take, modules).then(() => this.#keepBytecode(python));
    }
    await packages?.import(python); // any that the snapshot could not hold
    replaceLoops(python, loops);
    return python;
  }

  /** @param {() => void} onArrived */
  #wholeEngine(onArrived) {
    return this.downloads.file(WHOLE_ENGINE, async (response) => {
      const bytes = new Uint8Array(await response.arrayBuffer());
      onArrived();
      if (!WebAssembly.validate(bytes)) throw new Error("not the file that was published");
      return bytes;
    });
  }

  /** @param {import("./snapshot.js").Snapshot} snapshot */
  async #resume(snapshot) {
    this.downloads.expected = 0;
    this.downloads.onProgress(1);
    const compile = this.shelf.compile.bind(this.shelf);
    const { packages } = this;
    const engine = this.#engine(compile);
    const libraries = Promise.all([
      this.#libraries(compile),
      packages?.libraries(compile) ?? [],
    ]).then((both) => both.flat());
    const booting = engine.then((engine) => bootFromSnapshot(engine, libraries, snapshot));
    const [python, loops, bytecode] = await Promise.all([
      booting,
      compileLoops(compile),
      this.shelf.read(BYTECODE),
      libraries,
      packages?.download([1]),
    ]);
    python.pyimport("_start").resume(bytecode);
    await packages?.list(python);
    await packages?.import(python);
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
