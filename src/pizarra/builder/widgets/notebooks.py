"""Runs a lecture's cells in order at build time.

A cell can read anything, such as the clock or a database, so only the preview reuses an outcome.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from ...kit.running.loading import Failure
from ...kit.text import Locale
from ..memo import remembered
from . import interpreter
from .answers import Pairs, Ran, Step
from .interpreter import Address, WidgetError, ask

Stamps = dict[str, tuple[int, int]]  # by path: something that changes when the file does

_THIS_PROCESS = uuid4().hex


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
    """A notebook's cell that takes Python with it is left out, and the rest are run again."""
    steps = [*notebook.steps]
    while True:
        try:
            return _in_turn(notebook, steps)
        except CellError as error:
            step = steps[error.index]
            if not step.forgives or step.refusal:
                raise
            steps[error.index] = step._replace(refusal=error.failure["message"])


def _in_turn(notebook: _Notebook, steps: list[Step]) -> list[Ran]:
    locale = Locale(notebook.language, dict(notebook.words))
    outcomes: list[Ran] = []
    is_spoiled = False
    try:
        for index, step in enumerate(steps):
            question = notebook.folder, index, step, locale
            ran, is_spoiled = ask("cell", notebook.address, *question, seconds=step.seconds)
            failures = [None if step.may_fail else ran.failure, *(f.failure for f in ran.figures)]
            if not step.forgives and (failure := next(filter(None, failures), None)):
                raise CellError(index, failure)
            outcomes.append(ran)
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
