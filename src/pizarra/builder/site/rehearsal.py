"""Runs a lecture's packages in the browser's Python, under Node, to learn what a start reads."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from zstandard import decompress

from ..markdown.maths.node import find_node
from ..paths import VENDOR
from ..widgets.wheels import PYTHON

Files = dict[str, bytes]  # by path in the browser

LIB = f"/lib/python{PYTHON}"
FOLDERS = {"site": f"{LIB}/site-packages", "stdlib": LIB, "dynlib": "/usr/lib"}
SCRIPT = Path(__file__).with_suffix(".mjs")

_RUNTIME = VENDOR / "runtime"
_MOUNTED = [LIB, "/usr/lib", "/home/pyodide"]
_WRITTEN = 10**9  # when every file was, as in lazy-files.js: bytecode is checked against it
_SECONDS = 600
_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "plain/pyodide.asm.js",
    "pyodide.asm.wasm": "plain/pyodide.asm.wasm",
    "pyodide-lock.json": "plain/pyodide-lock.json",
}


class RehearsalError(Exception):
    pass


class Rehearsal(NamedTuple):
    imported: Files  # what importing the packages reads, of the runtime's files too
    drawn: Files  # what a first figure reads besides
    modules: list[str]
    libraries: list[str] | None  # the compiled ones, in order; None if a snapshot cannot hold them


def rehearse(packages: Mapping[str, bytes], imports: Sequence[str]) -> Rehearsal:
    """Raises RehearsalError."""
    at_start, on_demand = _runtime_files()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for mounted in _MOUNTED:
            (folder / f"files{mounted}").mkdir(parents=True)
        for path, content in (at_start | on_demand | dict(packages)).items():
            file = folder / f"files{path}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            os.utime(file, (_WRITTEN, _WRITTEN))
        for target, source in _PYODIDE.items():
            (folder / target).write_bytes((_RUNTIME / source).read_bytes())
        (folder / "python_stdlib.zip").touch()
        plan = {"lib": LIB, "folders": _MOUNTED, "imports": imports}
        (folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
        _run(folder)
        found = json.loads((folder / "found.json").read_bytes())

        def read(paths: list[str]) -> Files:
            files = {path: folder / f"files{path}" for path in paths if path not in at_start}
            return {path: file.read_bytes() for path, file in files.items() if file.is_file()}

        drawn = [path for path in found["drawn"] if path not in found["imported"]]
        return Rehearsal(read(found["imported"]), read(drawn), found["modules"], found["libraries"])


def _run(folder: Path) -> None:
    try:
        node = subprocess.run(
            [find_node(), "--liftoff", "--no-wasm-tier-up", SCRIPT],
            cwd=folder,
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RehearsalError(str(error)) from None
    if node.returncode:
        raise RehearsalError(node.stderr.decode(errors="replace").strip().rpartition("\n")[2])


def _runtime_files() -> tuple[Files, Files]:
    """Those that every start has, and the rest. pack/archives.py has written them."""
    manifest = json.loads((_RUNTIME / "manifest.json").read_bytes())
    at_start, on_demand = Files(), Files()
    for path in _RUNTIME.glob("*.bin"):
        if not path.stem.endswith(".wasm"):
            archive = BytesIO(decompress(path.read_bytes()))
            sizes = json.loads(archive.readline())
            files = at_start if path.stem in manifest["sizes"] else on_demand
            files |= {f"{LIB}/{name}": archive.read(size) for name, size in sizes.items()}
    for name, library in manifest["libraries"].items():
        at_start[f"{LIB}/{library}"] = decompress((_RUNTIME / f"{name}.bin").read_bytes())
    return at_start, on_demand
