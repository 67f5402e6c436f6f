"""Each command, as an author runs it, on a new starter deck and on a new copy of the course."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from .notebook import edit_notebook, write_notebook
from .table import row

OURS = Path(sys.executable).with_name("pizarra")
THEIRS = ".venv/bin/pizarra"  # in another checkout
STARTER, COURSE = "the starter", "the course"
EDITS = 3


def commands(other: Path | None) -> None:
    for name in STARTER, COURSE:
        others = _each(other / THEIRS, name) if other else repeat(("", None))
        for (measure, seconds), (_, against) in zip(_each(OURS, name), others, strict=False):
            row(f"{measure}, {name}", seconds, against, "s")


def notebooks() -> None:
    """Each as one file, with a figure in every tenth cell and no package but NumPy."""
    for count in 30, 300:
        with TemporaryDirectory() as folder:
            path = Path(folder, "lecture.ipynb")
            write_notebook(path, count)
            row(f"`build`, {count} cells", _seconds(OURS, "build", path), None, "s")
            row("`build` again", _seconds(OURS, "build", path), None, "s")
            for kind in "markdown", "code":
                seconds = _rebuild(OURS, path, partial(edit_notebook, path, kind))
                row(f"`serve`, after an edit to a {kind} cell", seconds, None, "s")


def check(other: Path | None) -> None:
    def seconds(program: Path) -> float:
        with _new(program, COURSE) as (deck, _):
            return _seconds(program, "check", deck)

    against = seconds(other / THEIRS) if other else None
    row(f"`check`, {COURSE}", seconds(OURS), against, "s")


def _each(program: Path, name: str) -> Iterator[tuple[str, float]]:
    """One command at a time, so that two programs can take turns."""
    with _new(program, name) as (deck, seconds):
        yield "`new`", seconds
        yield "`build`", _seconds(program, "build", deck)
        yield "`build` again, unchanged", _seconds(program, "build", deck)
        yield "`serve`, after an edit", _rebuild(program, deck, partial(_add_sentence, deck))
        yield "`pdf`", _seconds(program, "pdf", deck)
        if name == STARTER:
            yield "`check`", _seconds(program, "check", deck)


@contextmanager
def _new(program: Path, name: str) -> Iterator[tuple[Path, float]]:
    with TemporaryDirectory() as folder:
        deck = Path(folder, "deck")
        yield deck, _seconds(program, "new", deck, *["--course"] * (name == COURSE))


def _seconds(*command: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def _add_sentence(deck: Path) -> None:
    with min(deck.glob("slides/**/*.md")).open("a", encoding="utf-8") as lecture:
        lecture.write("\nOne more sentence.\n")


def _rebuild(program: Path, deck: Path, edit: Callable[[], None]) -> float:
    """From saving a lecture to the word that the preview has it."""
    command = [str(program), "serve", str(deck), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            server.stdout.readline()
            times = []
            for _ in range(EDITS):
                edit()
                started = time.perf_counter()
                if not server.stdout.readline():
                    raise RuntimeError("The preview has stopped")
                times.append(time.perf_counter() - started)
            return median(times)
        finally:
            server.terminate()
