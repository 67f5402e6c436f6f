"""Writing a site never loses anything."""

import errno
import json
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra.builder.problems import BuildError
from pizarra.builder.site.output import MANIFEST, check_destination, write_site

OLD = {"index.html": b"old", "gone/index.html": b"gone", "assets/a.js": b"same"}
NEW = {"index.html": b"new", "añadido 1/index.html": b"added", "assets/a.js": b"same"}


def contents(out):
    files = (path for path in out.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_removes_its_own_leftovers_and_nothing_else(tmp_path):
    write_site(OLD, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    unchanged = (tmp_path / "assets/a.js").stat()
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"CNAME": b"mine"}
    assert not (tmp_path / "gone").exists()
    assert (tmp_path / "assets/a.js").stat().st_ino == unchanged.st_ino


@pytest.mark.parametrize("mine", ["index.html", "assets", "index.html/notes.txt"])
def test_a_file_in_the_way_stops_everything(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_bytes(b"mine")
    with pytest.raises(BuildError, match="Pizarra did not write") as caught:
        write_site(OLD, tmp_path)
    assert caught.value.problems[0].path == tmp_path / mine
    assert contents(tmp_path) == {mine: b"mine"}


def test_a_page_edited_by_hand_is_neither_replaced_nor_removed(tmp_path):
    write_site(OLD, tmp_path)
    (tmp_path / "gone/index.html").write_bytes(b"edited")
    with pytest.raises(BuildError, match="changed since"):
        write_site(OLD, tmp_path)
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"gone/index.html": b"edited"}


def test_line_ends_changed_by_git_are_not_an_edit(tmp_path):
    write_site({"index.html": b"a\nb\n"}, tmp_path)
    (tmp_path / "index.html").write_bytes(b"a\r\nb\r\n")
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW


def test_nothing_outside_the_folder_is_touched(tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    write_site(OLD, out)
    (out / "gone").rename(elsewhere)
    (out / "gone").symlink_to(elsewhere)
    entries = json.loads((out / MANIFEST).read_bytes())
    entries.append(["../elsewhere/index.html", dict(entries)["gone/index.html"]])
    (out / MANIFEST).write_text(json.dumps(entries))
    write_site(NEW, out)
    with pytest.raises(BuildError, match="did not write"):
        write_site({"gone/other.html": b""}, out)
    assert contents(elsewhere) == {"index.html": b"gone"}


@pytest.mark.parametrize(
    ("operation", "failing_call"),
    [("rename", n) for n in range(4)] + [("write_bytes", n) for n in range(4)],
)
def test_a_full_disk_leaves_the_previous_site(tmp_path, monkeypatch, operation, failing_call):
    write_site(OLD, tmp_path)
    real, calls = getattr(Path, operation), iter(range(100))

    def failing(path, argument):
        if next(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    with monkeypatch.context() as patch:
        patch.setattr(Path, operation, failing)
        with pytest.raises(BuildError, match="No space left"):
            write_site(NEW, tmp_path)
    assert contents(tmp_path) == OLD
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW


KILLED_AT_A_STEP = f"""
import importlib.util, itertools, os, pathlib, sys
for package in ("pizarra", "pizarra.builder.site"):  # left empty: NumPy is slow to import
    sys.modules[package] = importlib.util.module_from_spec(importlib.util.find_spec(package))
from pizarra.builder.site.output import write_site
steps = itertools.count(1)
def kill(event, _):
    if event in ("os.mkdir", "os.rename", "os.rmdir") and next(steps) == int(sys.argv[1]):
        os.kill(os.getpid(), 9)
sys.addaudithook(kill)
write_site({NEW!a}, pathlib.Path.cwd())
"""


@pytest.mark.slow
def test_a_build_killed_at_any_step_leaves_nothing_after_the_next(tmp_path):
    for step in count(1):
        out = tmp_path / str(step)
        write_site(OLD, out)
        (out / ".pizarra-settings").mkdir()
        command = [sys.executable, "-B", "-c", KILLED_AT_A_STEP, str(step)]
        if subprocess.run(command, cwd=out, check=False).returncode == 0:
            break
        write_site({"a.pdf": b"third"}, out)
        assert {path.name for path in out.rglob("*")} == {"a.pdf", MANIFEST, ".pizarra-settings"}
    assert step > 10


def test_files_pass_through_no_private_folder(tmp_path):
    """On Windows they would keep its permissions, and a web server could not read them."""
    real, modes = Path.rename, set()

    def rename(path, target):
        modes.update(f.stat().st_mode for f in path.parents if f.is_relative_to(tmp_path / "out"))
        return real(path, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "rename", rename)
        write_site(OLD, tmp_path / "out")
    assert modes == {(tmp_path / "out").stat().st_mode}


@pytest.mark.parametrize("text", ["{", "[1]", "[[1, 2]]"])
def test_a_damaged_manifest_is_named(tmp_path, text):
    (tmp_path / MANIFEST).write_text(text)
    with pytest.raises(BuildError, match="damaged"):
        write_site(OLD, tmp_path)


@pytest.mark.parametrize("out", [".", "slides", "slides/es", "static/site", "site/../widgets"])
def test_the_site_cannot_go_among_its_sources(tmp_path, out):
    with pytest.raises(BuildError, match="deck's own files"):
        check_destination(tmp_path, tmp_path / out)


names = st.lists(st.sampled_from("ab"), min_size=1, max_size=3).map("/".join)
sites = st.dictionaries(names, st.sampled_from([b"", b"1", b"2"]), max_size=4).map(
    lambda site: {k: v for k, v in site.items() if not any(n.startswith(f"{k}/") for n in site)}
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(sites, min_size=2, max_size=4))
def test_the_folder_always_holds_exactly_the_last_site(tmp_path_factory, builds):
    out = tmp_path_factory.mktemp("site")
    for site in builds:
        write_site(site, out)
        assert contents(out) == site
