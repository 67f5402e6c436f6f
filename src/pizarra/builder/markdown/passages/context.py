"""What a passage is told of its lecture, and what it leaves for the lecture to settle."""

from collections.abc import Sequence
from typing import NamedTuple

from ..dialect import Dialect
from ..lecture import LiveNumber
from ..maths.macros import Macro
from ..scholarly.numbering import Mark, mark_token
from ..scholarly.references import Reference
from ..source import Line
from .stash import Stash


class Footnote(NamedTuple):
    label: str
    lines: tuple[Line, ...]


class Work(NamedTuple):
    """An entry of the bibliography. All but its key is HTML."""

    key: str
    names: str
    year: str
    entry: str


class Context(NamedTuple):
    """Part of a passage's key in the cache, so it holds little that the passage does not use."""

    references: tuple[Reference, ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    first_footnote: int = 1
    works: tuple[Work, ...] = ()
    has_bibliography: bool = False
    macros: tuple[Macro, ...] = ()
    dialect: Dialect = Dialect.OWN
    incremental: bool = False


class Address(NamedTuple):
    url: str
    line: int
    embedded: bool = False  # known only for raw HTML; Markdown's images show it by their `src`


class Collector:
    """Filled as one passage is read."""

    def __init__(self, lines: Sequence[Line], context: Context) -> None:
        self.context = context
        self.stash = Stash()
        self.addresses: list[Address] = []
        self.live_numbers: list[LiveNumber] = []
        self.macros = list(context.macros)
        self.marks: list[Mark] = []
        self.footnotes: dict[Footnote, str] = {}  # each with the HTML of its call, in order
        self.complaints: list[tuple[int, str]] = []
        self.warnings: list[tuple[int, str]] = []
        self._lines = [*lines, *(line for note in context.footnotes for line in note.lines)]

    def complain(self, line: int, message: str) -> None:
        self.complaints.append((line, message))

    def warn(self, line: int, message: str) -> None:
        self.warnings.append((line, message))

    def line_with(self, text: str) -> int:
        """For Python-Markdown's later stages, which know no lines."""
        return next((line.number for line in self._lines if text in line.text), 0)

    def address(self, url: str, line: int, embedded: bool = False) -> str:
        self.addresses.append(Address(url.strip(), line, embedded))
        return f"\ufdd2{len(self.addresses) - 1}\ufdd3"

    def mark(self, mark: Mark) -> str:
        self.marks.append(mark)
        return mark_token(len(self.marks) - 1)
