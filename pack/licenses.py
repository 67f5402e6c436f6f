"""The licences of everything that is shipped."""

import json
from pathlib import Path

from .runtime import WHEELS, unzip
from .tools import WORK, save

PYODIDE_NOTICE = """\
Pyodide (https://pyodide.org) is under the Mozilla Public License 2.0, which follows.
Its source is at https://github.com/pyodide/pyodide. It contains CPython, copyright the Python
Software Foundation, under the PSF License: https://docs.python.org/3/license.html.
Pizarra ships the Python modules of Pyodide, CPython and its packages both as published and as
bytecode without docstrings, two copies of pyodide.asm.js as changed by pack/glue.py in
Pizarra's source, and a copy of pyodide.asm.wasm as trimmed by pack/engine.py, under
the same licence.

"""


def write(target: Path) -> None:
    for folder in json.loads((WORK / "package-lock.json").read_bytes())["packages"]:
        name = folder.rpartition("node_modules/")[2].lstrip("@").replace("/", "-")
        for licence in (WORK / folder).glob("LICEN[CS]E*"):
            save(target / f"{name}.txt", licence.read_bytes())

    # Pyodide's npm package has no licence file; pyodide-build carries the same text.
    [mpl] = WORK.glob("library/compiler/pyodide_build-*.dist-info/licenses/LICENSE")
    save(target / "pyodide.txt", PYODIDE_NOTICE.encode() + mpl.read_bytes())

    for path in WHEELS.glob("*.whl"):
        texts = [text for name, text in unzip(path).items() if ".dist-info/licenses/" in name]
        save(target / f"{path.name.partition('-')[0]}.txt", b"\n\n".join(texts))
