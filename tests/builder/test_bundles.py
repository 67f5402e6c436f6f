"""What each lecture takes to the browser, by what its widgets import."""

import json
import re
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.requirements import Requirement

from pizarra.builder.commands import pizarra
from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.builder.widgets import interpreter
from pizarra.builder.widgets.discovery import Folder
from pizarra.builder.widgets.imports import Need
from tests.support.decks import write_deck
from tests.support.wheels import Sources


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """Without starting pip for each name, which test_packages.py does."""
    sources = Sources(tmp_path, monkeypatch)

    def download(search, choice):
        for wheel in sources.index.glob(f"{Requirement(choice).name}-*"):
            write_deck(search._folder, {wheel.name: wheel.read_bytes()})
        return search._folder.is_dir()

    monkeypatch.setattr("pizarra.builder.widgets.pypi.Search._download", download)
    return sources


def lecture(name, before="", inside="pass"):
    source = f"""from pizarra import Readout, Slider, widget
{before}
@widget
def {name}(n=Slider(0, 9, 1)):
    if n == 5:
        {inside}
    return Readout("n", n)
"""
    return {f"widgets/{name}.py": source, f"slides/{name}.md": f"```widget {name}\n```"}


@pytest.mark.slow
def test_a_lecture_gets_only_what_its_widgets_import(tmp_path, sources):
    sources.in_mirror("numpy", "2.4", installed=False)
    compiled = {"frames.py": "", "_frames.so": ""}
    sources.in_mirror(
        "frames", files=compiled, requires=["sheets; extra == 'excel'", "algebra; extra == 'all'"]
    )
    for name in ("sheets", "algebra", "unused"):
        sources.on_pypi(name)
    files = lecture("light") | lecture("pure", "import algebra")
    files |= lecture("heavy", inside="import frames")
    deck = write_deck(tmp_path, files | {"requirements.txt": "frames\nsheets\nalgebra\nunused"})
    said = CliRunner().invoke(pizarra, ["build", str(deck)], catch_exceptions=False).output

    def listing(name):
        return json.loads((deck / "site" / name / "pizarra-offline.json").read_bytes())

    def saved(name):
        return {path.rpartition("/")[2] for path in listing(name)["assets"]}

    def wheels(name):
        indexes = (path for path in listing(name)["assets"] if path.endswith("packages.json"))
        index = "".join((deck / "site" / path).read_text(encoding="utf-8") for path in indexes)
        return set(re.findall(r"site-packages/([\w.-]+)\.dist-info", index))

    assert wheels("light") == set()
    assert wheels("pure") == {"algebra-1.0"}
    assert wheels("heavy") == {"frames-1.0", "sheets-1.0"}
    assert listing("light")["others"] == []
    assert [folder for folder, _ in listing("heavy")["others"]] == ["light/"]
    engines = {"pyodide.asm.wasm.bin", "pyodide.asm.wasm", "python_stdlib.zip"}
    assert saved("pure") & engines == {"pyodide.asm.wasm.bin"}
    assert saved("heavy") & engines == {"pyodide.asm.wasm"}
    assert not list(deck.glob("site/**/unused*"))
    [heavy] = (line for line in said.splitlines() if line.startswith("  heavy"))
    assert " MB  (of which " in heavy
    assert "frames 0.0" in heavy


@pytest.mark.parametrize(
    ("before", "inside", "expected"),
    [
        ("import yaml", "pass", r"w\.py:2: .*Add this line to requirements.txt: PyYAML$"),
        ("", "from sklearn.svm import SVC", r"w\.py:6: .*requirements.txt: scikit-learn$"),
        ("", "__import__('cv2')", r"w\.py:6: .*requirements.txt: opencv-python$"),
        ("", "import tkinter", r"w\.py:6: The browser's Python has no module tkinter"),
        ("import zoneinfo", "pass", r"w\.py:2: .*requirements.txt: tzdata$"),
        ("import cv2", "pass", r"w\.py:2: ModuleNotFound.*requirements.txt: opencv-python$"),
        ("try: import cv2\nexcept ImportError: import jinja2", "pass", r"w\.py:3: .*: Jinja2$"),
        ("try: import jinja2\nexcept ImportError: raise SystemExit", "pass", r"w\.py:2: .*Jinja2$"),
    ],
)
def test_an_import_that_the_browser_will_lack_stops_the_build(tmp_path, before, inside, expected):
    with pytest.raises(BuildError, match=expected) as caught:
        read_deck(write_deck(tmp_path, lecture("w", before, inside)))
    assert len(caught.value.problems) == 1


def test_what_a_widget_can_do_without_does_not_stop_the_build(tmp_path):
    before = """
import contextlib, sqlite3, sys, typing
try:
    from numba import njit
    from . import fast
except (ImportError, OSError):
    njit = None
try:
    import json
except ImportError:
    import simplejson
with contextlib.suppress(ModuleNotFoundError):
    import jinja2
if typing.TYPE_CHECKING:
    import pandas
if sys.platform == "emscripten":
    import js
elif sys.platform == "plan9":
    import rio
if __name__ == "__main__":
    import matplotlib.pyplot

@widget
def on_no_slide():
    import torch
"""
    files = lecture("w", before) | {"widgets/fast.py": "import numba"}
    assert read_deck(write_deck(tmp_path, files)).bundles["w"].wheels == []


GUARDS = {
    "def f():\n{}": Need.REQUIRED,
    "class C:\n{}": Need.REQUIRED,
    "for _ in x:\n{}": Need.REQUIRED,
    "try:\n{}\nexcept KeyError: pass": Need.REQUIRED,
    "try: pass\nexcept ImportError: pass\nfinally:\n{}": Need.REQUIRED,
    "if TYPE_CHECKING: pass\nelse:\n{}": Need.REQUIRED,
    "try:\n{}\nexcept: pass": Need.OPTIONAL,
    "with suppress(ImportError):\n{}": Need.OPTIONAL,
    "if TYPE_CHECKING:\n{}": Need.NEVER,
}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(list(GUARDS)), max_size=4))
def test_the_strongest_guard_decides_also_through_a_helper(tmp_path_factory, guards):
    source = "import helper"
    for guard in guards:
        source = guard.format(textwrap.indent(source, "    "))
    root = write_deck(tmp_path_factory.mktemp("w"), {"w.py": source, "helper.py": "import far"})
    need = min((GUARDS[guard] for guard in guards), default=Need.REQUIRED)
    found = [one.need for _, one in Folder(root).needs(root / "w.py").outside]
    assert found == ([need] if need else [])


def test_a_package_gets_our_numpy_and_a_bound_that_excludes_it_is_named(tmp_path, sources):
    sources.in_mirror("numpy", "2.4", installed=False)
    sources.in_mirror("frames", requires=["numpy<2.5"], depends=["numpy"])
    for name, bound in {"older": "<2.5", "newer": ">=2.5"}.items():
        sources.on_pypi(name, requires=[f"numpy{bound}"])
    files = lecture("a", "import older") | lecture("b", "import newer, frames")
    deck = read_deck(write_deck(tmp_path, files | {"requirements.txt": "newer\nolder\nframes"}))
    assert deck.bundles["a"].names == {"older"}
    assert deck.bundles["b"].names == {"newer", "frames"}
    [warning] = deck.warnings
    assert ":2: 'older' 1.0 asks for NumPy <2.5, and the browser has 2." in str(warning)
    assert warning.is_advice


def test_a_slow_first_import_is_not_an_endless_loop(tmp_path, sources, monkeypatch):
    sources.on_pypi("slow", files={"slow.py": "import time; time.sleep(0.3)"})
    write_deck(tmp_path, lecture("w", "import slow") | {"requirements.txt": "slow"})
    monkeypatch.setattr(interpreter, "SECONDS", 0.2)
    assert read_deck(tmp_path).bundles["w"].imports == ["slow"]


def test_matplotlib_is_never_left_to_open_a_window(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "TkAgg")
    Sources(tmp_path, monkeypatch)
    check = "import os; assert os.environ['MPLBACKEND'] != 'TkAgg'"
    assert read_deck(write_deck(tmp_path, lecture("w", check))).pages
