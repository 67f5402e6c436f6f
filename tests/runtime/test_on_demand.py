import pkgutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

STOCK_LIBRARY = Path(__file__).parents[2] / "node_modules/pyodide/python_stdlib.zip"
FAILING_IMPORTS = """
import importlib
result = []
for name in {names!r}:
    try:
        importlib.import_module(name)
    except Exception:
        result.append(name)
"""
EVERY_CHARACTER = """
import zlib
text = "".join(map(chr, [*range(0xD800), *range(0xF900, 0x10000), *range(0x20000, 0x2A6D7)]))
result = {}
for codec in "iso2022_kr gb2312 gb18030 big5hkscs cp950 cp949 cp932 euc_jp euc_jis_2004".split():
    data = text[128:].encode(codec, "ignore")
    result[codec] = [zlib.crc32(data), zlib.crc32(data.decode(codec, "ignore").encode())]
"""


def is_public(name):
    hidden = {"tests", "conftest", "antigravity"}  # the last one opens a window
    return not any(part.startswith("_") or part in hidden for part in name.split("."))


def test_each_import_downloads_only_what_it_needs(worker):
    worker.start()
    worker.requested.clear()

    for name in ["scipy", "numpy.nothing"]:
        with pytest.raises(RuntimeError, match=f"No module named '{name}'"):
            worker.run(f"import {name}")
    assert worker.archives == []

    everyday = """
import io, numpy as np
def mean(values):
    try:
        import statistics
    except ImportError:
        return None
    return statistics.mean(values)
file = io.BytesIO()
np.savez_compressed(file, x=np.array([6, 1, 2, 6]))
x = np.load(io.BytesIO(file.getvalue()))["x"]
result = [mean(np.unique(x).tolist()), b"\\x80".decode("cp1252")]
"""
    assert worker.run(everyday) == [3, "€"]
    assert worker.archives == ["common.bin"]

    sample = worker.run("result = np.random.default_rng(5).integers(1000, size=4).tolist()")
    assert sample == np.random.default_rng(5).integers(1000, size=4).tolist()
    assert worker.run("result = np.fft.fft([1, 2]).real.tolist()") == [3, -1]
    assert worker.archives == ["common.bin", "numpy-random.bin", "numpy-extras.bin"]


def test_the_east_asian_codecs_get_their_tables_back(worker):
    worker.start()
    on_the_host = {}
    exec(EVERY_CHARACTER, on_the_host)
    assert worker.run(EVERY_CHARACTER) == on_the_host["result"]
    assert "cjk.bin" in worker.archives


def test_the_compiler_gets_the_unicode_database_when_it_needs_it(worker):
    """test_plain.py holds that to Pyodide's own."""
    worker.start()
    assert worker.run("ﬁ = 3; result = fi, '\\N{GREEK SMALL LETTER ETA}'") == [3, "η"]
    assert worker.archives[-1] == "unicode.bin"


def test_asyncio_gets_pyodides_loop_when_it_is_imported(worker):
    worker.start()
    assert not worker.run("import sys; result = 'asyncio' in sys.modules")
    loop = "import asyncio; result = type(asyncio.get_running_loop()).__name__"
    assert worker.run(loop) == "WebLoop"


def test_a_failed_download_is_an_import_error_and_is_tried_again(worker):
    worker.start()
    for fault in ["missing", "truncated"]:
        worker.faults["common.bin"] = fault
        with pytest.raises(RuntimeError, match="ImportError: fractions could not be downloaded"):
            worker.run("import fractions")
    worker.faults.clear()
    assert worker.run("import fractions; result = str(fractions.Fraction(2, 4))") == "1/2"
    assert worker.run("import js; result = js.waiting.to_py()") == [True, False] * 3


def test_whatever_imports_in_plain_pyodide_imports_here(new_worker):
    with zipfile.ZipFile(STOCK_LIBRARY) as library:
        paths = [path for path in library.namelist() if path.endswith(".py")]
    names = [path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in paths]
    names = sorted(filter(is_public, names))
    assert len(names) > 300

    ours, plain = new_worker(), new_worker()
    ours.start()
    failing = ours.run(FAILING_IMPORTS.format(names=names))
    plain.start("plain")
    assert plain.run(FAILING_IMPORTS.format(names=failing)) == failing

    folders = [Path(np.__file__).parent / name for name in ["", "lib", "ma", "polynomial"]]
    numpy_names = [
        ".".join([*folder.relative_to(folders[0].parent).parts, module.name])
        for folder in folders
        for module in pkgutil.iter_modules([str(folder)])
    ]
    # The host's NumPy may be old enough to have these two, which later versions removed.
    numpy_names = sorted(set(filter(is_public, numpy_names)) - {"numpy.distutils", "numpy.compat"})
    assert {"numpy.testing", "numpy.lib.recfunctions"} < set(numpy_names)
    assert ours.run(FAILING_IMPORTS.format(names=numpy_names)) == []
