"""Runs a lecture's cells in order at build time.

A cell can read anything, such as the clock or a database, so only the preview reuses an outcome.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from ...kit.frame import Size
from ...kit.running.loading import Failure
from ...kit.text import Locale
from ..memo import remembered
from . import interpreter
from .answers import Opened, Pairs
from .interpreter import Address, WidgetError, ask

Stamps = dict[str, tuple[int, int]]  # by path: something that changes when the file does

_THIS_PROCESS = uuid4().hex


class Step(NamedTuple):
    text: str
    size: Size | None  # None shows nothing
    may_fail: bool
    warns: bool
    seconds: int = 0  # that it may take, if not the usual


class Ran(NamedTuple):
    html: str
    failure: Failure | None
    unshown: list[str]
    opened: Opened


class CellError(Exception):
    def __init__(self, index: int, failure: Failure) -> None:
        self.index, self.failure = index, failure


@dataclass(frozen=True)
class _Notebook:
    address: Address = field(repr=False)  # its set of libraries has no one spelling
    version: str
    folder: Path
    steps: Sequence[Step]
    language: str
    words: Pairs


def run_cells(
    address: Address, folder: Path, steps: Sequence[Step], locale: Locale, preview: bool
) -> list[Ran]:
    """Each step's outcome, when they run in `folder`. Raises CellError."""
    words = tuple(locale.catalogue.items())
    notebook = _Notebook(address, address.version, folder, steps, locale.language, words)
    if not preview:
        return _run(notebook)
    # Which files they read is known only from a run, so the first is filed under none.
    tried: list[Stamps | None] = [None]
    while True:
        outcomes, then = _previewed(notebook, tried[-1], _THIS_PROCESS)
        now = _stamps(outcomes)
        if now == then or now in tried:
            return outcomes
        tried.append(now)


@remembered
def _previewed(
    notebook: _Notebook, _files: Stamps | None, _process: str
) -> tuple[list[Ran], Stamps]:
    outcomes = _run(notebook)
    return outcomes, _stamps(outcomes)


def _run(notebook: _Notebook) -> list[Ran]:
    locale = Locale(notebook.language, dict(notebook.words))
    outcomes: list[Ran] = []
    is_spoiled = False
    try:
        for index, (text, size, may_fail, warns, seconds) in enumerate(notebook.steps):
            question = notebook.folder, index, text, locale, size, warns
            outcome, opened, is_spoiled = ask("cell", notebook.address, *question, seconds=seconds)
            if outcome["failure"] and not may_fail:
                raise CellError(index, outcome["failure"])
            outcomes.append(Ran(**outcome, opened=opened))
    except WidgetError as error:
        raise CellError(len(outcomes), error.failure) from None
    finally:
        if is_spoiled:
            interpreter.end()
    return outcomes


def _stamps(outcomes: list[Ran]) -> Stamps:
    stamps = {}
    for path in (path for ran in outcomes for path in ran.opened):
        with suppress(OSError):
            status = Path(path).stat()
            stamps[path] = status.st_size, status.st_mtime_ns
    return stamps
