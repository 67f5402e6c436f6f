"""The runtime's versions, from pyproject.toml and Pyodide's lock file, as pip's arguments."""

import json
import tomllib
from pathlib import Path

from .tools import PYODIDE, ROOT, WORK, save


def requirements(kind: str) -> Path:
    """The `compiled`, `pure` or `compiler` wheels, in a file: pip reads hashes nowhere else."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    lists = project["tool"]["pizarra"]["runtime"] | project["dependency-groups"]
    save(path := WORK / f"{kind}.txt", "\n".join(lists[kind]).encode())
    return path


def wheels(kind: str) -> list[str]:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    platform = "any" if kind == "pure" else f"pyemscripten_{info['abi_version']}_wasm32"
    browser = [f"--python-version={info['python']}", f"--platform={platform}"]
    return ["--no-deps", "--only-binary=:all:", *browser, f"--requirement={requirements(kind)}"]
