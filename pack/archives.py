"""Deals the files of the standard library and packages into archives, by when they are needed."""

import json
from collections import defaultdict

Files = dict[str, bytes]

# An archive holds the modules that its program imports and no earlier program did.
PROGRAMS = {
    "python": "pass",
    "numpy": "import _start; _start.import_numpy()",
    "kit": "import pizarra.kit.session",
    "common": """
import base64, bisect, csv, decimal, difflib, fractions, gzip, heapq, html, importlib, io, numpy
import random, statistics, string, textwrap, traceback, zipfile
import encodings.cp437, encodings.cp1252, encodings.latin_1, encodings.utf_8_sig, encodings.utf_16
file = io.BytesIO()
numpy.savez_compressed(file, x=numpy.arange(3))
numpy.load(io.BytesIO(file.getvalue()))["x"]
traceback.format_exception(NameError("x"))
importlib.invalidate_caches()
numpy.median(numpy.unique(numpy.arange(3.0)))
numpy.percentile(numpy.arange(3.0), 50)
""",
    "numpy-extras": "import numpy.fft, numpy.ma, numpy.polynomial, numpy.rec",
    "numpy-random": "import numpy.random",
    "cjk": "import _codecs_cn, _codecs_hk, _codecs_jp, _codecs_kr, _codecs_tw",
    "unicode": "import unicodedata",
    "exercises": "import pizarra.kit.practice.attempt, pizarra.kit.practice.requests",
    "charsets": """
from pizarra.kit.controls.file import ENCODINGS, Upload
for encoding in [*ENCODINGS, "utf_8_sig"]:
    Upload("", "Año;Cuota €".encode(encoding)).text
""",
}
REST = {"site-packages/pizarra/": "kit-rest", "site-packages/": "numpy-rest", "": "stdlib-rest"}


def module_name(path: str) -> str | None:
    """`site-packages/numpy/fft/__init__.pyc` is `numpy.fft`; a data file has no name."""
    if not path.endswith((".pyc", ".so", ".table")):
        return None
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def deal(files: Files, imported: dict[str, list[str]]) -> dict[str, Files]:
    """Give each file to the first archive whose program imported it, or else to the rest."""
    archives: dict[str, Files] = defaultdict(dict)
    for path, content in sorted(files.items()):
        rest = next(name for folder, name in REST.items() if path.startswith(folder))
        module = module_name(path)
        needed_by = (name for name, modules in imported.items() if module in modules)
        # No import asks for a data file. NumPy's METADATA comes with importlib.metadata.
        archives[next(needed_by, rest) if module else "common"][path] = content
    return archives


def on_demand_index(archives: dict[str, Files]) -> bytes:
    """For each module, the file to download."""
    index = {module_name(path): f"{name}.bin" for name, files in archives.items() for path in files}
    index.pop(None, None)
    return json.dumps(index).encode()


def take_libraries(archive: Files) -> Files:
    """Take the compiled libraries out, leaving empty files for Python's finder to find."""
    libraries = {path: content for path, content in archive.items() if path.endswith(".so")}
    archive.update(dict.fromkeys(libraries, b""))
    return libraries


def encode(files: Files) -> bytes:
    """One line of JSON, {path: size}, then the files end to end, to be compressed as one."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    return sizes.encode() + b"\n" + b"".join(files.values())
