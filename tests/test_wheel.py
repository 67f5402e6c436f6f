"""Pizarra as a user gets it: a wheel, installed in an environment of its own, with no network."""

import math
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.decks import ROOT
from tests.support.host import Host


def test_an_installed_wheel_makes_a_deck_that_goes_live(tmp_path, visit, request):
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
    run(pizarra, "build", "deck", "--out", "site")
    files = (path for path in (tmp_path / "site").rglob("*") if path.is_file())
    host = Host(
        {path.relative_to(tmp_path / "site").as_posix(): path.read_bytes() for path in files}
    )
    request.addfinalizer(host.stop)
    assert any(name.endswith("plain/python_stdlib.zip") for name in host.files)
    decay = visit(host, "lecture-1/?decay.rate=2").widget("decay").wait()
    assert decay.readouts() == {"half_life": pytest.approx(math.log(2) / 2)}
