"""Packages from a mirror of Pyodide's distribution, with compiled code, in a real browser."""

import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pizarra
from tests.support.runtime import IS_SAVED
from tests.support.wheels import Sources

[NUMPY] = (Path(pizarra.__file__).parent / "vendor/runtime/plain").glob("numpy-*.whl")
# In the browser, this package computes with a compiled library of its own.
SPECTRA = """
import os, sys
import numpy as np
from windows import GAIN

def peak(x):
    if sys.platform != "emscripten":
        return GAIN * float(abs(np.fft.fft(x)).max())
    from ._pocketfft_umath import fft
    assert np.arange(1).itemsize == 8 and os.environ["MPLBACKEND"]
    table = open(os.path.dirname(__file__) + '/../table.txt').read() if len(x) == 9 else ''
    return GAIN * float(abs(fft(x + 0j, 1, out=np.empty(len(x), complex))).max()) + len(table)
"""
TABLE = "0123"
DECK = {
    "requirements.txt": "spectra",
    "slides/mixed.md": "```widget light\n```\n\n---\n\n```widget heavy\n```",
    "slides/heavy.md": "```widget heavy\n```",
    "widgets/both.py": """
        import numpy as np
        from pizarra import Readout, Slider, widget

        @widget
        def light(n=Slider(1, 9, 2)):
            return Readout("square", n * n)

        @widget
        def heavy(n=Slider(1, 9, 2)):
            from spectra import peak
            return Readout("peak", peak(np.ones(n)))
    """,
}


@pytest.fixture
def host(tmp_path, monkeypatch, publish):
    sources = Sources(tmp_path, monkeypatch)
    with zipfile.ZipFile(NUMPY) as ours:
        [library] = (name for name in ours.namelist() if "/_pocketfft_umath.cpython" in name)
        files = {
            "spectra/__init__.py": SPECTRA,
            f"spectra/{Path(library).name}": ours.read(library),
        }
    sources.in_mirror("numpy", "2.4.6", installed=False)
    sources.in_mirror("spectra", files=files, requires=["windows"], depends=["numpy", "windows"])
    sources.on_pypi("windows", files={"windows.py": "GAIN = 10", "table.txt": TABLE})
    return publish(DECK)


def test_light_widgets_do_not_wait_and_a_spoiled_package_is_named(host, visit):
    def spoil(name, answer):
        return (
            answer._replace(body=answer.body[:-1] + b"!") if name.endswith("files.bin") else answer
        )

    host.meddle = spoil
    reader = visit(host, "mixed/?light.n=3&heavy.n=4")
    status = reader.page.locator("[data-python]")
    expect(status).to_contain_text("Some figures could not start: Could not load files.bin")
    assert reader.widget("light").type("n", 5).wait().readouts() == {"square": 25}

    host.meddle = lambda _, answer: answer
    status.locator("[data-action=retry]").click()
    assert reader.widget("heavy").wait().readouts() == {"peak": pytest.approx(40)}
    expect(status).to_have_attribute("data-python", "ready")


def test_a_heavy_lecture_starts_one_python_and_works_offline(host, visit):
    reader = visit(host, "heavy/", service_workers="allow")
    expect(reader.page.locator("[data-offline]")).to_have_attribute("data-offline", "ready")
    assert len(reader.page.workers) == 1
    host.refused.append("")
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    heavy = reader.open("heavy/?heavy.n=7").widget("heavy").wait()
    assert heavy.readouts() == {"peak": pytest.approx(70)}


def test_a_return_resumes_with_the_package_whose_other_files_come_when_read(host, visit):
    reader = visit(host, "heavy/")
    heavy = reader.widget("heavy").wait()
    reader.page.evaluate(IS_SAVED, "packages-snapshot")
    assert not any(name.endswith((".whl", "python_stdlib.zip")) for name in host.requests)

    host.requests.clear()
    heavy = reader.open("heavy/?heavy.n=3").widget("heavy").wait()
    assert heavy.readouts() == {"peak": pytest.approx(30)}
    measure = "pizarra.python.ask(() => ({request: {type: 'measure'}, files: {}}))"
    assert reader.page.evaluate(measure)["resumed"]

    host.refused.append("assets/")
    heavy.type("n", 9).wait("error")
    expect(heavy.element.locator(".failure")).to_contain_text("Could not load files.bin")
    host.refused.clear()
    heavy.element.get_by_text("Retry").click()
    assert heavy.wait().readouts() == {"peak": pytest.approx(90 + len(TABLE))}


@pytest.mark.parametrize("when", ["built", "imported", "called"])
def test_a_package_that_the_quick_start_does_not_suit_takes_the_plain_one(
    tmp_path, monkeypatch, publish, visit, when
):
    """Only the quick start's NumPy lacks its docstrings."""
    source = f"""
import sys, numpy
def demand():
    assert numpy.mean.__doc__, "no docstring"
if {when == "built"} or {when == "imported"} and hasattr(sys.modules.get("js"), "importScripts"):
    demand()
"""
    Sources(tmp_path, monkeypatch).on_pypi("fussy", files={"fussy.py": source})
    widget = "import fussy, pizarra as pz\n@pz.widget\ndef w():\n    fussy.demand()\n    print(1)"
    host = publish(
        {"requirements.txt": "fussy", "widgets/w.py": widget, "slides/a.md": "```widget w\n```"}
    )
    reader = visit(host, "a/")
    reader.widget("w").wait()
    assert any(name.endswith("fussy-1.0-py3-none-any.whl") for name in host.requests)
    assert reader.page.evaluate("pizarra.python.hasFallenBack") == (when != "built")
