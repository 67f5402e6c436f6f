"""What is wrong with a deck, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

LINES_A_CELL = 10**6

_MANY = 3


class CellLine(int):
    """A line of an .ipynb file, whose cells count from multiples of LINES_A_CELL."""

    def __str__(self) -> str:
        cell, line = divmod(self, LINES_A_CELL)
        return f"{max(line, 1)} of cell {cell}"

    def __format__(self, _: str) -> str:
        return str(self)


@dataclass(frozen=True)
class Problem:
    path: Path
    line: int | None
    message: str
    is_advice: bool = False  # a warning that does not fail `check`

    def __str__(self) -> str:
        path = self.path
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        return f"{spelled(path, self.line)}: {self.message}"


def spelled(path: Path | str, line: int | None) -> str:
    if isinstance(line, CellLine):
        cell, own = divmod(line, LINES_A_CELL)
        return f"{path}: cell {cell}, line {max(own, 1)}"
    return f"{path}:{line}" if line else str(path)


class BuildError(Exception):
    """Every problem of one build, so that the author can fix them in one go."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_order(problems)
        super().__init__("\n".join(map(str, self.problems)))


@contextmanager
def noting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        problems += error.problems


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda p: (p.path, p.line or 0))


def folded(warnings: list[Problem]) -> Iterator[Problem]:
    """What is said of many lines is said once, and lists them."""
    alike: dict[tuple[object, str], list[Problem]] = {}
    for warning in warnings:
        alike.setdefault((warning.path, warning.message), []).append(warning)
    for warning in warnings:
        first, *others = alike[warning.path, warning.message]
        if len(others) < _MANY:
            yield warning
        elif warning is first:
            yield replace(first, message=f"{first.message} Also {listed(first, others)}.")


def listed(first: Problem, others: list[Problem]) -> str:
    """Where the others are: "on lines 3, 5", or "in cells 2, 4"."""
    plural = "s" * (len(others) > 1)
    if all(isinstance(each.line, CellLine) for each in others):
        cells = dict.fromkeys(str((each.line or 0) // LINES_A_CELL) for each in others)
        return f"in cell{plural} {', '.join(cells)}"
    lines = (f"{p.line}" + f" of {p.path.name}" * (p.path != first.path) for p in others)
    return f"on line{plural} {', '.join(lines)}"


def as_warnings(problems: Iterable[Problem]) -> str:
    return "".join(f"{replace(p, message=f'warning: {p.message}')}\n" for p in problems)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that points from a mistyped name to the right one."""
    names = sorted(known)
    if close := get_close_matches(word, names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."
