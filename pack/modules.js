// Lists the top-level modules that Pyodide has with no package loaded, for pack/distribution.py.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.js";

const program = `
import json, pkgutil, sys
files = (module.name for module in pkgutil.iter_modules())
json.dumps(sorted({*files, *sys.builtin_module_names, "__main__", "js", "pyodide_js"}))
`;
writeFileSync("modules.json", (await loadPyodide()).runPython(program));
