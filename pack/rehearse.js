// Rehearses a start. Runs each program of programs.json in turn, in one Pyodide, and writes to
// imported.json which modules had been imported after each. The kit's bytecode goes to precompiled/.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.js";

// A frozen module is part of the WebAssembly, and its file is never read.
const MODULES_FROM_FILES = "' '.join(name for name in sys.modules if not _imp.is_frozen(name))";

const env = { PYTHONNODEBUGRANGES: "1" }; // as in compile.js
const python = await loadPyodide({ env, stdLibURL: "library/zips/stdlib.zip" });
python.mountNodeFS("/lib/python3.14/precompiled", "rehearsal/precompiled");
python.mountNodeFS("/packages", "rehearsal/packages");
python.runPython("import _imp, sys; sys.path.append('/packages')");

/** @type {Record<string, string>} */
const programs = JSON.parse(readFileSync("rehearsal/programs.json", "utf8"));
const imported = Object.entries(programs).map(([name, program]) => {
  python.runPython(program);
  return [name, python.runPython(MODULES_FROM_FILES).split(" ")];
});
writeFileSync("rehearsal/imported.json", JSON.stringify(Object.fromEntries(imported)));

python.runPython(`
import _precompiled, pathlib
for path in sorted(pathlib.Path("/packages/pizarra").rglob("*.py")):
    if path.parent.name != "notebook":  # few pages use it, and those are slow to start anyway
        _precompiled.precompile(path.read_bytes())
`);
