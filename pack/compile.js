// Byte-compiles the archives in library/zips/. Bytecode must be made by the Python that will run it,
// so pyodide-build runs inside Pyodide.
import { loadPyodide } from "./pyodide.js";

// Any fixed date will do: it keeps the bytes, and so the visitors' caches, the same on every build.
const SOURCE_DATE_EPOCH = "1000000000";
// Tracebacks cannot quote these lines, so they have no use for columns, which compress badly.
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", SOURCE_DATE_EPOCH };
const python = await loadPyodide({ env });
python.mountNodeFS("/work", process.cwd());
python.runPython(`
import sys
sys.path.append("/work/library/compiler")
from pyodide_build.cli.py_compile import main
main(["/work/library/zips", "--silent", "--compression-level=0"], standalone_mode=False)
`);
