// Usage: node rehearsal.mjs, in the folder that rehearsal.py has prepared.
// Imports a lecture's packages in the browser's own Python, and writes down what that reads.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @type {{lib: string, folders: string[], imports: string[]}} */
const { lib, folders, imports } = JSON.parse(readFileSync("plan.json", "utf8"));
const [{ loadPyodide }, glue] = await Promise.all(
  ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(pathToFileURL(name).href)),
);

// Node would quote the line that threw, and Pyodide is one line, a megabyte long.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});

async function rehearse() {
  const mount = (/** @type {any} */ { FS }) => {
    for (const folder of folders) {
      FS.mkdirTree(folder);
      FS.mount(FS.filesystems.NODEFS, { root: `files${folder}` }, folder);
    }
  };
  const python = await loadPyodide({
    indexURL: process.cwd(),
    env: { PYTHONPATH: lib, PYTHONHASHSEED: "0" },
    createPyodideModule: (/** @type {any} */ settings) =>
      glue.default({ ...settings, preRun: [...settings.preRun, mount] }),
  });
  python.runPython("import _start; _start.import_numpy(); import pizarra.kit.session");
  const { FS, LDSO } = python._module;
  const [open, linked] = [FS.open, Object.keys(LDSO.loadedLibsByName)];
  /** @param {string} program */
  const readBy = (program) => {
    const paths = new Set();
    FS.open = (/** @type {unknown[]} */ ...parameters) => {
      const stream = open(...parameters);
      if (FS.isFile(stream.node.mode)) paths.add(stream.path);
      return stream;
    };
    python.runPython(`import sys; sys.dont_write_bytecode = False
from pizarra.kit.running.libraries import draw_a_sample, import_ahead
${program}`);
    return [...paths];
  };

  const imported = readBy(`import_ahead(${JSON.stringify(imports)})`);
  const opened = Object.values(LDSO.loadedLibsByHandle);
  const libraries = Object.entries(LDSO.loadedLibsByName).filter(([n]) => !linked.includes(n));
  // One that another library needs, or that shares its names with all, is linked in another way.
  const areSimple = libraries.every(([, each]) => opened.includes(each) && !each.global);
  const drawn = readBy("draw_a_sample()");
  const modules = python.runPython(
    "' '.join(name for name, module in [*sys.modules.items()] if getattr(module, '__file__', None))",
  );
  return {
    imported,
    drawn,
    modules: modules.split(" "),
    libraries: areSimple ? libraries.map(([path]) => path) : null,
  };
}

await rehearse(); // leaves bytecode, and whatever else a package keeps, such as a list of fonts
writeFileSync("found.json", JSON.stringify(await rehearse()));
