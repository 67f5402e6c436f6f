"""What the builder must know of Pyodide to give a deck its packages. Sites get none of it."""

import json
import re
from pathlib import Path

from .runtime import WHEELS
from .tools import PYODIDE, WORK, run, save


def write(target: Path) -> None:
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    # Where Pyodide's own loader would look.
    loader = (PYODIDE / "pyodide.mjs").read_text(encoding="utf-8")
    [(before, after)] = set(re.findall(r"`(https://[^`$]+/v)\$\{\w+\}(/full/)`", loader))
    [numpy] = WHEELS.glob("numpy-*.whl")
    run("node", "pack/modules.js")
    facts = {
        "address": f"{before}{version}{after}",
        "lock": json.loads((PYODIDE / "pyodide-lock.json").read_bytes()),
        "modules": json.loads((WORK / "modules.json").read_bytes()),
        "numpy": numpy.name.split("-")[1],
    }
    save(target / "pyodide.json", json.dumps(facts).encode())
