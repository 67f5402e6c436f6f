// Rehearses a start. Compiles the kit, runs each program of programs.json in turn, in one Pyodide, and
// writes to imported.json which modules had been imported after each.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.js";

// A frozen module is part of the WebAssembly, and its file is never read.
const MODULES_FROM_FILES = `' '.join(
    name for name, module in sys.modules.items()
    if not _imp.is_frozen(name) and getattr(module.__spec__, "origin", "") != "frozen"
)`;

const env = { PYTHONNODEBUGRANGES: "1" }; // as in compile.js
const python = await loadPyodide({ env, stdLibURL: "library/zips/stdlib.zip" });
const packages = python.runPython("import site; site.getsitepackages()[0]");
python.mountNodeFS(packages, "rehearsal/site-packages");
// Not py_compile, whose imports would count as a program's.
python.runPython(`
import _imp, marshal, pathlib, sys
from _frozen_importlib_external import MAGIC_NUMBER

for path in list(pathlib.Path("${packages}/pizarra").rglob("*.py")):
    code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True, optimize=2)
    path.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    path.unlink()
sys.path_importer_cache.clear()
sys.modules.pop("unicodedata", None)  # the compiler's own import
`);

/** @type {Record<string, string>} */
const programs = JSON.parse(readFileSync("rehearsal/programs.json", "utf8"));
const imported = Object.entries(programs).map(([name, program]) => {
  python.runPython(program);
  return [name, python.runPython(MODULES_FROM_FILES).split(" ")];
});
writeFileSync("rehearsal/imported.json", JSON.stringify(Object.fromEntries(imported)));
