import pytest

COMPILED = """
import importlib, sys
compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[1])))
for name in [name for name in sys.modules if name.startswith("pizarra")]:
    del sys.modules[name]
import pizarra.kit.session
result = [name.partition("site-packages/")[2] for name in compiled if "/pizarra/" in name]
"""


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
    assert worker.archives == ["python.bin", "numpy.bin"]
    assert not [name for name in worker.requested if name.startswith("plain/")]


def test_only_an_edited_kit_file_is_compiled(worker):
    worker.start(added_to_kit="EDITED = 7")
    assert worker.run("import pizarra; result = pizarra.EDITED") == 7
    file = worker.run("result = pizarra.kit.session.handle.__code__.co_filename")
    assert file.endswith("/site-packages/pizarra/kit/session.py")
    assert worker.run(COMPILED) == ["pizarra/__init__.py"], (
        "is the pack stale? Run `python -m pack`"
    )


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("manifest.json", "missing"),
        ("pyodide.asm.js", "missing"),
        ("pyodide.asm.wasm", "missing"),
        ("pyodide.asm.wasm", "truncated"),
        ("python.bin", "truncated"),
        ("numpy.bin", "missing"),
        ("numpy.linalg._umath_linalg.wasm", "truncated"),
    ],
)
def test_a_failed_download_is_named(worker, name, fault):
    worker.faults[name] = fault
    with pytest.raises(RuntimeError, match=f"^Could not load {name} "):
        worker.start()
    assert not [name for name in worker.requested if name.startswith("plain/")]
