"""Paths and helpers that every packing step uses."""

import shutil
import subprocess
from pathlib import Path

PACK = Path(__file__).parent
ROOT = PACK.parent
PACKAGE = ROOT / "src" / "pizarra"
VENDOR = PACKAGE / "vendor"
WORK = ROOT / ".pack"  # what one step leaves for the next, kept between runs
PYODIDE = WORK / "node_modules" / "pyodide"
KIT_FILES = [PACKAGE / "__init__.py", *sorted((PACKAGE / "kit").rglob("*.py"))]


def run(program: str, *arguments: str, cwd: Path = WORK) -> None:
    """Run a program, keeping its output for the error if it fails."""
    subprocess.run(
        [shutil.which(program) or program, *arguments],  # on Windows, npm is npm.cmd
        cwd=cwd,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
