import json

import pytest

from tests.runtime.conftest import KIT, PACKAGE

RUNTIME = PACKAGE / "vendor" / "runtime"


def test_numpy_and_the_kit_need_only_the_start_archives(worker):
    progress = worker.start()
    assert progress == sorted(set(progress))
    assert progress[0] > 0
    assert progress[-1] == 1
    assert worker.run(
        "import gc, sys; result = 'pizarra.kit.session' in sys.modules and gc.isenabled()"
    )

    solve = "import numpy; result = numpy.linalg.solve([[2, 0], [1, 4]], [2, 9]).tolist()"
    assert worker.run(solve) == [1, 2]
    assert worker.archives == ["python.bin", "numpy.bin", "kit.bin"]
    assert not [name for name in worker.requested if name.startswith("plain/")]


def test_numpy_is_given_our_loops(worker):
    """test_plain.py holds their results to NumPy's own."""
    worker.start()
    from_the_end_of_the_table = """
import _loops, pyodide_js
places = [_loops.replace(name, 0) for name in ("matmul.f", "add.f", "heaviside.d", "exp.d")]
result = [pyodide_js._module.wasmTable.length - place for place in places]
"""
    *ours, numpys = worker.run(from_the_end_of_the_table)
    assert max(ours) < 30 < numpys


def test_the_pack_has_the_kit_as_it_is_now():
    packed = json.loads((RUNTIME / "plain/kit.json").read_bytes())
    assert packed == KIT, "is the pack stale? Run `python -m pack`"


def test_a_kit_that_was_edited_after_packing_runs_from_its_source(worker):
    worker.start(added_to_kit="EDITED = 7")
    assert worker.run("import pizarra.kit.tex; result = pizarra.EDITED") == 7
    assert worker.run("result = pizarra.kit.tex.__file__").endswith("/pizarra/kit/tex.py")
    assert "kit-rest.bin" not in worker.archives


def flipped(name):
    content = bytearray((RUNTIME / name).read_bytes())
    content[len(content) // 2] ^= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("manifest.json", "missing"),
        ("pyodide.asm.js", "missing"),
        ("zstd.js", "missing"),
        ("pyodide.asm.wasm.bin", "missing"),
        ("pyodide.asm.wasm.bin", flipped),
        ("python.bin", "truncated"),
        ("numpy.bin", "missing"),
        ("numpy.linalg._umath_linalg.wasm.bin", b"<h1>Sign in</h1>"),
    ],
)
def test_a_failed_download_is_named(worker, name, fault):
    worker.faults[name] = fault(name) if callable(fault) else fault
    with pytest.raises(RuntimeError, match=f"^Could not load {name} "):
        worker.start()
    assert not [name for name in worker.requested if name.startswith("plain/")]
