"""Each command, as an author runs it, on a new starter deck and on a new copy of the course."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from .table import row

OURS = Path(sys.executable).with_name("pizarra")
STARTER, COURSE = "the starter", "the course"
EDITS = 3


def commands() -> None:
    for name in STARTER, COURSE:
        with _new(OURS, name) as (deck, seconds):
            row(f"`new`, {name}", seconds, None, "s")
            first = _seconds(OURS, "build", deck)
            row(f"`build`, {name}", first, None, "s")
            row("Again, unchanged, against the first", _seconds(OURS, "build", deck), first, "s")
            row("`serve`, after an edit, against the first build", _rebuild(deck), first, "s")
            row(f"`pdf`, {name}", _seconds(OURS, "pdf", deck), None, "s")
            if name == STARTER:
                row(f"`check`, {name}", _seconds(OURS, "check", deck), None, "s")


def check(other: Path | None) -> None:
    def seconds(program: Path) -> float:
        with _new(program, COURSE) as (deck, _):
            return _seconds(program, "check", deck)

    against = seconds(other / ".venv/bin/pizarra") if other else None
    row(f"`check`, {COURSE}", seconds(OURS), against, "s")


@contextmanager
def _new(program: Path, name: str) -> Iterator[tuple[Path, float]]:
    with TemporaryDirectory() as folder:
        deck = Path(folder, "deck")
        yield deck, _seconds(program, "new", deck, *["--course"] * (name == COURSE))


def _seconds(*command: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def _rebuild(deck: Path) -> float:
    """From saving a lecture to the word that the preview has it."""
    command = [str(OURS), "serve", str(deck), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            server.stdout.readline()
            times = []
            for _ in range(EDITS):
                with min(deck.glob("slides/**/*.md")).open("a", encoding="utf-8") as lecture:
                    lecture.write("\nOne more sentence.\n")
                started = time.perf_counter()
                if not server.stdout.readline():
                    raise RuntimeError("The preview has stopped")
                times.append(time.perf_counter() - started)
            return median(times)
        finally:
            server.terminate()
