"""When our own start breaks, Pyodide starts by its documented means, and computes the same."""

from itertools import groupby
from pathlib import Path

import pytest

import pizarra

PUBLISHED = Path(__file__).parents[2] / "node_modules" / "pyodide"
RUNTIME = Path(pizarra.__file__).parent / "vendor" / "runtime"
[NUMPY] = (f"plain/{path.name}" for path in RUNTIME.glob("plain/numpy-*.whl"))
EXERCISE = Path(__file__).with_name("exercise.py").read_text(encoding="utf-8")
ARITHMETIC = Path(__file__).with_name("arithmetic.py").read_text(encoding="utf-8")
HANG = b"export default () => hang({afterDownloads: true})"
STALL = b"export default () => hang({afterDownloads: false})"
EVERY_PROPERTY = """
import unicodedata as u, zlib
facts = [
    (u.name(c, ""), u.category(c), u.numeric(c, 0), u.normalize("NFKC", c), u.ucd_3_2_0.category(c))
    for c in map(chr, [*range(0x3400), *range(0xF900, 0x1FFFF, 7)])
]
result = zlib.crc32(repr(facts).encode())
"""
UPLOAD = """
from pizarra.kit.controls.file import Upload
result = Upload("", "Año;Cuota €".encode("cp1252")).text
"""


def test_pyodides_files_have_no_edit_but_the_iphone_guard():
    for ours, theirs in {
        "pyodide.js": "pyodide.mjs",
        "plain/pyodide.asm.wasm": "pyodide.asm.wasm",
        "plain/python_stdlib.zip": "python_stdlib.zip",
    }.items():
        assert (RUNTIME / ours).read_bytes() == (PUBLISHED / theirs).read_bytes()
    glue = (RUNTIME / "plain/pyodide.asm.js").read_bytes()
    unguarded = glue.replace(b"if(Module.avoidWasmGC)return 0;", b"")
    assert glue != unguarded == (PUBLISHED / "pyodide.asm.mjs").read_bytes()


def test_a_start_that_hangs_gives_way_to_one_that_computes_the_same(new_worker):
    plain, ours = new_worker(), new_worker()
    plain.faults["pyodide.asm.js"] = HANG
    progress = plain.start("plain")
    assert NUMPY in plain.requested
    assert progress[-1] == 1
    assert [fraction for fraction, _ in groupby(progress)].count(1) == 2  # once for each start

    plain.faults.clear()
    ours.start()
    assert plain.run(EXERCISE) == ours.run(EXERCISE)
    assert plain.run(ARITHMETIC) == ours.run(ARITHMETIC)
    assert plain.run(EVERY_PROPERTY) == ours.run(EVERY_PROPERTY)
    assert plain.run(UPLOAD) == "Año;Cuota €"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("plain/pyodide-lock.json", b"<h1>Sign in</h1>"),
        ("plain/pyodide.asm.js", "missing"),
        ("plain/python_stdlib.zip", "truncated"),
        (NUMPY, "truncated"),
    ],
)
def test_a_failed_download_is_named(worker, name, fault):
    worker.faults[name] = fault
    with pytest.raises(RuntimeError, match=f"^Could not load {name} "):
        worker.start("plain")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (HANG, "Python was still starting after 60 seconds"),
        (STALL, r"Could not load plain/python_stdlib.zip \(nothing has arrived for 60 seconds\)"),
    ],
    ids=["hang", "stall"],
)
def test_a_minute_of_silence_is_reported(worker, script, reason):
    worker.faults["plain/pyodide.asm.js"] = script
    with pytest.raises(RuntimeError, match=reason):
        worker.start("plain")
