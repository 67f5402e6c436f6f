"""WebAssembly is 32-bit. Widgets must not notice: CPython's answers are the oracle."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from pizarra.builder.widgets.distribution import pinned

FILES = {
    path.name: path.read_text(encoding="utf-8")
    for path in Path(__file__).parent.glob("whole_numbers.*")
}
LINES = FILES["whole_numbers.txt"].splitlines()[1:]
PROGRAM = f"""
import importlib, pathlib, tempfile
from pizarra.kit.session import packages

packages.folders["_deck"] = folder = pathlib.Path(tempfile.mkdtemp())
for name, text in {FILES!r}.items():
    (folder / name).write_text(text, encoding="utf-8")
module = importlib.import_module("_deck.whole_numbers")
result = [module.answers, module.errors]
"""
# The old samplers count in 32 bits, and say so.
REFUSED = {
    "np.random.binomial(10**10, .5)": "too large",
    "np.random.poisson(3e9)": "too large",
    "np.random.geometric(1e-10)": "default_rng",
    "np.random.zipf(1.1, 10)": "default_rng",
}
# NumPy itself has changed these since 2.4, which is the newest that Python 3.11 can have.
CHANGED = ("numpy.rot90", "numpy.unwrap", "numpy.bincount(floats", "numpy.cross(matrix")
CHANGED += ("numpy.row_stack", "numpy.linalg.eig", "numpy.strings.expandtabs")
CHANGED += tuple(
    f"{ufunc}.outer({first}, two)"
    for ufunc in ("add", "multiply", "maximum")
    for first in ("bytes", "int32")
)


def is_same(ours, theirs):
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return repr(ours) == repr(theirs) or math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-6)
    return ours == theirs and type(ours) is type(theirs)


@pytest.fixture(scope="module")
def expected():
    on_the_host = f"import json, numpy.random\n{PROGRAM}\nprint(json.dumps(result))"
    answers, _ = json.loads(
        subprocess.check_output([sys.executable, "-"], input=on_the_host.encode())
    )
    assert answers["np.arange(1, 100_001).sum()"] == [5000050000, "int64"]
    assert answers["numpy.trapezoid(list)"] == [-2900000003.5, "float64"]
    assert set(LINES) <= answers.keys()
    changed = () if np.__version__ == pinned()["numpy"] else CHANGED
    return {label: answer for label, answer in answers.items() if not label.startswith(changed)}


@pytest.mark.parametrize("kind", ["pack", "plain"])
def test_every_public_function_of_numpy_gives_a_widget_what_cpython_gives(worker, kind, expected):
    worker.start(kind)
    seen, errors = worker.run(PROGRAM)
    wrong = [
        f"{label}\n  {seen.get(label, errors.get(label))}\n  {answer}"
        for label, answer in expected.items()
        if label not in REFUSED and not is_same(seen.get(label, "nothing"), answer)
    ]
    assert not wrong, "\n".join(wrong)
    for line, words in REFUSED.items():
        assert words in errors[line]

    # Other packages get 64 bits too, and the positions that their compiled code expects.
    elsewhere = """import numpy as np
x = np.ones(2).astype(int)
result = [x.dtype.char, (x > 0).sum().dtype.char, x.argsort().cumsum().dtype.char]"""
    assert worker.run(elsewhere) == ["q", "q", "l"]
    joined = """places = x.argsort()
joined = np.append(places, 0), np.concatenate([[0], places]), np.hstack([0, places])
joined += np.append(places, 2**40), np.concatenate([x, places]), np.hstack([0.5, places])
result = "".join(each.dtype.char for each in joined)"""
    assert worker.run(joined) == "lllqqd"
