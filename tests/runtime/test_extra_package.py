"""A package from requirements.txt, imported by a widget in the browser, however Python starts."""

import os
import zipfile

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


def test_a_widget_imports_a_package_and_its_dependency(tmp_path, monkeypatch, publish, visit):
    index, installed = tmp_path / "index", tmp_path / "installed"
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
    monkeypatch.syspath_prepend(installed)
    host = publish(DECK)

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
