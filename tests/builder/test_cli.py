"""The commands, run as a user runs them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pizarra.builder.commands.new import create_deck
from pizarra.builder.paths import ENGINE

PIZARRA = ["-m", "pizarra"]


def run(folder, *args):
    command = [sys.executable, *args]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_a_new_deck_builds(tmp_path):
    made = run(tmp_path, *PIZARRA, "new", "mi [año]")
    assert 'pizarra serve "mi [año]"' in made.stdout
    built = run(tmp_path, *PIZARRA, "build", "mi [año]")
    assert (built.returncode, built.stderr) == (0, "")
    page = (tmp_path / "mi [año]/site/lecture-1/index.html").read_text(encoding="utf-8")
    assert 'data-readout="half_life" data-value="1.386294' in page  # ln 2 / 0.5


def test_a_failed_build_prints_plain_lines_and_keeps_the_site(tmp_path):
    create_deck(tmp_path)
    assert run(tmp_path, ENGINE / "build.py", "--out", "x").returncode == 0
    page = tmp_path / "x/lecture-1/index.html"
    before = page.read_bytes()
    message = "[bold]a[/red] " + "long " * 40 + "end"
    with (tmp_path / "widgets/decay.py").open("r+", encoding="utf-8") as file:
        code = file.read()
        file.seek(0)
        file.write(f"raise ValueError({message!r})\n{code}")
    failed = run(tmp_path, *PIZARRA, "build", "--out", "x")
    assert failed.returncode == 1
    assert failed.stderr.replace("\\", "/") == f"widgets/decay.py:1: ValueError: {message}\n"
    assert page.read_bytes() == before


def test_the_site_cannot_replace_the_slides(tmp_path):
    create_deck(tmp_path)
    refused = run(tmp_path, *PIZARRA, "build", "--out", "slides")
    assert refused.returncode == 1
    assert refused.stderr.startswith("slides: The site cannot go among")


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    refused = run(tmp_path, *PIZARRA, "new", "file/deck")
    assert (refused.returncode, refused.stderr) == (1, "file/deck/slides: Not a directory.\n")


@pytest.mark.slow
def test_builds_at_once_take_turns(tmp_path):
    run(tmp_path, *PIZARRA, "new", "deck")
    with ThreadPoolExecutor() as pool:
        builds = [*pool.map(lambda _: run(tmp_path / "deck", *PIZARRA, "build"), range(4))]
    assert [(build.returncode, build.stderr) for build in builds] == [(0, "")] * 4
