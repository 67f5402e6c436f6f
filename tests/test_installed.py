"""What pip brings, with no network: Pizarra's own wheel, and a deck's extra packages."""

import math
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.decks import ROOT, write_deck
from tests.support.host import Host
from tests.support.runtime import IS_SAVED, break_the_quick_start
from tests.support.wheels import Sources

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
    sources = Sources(tmp_path, monkeypatch)
    files = {"orbits/__init__.py": ORBITS, "orbits/power.txt": "1.5"}
    sources.on_pypi("orbits", "2.5", requires=["units"], files=files)
    sources.on_pypi("units", "2.5", requires=["numpy"], files={"units.py": "DAYS = 365"})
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
    reader.page.evaluate(IS_SAVED, "packages-snapshot")
    assert start(reader) == set()
    host.meddle = break_the_quick_start
    assert "python_stdlib.zip" in start(visit(host, ""))
