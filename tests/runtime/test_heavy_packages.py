"""Packages from a mirror of Pyodide's distribution, with compiled code, in a real browser."""

import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pizarra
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
    return GAIN * float(abs(fft(x + 0j, 1, out=np.empty(len(x), complex))).max())
"""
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
    sources.on_pypi("windows", files={"windows.py": "GAIN = 10"})
    return publish(DECK)


def test_light_widgets_do_not_wait_and_a_spoiled_package_is_named(host, visit):
    def spoil(name, answer):
        return answer._replace(body=answer.body[:-1] + b"!") if "spectra-" in name else answer

    host.meddle = spoil
    reader = visit(host, "mixed/?light.n=3&heavy.n=4")
    status = reader.page.locator("[data-python]")
    expect(status).to_contain_text("Some figures could not start: Could not load spectra-1.0")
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
