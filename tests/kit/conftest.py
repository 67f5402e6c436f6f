import sys
from itertools import count

import pytest

from pizarra.kit.running.loading import Packages
from pizarra.kit.running.run import Run
from tests.support.decks import ROOT
from tests.support.notebooks import HEAD


@pytest.fixture
def packages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    packages = Packages({"_deck": tmp_path, "_example": ROOT / "examples/statistics/widgets"})
    yield packages
    packages.forget()


@pytest.fixture
def start(packages, tmp_path):
    """Runs a widget with this body, in a file of its own, up to its first figure."""
    numbers = count()

    def start(body, above=""):
        name = f"file{next(numbers)}"
        lines = "".join(f"    {line}\n" for line in body.split("\n"))
        (tmp_path / f"{name}.py").write_text(f"{HEAD}{above}\n@pz.widget\ndef f():\n{lines}")
        run = Run(packages.load(f"_deck.{name}", "f"), {})
        run.advance()
        return run

    return start
