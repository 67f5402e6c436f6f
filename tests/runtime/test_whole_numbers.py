"""NumPy in the browser is 32-bit. Widgets must not notice: CPython's answers are the oracle."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("whole_numbers.txt").read_text(encoding="utf-8").splitlines()[1:]
WIDGET = f"""
import random
import numpy as np
from numpy import *
from numpy.random import randint
import random
from pizarra import widget

def told(value):
    if isinstance(value, tuple | list):
        return [told(part) for part in value]
    return [value.tolist(), str(value.dtype)] if hasattr(value, "dtype") else value

answers = dict()

@widget
def w():
    for line in {LINES!r}:
        try:
            answers[line] = told(eval(line))
        except Exception as error:
            answers[line] = repr(error)
    return []
"""
PROGRAM = f"""
import pathlib, sys, tempfile
from pizarra.kit.running.run import Run
from pizarra.kit.session import packages

packages.folders["_deck"] = folder = pathlib.Path(tempfile.mkdtemp())
(folder / "w.py").write_text({WIDGET!r})
Run(packages.load("_deck.w", "w"), {{}}).advance()
result = sys.modules["_deck.w"].answers
"""


@pytest.mark.parametrize("kind", ["pack", "plain"])
def test_a_widget_gets_cpythons_whole_numbers_and_numpy_keeps_its_own(worker, kind):
    on_the_host = f"import json, numpy.random\n{PROGRAM}\nprint(json.dumps(result))"
    expected = json.loads(
        subprocess.check_output([sys.executable, "-"], input=on_the_host.encode())
    )
    assert expected["np.arange(1, 100_001).sum()"] == [5000050000, "int64"]
    assert [line for line, answer in expected.items() if isinstance(answer, str)] == []

    worker.start(kind)
    seen = worker.run(PROGRAM)
    wrong = [f"{n}\n  {seen[n]}\n  {expected[n]}" for n in LINES if seen[n] != expected[n]]
    assert not wrong, "\n".join(wrong)
    elsewhere = "import numpy as np; result = str(np.ones(2).astype(int).argsort().dtype)"
    assert worker.run(elsewhere) == "int32"
