"""What pip brings, with no network: Pizarra's own wheel, and a deck's extra packages."""

import math
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.decks import ROOT, write_deck
from tests.support.host import Host
from tests.support.runtime import IS_SAVED, break_the_quick_start

ORBITS = """
from importlib import metadata, resources
from units import DAYS

def period(radius):
    return DAYS * radius ** float(resources.files(__name__).joinpath("power.txt").read_text())

VERSION = float(metadata.version("orbits"))
"""
DECK = {
    "requirements.txt": "orbits",
    "slides/a.md": "```widget year\n```",
    "widgets/year.py": """
        import orbits

        from pizarra import Readout, Slider, widget


        @widget
        def year(radius=Slider(1, 30, 1)):
            return [Readout("days", orbits.period(radius)), Readout("version", orbits.VERSION)]
    """,
}


@pytest.fixture
def build(tmp_path, request):
    """Builds tmp_path/deck with the given `pizarra` command, and serves the site."""

    def build(*pizarra):
        subprocess.check_call([*pizarra, "build", "deck", "--out", "site"], cwd=tmp_path)
        site = tmp_path / "site"
        files = (path for path in site.rglob("*") if path.is_file())
        host = Host({path.relative_to(site).as_posix(): path.read_bytes() for path in files})
        request.addfinalizer(host.stop)
        return host

    return build


def test_an_installed_wheel_makes_a_deck_that_goes_live(tmp_path, build, visit):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python, pizarra = (Path(paths["scripts"], name) for name in ("python", "pizarra"))
    pip, alone = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index"]
    run(*pip, "wheel", *alone, "--no-build-isolation", ROOT)
    run(*pip, "--python", home, "install", *alone, "--no-compile", *tmp_path.glob("*.whl"))
    # The dependencies are borrowed. The checkout is not: Python reads no .pth in a folder so added.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    engine = run(python, "-c", "from pizarra.builder.paths import ENGINE; print(ENGINE)")
    assert Path(engine.strip()).is_relative_to(home.resolve())

    run(pizarra, "new", "deck")
    host = build(pizarra)
    assert any(name.endswith("plain/python_stdlib.zip") for name in host.files)
    decay = visit(host, "lecture-1/?decay.rate=2").widget("decay").wait()
    assert decay.readouts() == {"half_life": pytest.approx(math.log(2) / 2)}


def test_a_widget_imports_a_package_and_its_dependency(tmp_path, monkeypatch, build, visit):
    index, installed = tmp_path / "index", tmp_path / "site-packages"
    index.mkdir()
    for name, requires, files in [
        ("orbits", "units", {"orbits/__init__.py": ORBITS, "orbits/power.txt": "1.5"}),
        ("units", "numpy", {"units.py": "DAYS = 365"}),
    ]:
        with zipfile.ZipFile(index / f"{name}-2.5-py3-none-any.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 2.5\nRequires-Dist: {requires}"
            wheel.writestr(f"{name}-2.5.dist-info/METADATA", about)
            wheel.writestr(f"{name}-2.5.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
            for path, text in files.items():
                wheel.writestr(path, text)
            wheel.extractall(installed)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.setenv("PYTHONPATH", str(installed))
    write_deck(tmp_path / "deck", DECK)
    host = build(sys.executable, "-m", "pizarra")

    def start(reader):
        """Checks the numbers. Returns the names of the files that Python was started from."""
        year = reader.open("a/?year.radius=4").widget("year").wait()
        assert year.readouts() == {"days": 365 * 8, "version": 2.5}
        fetched = "performance.getEntriesByType('resource').map(({name}) => name.split('/').pop())"
        return {"python.bin", "python_stdlib.zip"} & set(reader.page.workers[0].evaluate(fetched))

    reader = visit(host, "")
    assert start(reader) == {"python.bin"}
    reader.page.evaluate(IS_SAVED)
    assert start(reader) == set()
    host.meddle = break_the_quick_start
    assert "python_stdlib.zip" in start(visit(host, ""))
