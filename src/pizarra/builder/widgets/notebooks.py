"""Runs a lecture's cells in order at build time, and remembers the outcome by their content."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...kit.frame import Size
from ...kit.running.loading import Failure
from ...kit.text import Locale
from . import interpreter
from .answers import Opened, Pairs
from .interpreter import Address, WidgetError, ask


class Step(NamedTuple):
    text: str
    size: Size | None  # None shows nothing
    may_fail: bool


@dataclass(frozen=True)
class Ran:
    html: str
    failure: Failure | None
    opened: Opened
    is_last: bool  # whether its failure keeps the later ones from running


def run_cells(address: Address, folder: Path, steps: Sequence[Step], locale: Locale) -> list[Ran]:
    """Each step's outcome, up to one that fails and may not. They run in `folder`."""
    remembered = _slot(address, folder, tuple(steps), locale.language, (*locale.catalogue.items(),))
    if remembered and remembered[0][1] == _stamps(remembered[0][0]):
        return remembered[0][0]
    outcomes = _run(address, folder, steps, locale)
    # A failure may be for want of a file or a package, which the author is about to add.
    remembered[:] = [] if outcomes[-1].is_last else [(outcomes, _stamps(outcomes))]
    return outcomes


@lru_cache(maxsize=64)
def _slot(
    address: Address, folder: Path, steps: tuple[Step, ...], language: str, words: Pairs
) -> list[tuple[list[Ran], dict[str, tuple[int, int]]]]:
    return []


def _run(address: Address, folder: Path, steps: Sequence[Step], locale: Locale) -> list[Ran]:
    outcomes: list[Ran] = []
    is_spoiled = False
    for index, (text, size, may_fail) in enumerate(steps):
        try:
            outcome, opened, is_spoiled = ask("cell", address, folder, index, text, locale, size)
        except WidgetError as error:
            return [*outcomes, Ran("", error.failure, {}, is_last=True)]
        is_last = bool(outcome["failure"]) and not may_fail
        outcomes.append(Ran(outcome["html"], outcome["failure"], opened, is_last))
        if is_last:
            break
    if is_spoiled:
        interpreter.end()
    return outcomes


def _stamps(outcomes: list[Ran]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in (path for ran in outcomes for path in ran.opened):
        with suppress(OSError):
            status = Path(path).stat()
            stamps[path] = status.st_size, status.st_mtime_ns
    return stamps
