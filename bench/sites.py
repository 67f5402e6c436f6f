"""The sites that ours is compared with."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pack.tools import ROOT, run
from pack.versions import wheels

OTHER = "other/"  # where the host has the other checkout's site
_STOCK = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def stock_files(folder: Path) -> dict[str, bytes]:
    """Pyodide as it is published, with a page for it."""
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return files | {n: (ROOT / "node_modules" / "pyodide" / n).read_bytes() for n in _STOCK}


def baseline_files() -> dict[str, bytes]:
    files = stock_files(ROOT / "bench" / "baseline")
    with TemporaryDirectory() as folder:
        run(sys.executable, "-m", "pip", "download", *wheels("compiled"), cwd=Path(folder))
        [wheel] = Path(folder).glob("numpy-*")
        files["numpy.whl"] = wheel.read_bytes()
    return {f"baseline/{name}": content for name, content in files.items()}


def built_files(checkout: Path) -> dict[str, bytes]:
    """What `pizarra build` has left in another checkout."""
    site = checkout / "site"
    files = (path for path in site.rglob("*") if path.is_file())
    return {OTHER + path.relative_to(site).as_posix(): path.read_bytes() for path in files}
