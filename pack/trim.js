// Usage: node pack/trim.js FOLDER, which holds pyodide.asm.wasm, pyodide.asm.js and libraries/.
// Python exports all of libc, libc++ and more, for whatever library may be linked to it. The quick start
// links only NumPy's, so the other exports go, and with them the code that nothing else calls.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const FOR_CTYPES = /^_?Py/;
const FOR_SNAPSHOTS = /^(sbrk|emscripten_stack_get_.*)$/;
// Binaryen may use any feature that it is allowed, and the oldest browsers lack the newer ones.
const { Features: allow } = binaryen;
const FEATURES =
  allow.BulkMemory |
  allow.BulkMemoryOpt |
  allow.ExceptionHandling |
  allow.Multivalue |
  allow.MutableGlobals |
  allow.NontrappingFPToInt |
  allow.ReferenceTypes |
  allow.SignExt;

process.chdir(process.argv[2]);
const compile = (/** @type {string} */ path) => new WebAssembly.Module(readFileSync(path));
const engine = compile("pyodide.asm.wasm");
const libraries = readdirSync("libraries").map((name) => compile(`libraries/${name}`));
const imported = new Set(
  [engine, ...libraries].flatMap((module) =>
    WebAssembly.Module.imports(module).map(({ name }) => name),
  ),
);
const words = new Set(readFileSync("pyodide.asm.js", "utf8").match(/[\w$]+/g));

const module = binaryen.readBinary(readFileSync("pyodide.asm.wasm"));
module.setFeatures(FEATURES);
for (const { name } of WebAssembly.Module.exports(engine)) {
  const isNamed = imported.has(name) || words.has(name) || words.has(`_${name}`);
  if (!isNamed && !FOR_CTYPES.test(name) && !FOR_SNAPSHOTS.test(name)) module.removeExport(name);
}
module.runPasses(["remove-unused-module-elements"]);
writeFileSync("pyodide.asm.wasm", module.emitBinary());
