"""Makes pyodide.asm.js, the JavaScript around Python, smaller, quicker, and safe on iOS."""

import re
from collections import Counter

EXPORT = re.compile(r'(_\w+)=Module\["\1"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;')
ASSIGN_EXPORTS = "function assignWasmExports(wasmExports){"
ASSIGN_IN_A_LOOP = (
    "for(const[name,item]of Object.entries(wasmExports))"
    'Module["_"+name]=item instanceof WebAssembly.Global?item.value:item;'
)
ALIGNED_TO_16 = "Math.max(16,2**metadata.memoryAlign)"
# Emscripten's table of addresses. A name of Python's own enters it when a library first asks:
# the proxy is the table's prototype, so it hears only of names that are not yet there.
ADDRESSES_ON_DEMAND = """
var mainExports = {}, GOT = Object.create(new Proxy({}, {get(_, name) {
  if (!Object.hasOwn(mainExports, name) || isInternalSym(name)) return;
  const item = mainExports[name];
  const address = typeof item == "function" ? addFunction(item) : item.value;
  return GOT[name] = new WebAssembly.Global({value: "i32", mutable: true}, address);
}}));
"""


def tighten(source: str) -> str:
    """docs/runtime.md has what each edit saves."""
    return let_libraries_resume(link_on_demand(loop_over_exports(source)))


def let_wasm_gc_be_avoided(source: str) -> str:
    """Without this address, Python calls C functions through JavaScript. See worker/engine.js."""
    opening = "function getPyEMTrampolinePtr(){"
    return replace_once(source, opening, opening + "if(Module.avoidWasmGC)return 0;")


def loop_over_exports(source: str) -> str:
    """A third of the file copies thousands of C names, one by one, to variables it never reads."""
    mentions = Counter(re.findall(r"[\w$]+", source))
    # Declared once, and named twice where it is assigned.
    unread = {match[1] for match in EXPORT.finditer(source) if mentions[match[1]] == 3}
    source = EXPORT.sub(lambda match: "" if match[1] in unread else match[0], source)
    source = re.sub(r"(?<=,)(_\w+),", lambda match: "" if match[1] in unread else match[0], source)
    return replace_once(source, ASSIGN_EXPORTS, ASSIGN_EXPORTS + ASSIGN_IN_A_LOOP)


def link_on_demand(source: str) -> str:
    """Every start would give an address to each of 8,500 names, and NumPy uses a tenth of them."""
    source = replace_once(source, "var GOT={};", ADDRESSES_ON_DEMAND)
    return replace_once(source, "updateGOT(origExports);", "mainExports=origExports;")


def let_libraries_resume(source: str) -> str:
    """worker/linker.js can put one back only at a multiple of 16, and before Python runs.

    The snapshot has all that its constructors did, and they may need a Python to run.
    """
    source = replace_once(source, "Math.pow(2,metadata.memoryAlign)", ALIGNED_TO_16)
    return replace_once(source, "else{addOnPostCtor(init)}", "")


def replace_once(source: str, old: str, new: str) -> str:
    if source.count(old) != 1:
        raise ValueError(f"The pack expects this once in Pyodide's source: {old}")
    return source.replace(old, new)
