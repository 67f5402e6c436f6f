"""Runs in the browser: skips compiling a source file whose bytecode came with the runtime.

Bytecode is filed under the hash of its source, so a file that was edited is compiled as usual.
"""

import _imp
import marshal
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from pathlib import Path
from types import CodeType
from typing import Any

FOLDER = Path("/lib/python3.14/precompiled")
compile_source = SourceFileLoader.source_to_code


def bytecode_file(source: bytes) -> Path:
    return FOLDER / source_hash(source).hex()


def precompile(source: bytes) -> None:
    """Called while the runtime is packed."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    code = compile(source, "", "exec", dont_inherit=True, optimize=2)
    bytecode_file(source).write_bytes(marshal.dumps(code))


def source_to_code(loader: SourceFileLoader, data: Any, path: str, **options: Any) -> CodeType:
    if not (isinstance(data, bytes) and (file := bytecode_file(data)).exists()):
        return compile_source(loader, data, path, **options)
    code: CodeType = marshal.loads(file.read_bytes())
    _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]
    return code


def install() -> None:
    SourceFileLoader.source_to_code = source_to_code  # type: ignore[method-assign, assignment]
