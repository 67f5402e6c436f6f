"""Pyodide's WebAssembly and JavaScript as the quick start has them, less what it cannot use."""

import shutil
from pathlib import Path

from . import glue, wasm
from .runtime import ENGINE, library_files
from .tools import PYODIDE, run, save

UNICODE_TABLES_SIZE = 705_488


def write(target: Path) -> None:
    script = (PYODIDE / "pyodide.asm.mjs").read_text(encoding="utf-8")
    save(target / "pyodide.asm.js", glue.tighten(glue.let_wasm_gc_be_avoided(script)).encode())
    shutil.copy(PYODIDE / ENGINE, target)
    for path, content in library_files().items():
        if path.endswith(".so"):
            save(target / "libraries" / path.replace("/", "."), content)
    run("node", "pack/trim.js", str(target))
    run("node", "pack/simd/main.js", str(target / "loops.wasm"))
    (target / "tables").mkdir()
    run("node", "pack/tables.js", str(target / "tables"))

    # Zeros keep everything else in its place, and compress to nothing.
    module = (target / ENGINE).read_bytes()
    memory = wasm.memory_of(module)
    save_unicode_tables(memory, target / "tables")
    for file in target.glob("tables/*"):
        blank_table(memory, int(file.name.split(".")[1]), file.read_bytes())
    save(target / ENGINE, wasm.with_memory(module, memory))


def save_unicode_tables(memory: bytearray, folder: Path) -> None:
    """The constants of `unicodedata` lie between its docstring and that of the next module."""
    start = memory.index(b"This module provides access to the Unicode Character Database")
    end = memory.index(b"This module performs file control")
    if end - start != UNICODE_TABLES_SIZE:
        raise ValueError("pack/engine.py expects fcntl to follow unicodedata")
    save(folder / f"unicodedata.{start}.table", bytes(memory[start:end]))


def blank_table(memory: bytearray, address: int, table: bytes) -> None:
    if not memory.startswith(table, address):
        raise ValueError(f"pack/codec_tables.py took the variables at {address} for a table")
    memory[address : address + len(table)] = bytes(len(table))
