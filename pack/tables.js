// Usage: node pack/tables.js FOLDER. Writes there the tables that pack/codec_tables.py finds.
import { loadPyodide } from "./pyodide.js";

const python = await loadPyodide();
python.mountNodeFS("/pack", "pack");
python.mountNodeFS("/tables", process.argv[2]);
python.runPython(`
import pathlib, runpy

for name, content in runpy.run_path("/pack/codec_tables.py")["tables"]().items():
    pathlib.Path("/tables", name).write_bytes(content)
`);
