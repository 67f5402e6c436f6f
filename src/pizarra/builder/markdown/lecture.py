"""A Markdown file once read: HTML, and what that HTML still needs from the widgets.

Every `line` is a line of the Markdown file, counted from 1. Those of other files, such as an
included one, count from a multiple of `_LINES_A_FILE`: `Lecture.place` gives the file and its line.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from ...kit.readouts import Goal
from ..problems import LINES_A_CELL, CellLine, Problem

LECTURE_SUFFIXES = (".md", ".qmd", ".rmd", ".ipynb")  # and see `is_lecture`
WIDGET_ID = r"\w[\w-]*"
NAME = r"[^\W\d]\w*"  # of a control or a readout
# What stands in the HTML for the lecture's program of that number.
PLACE = re.compile(r'<div data-program="(\d+)" data-uses="code"></div>')

_LINES_A_FILE = 10**12
_CELL_OF_A_SCRIPT = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?# ?%%(?:\s|$)")
_USES = re.compile(r' data-uses="([a-z-]+)"')


class Dialect(StrEnum):
    """The tool that a lecture was written for. They disagree about the same text."""

    PIZARRA = auto()
    QUARTO = auto()
    PANDOC = auto()  # and so R Markdown
    MARP = auto()
    REVEAL = auto()
    REMARK = auto()
    MYST = auto()


PANDOCS = (Dialect.QUARTO, Dialect.PANDOC)


def is_lecture(path: Path) -> bool:
    """By its kind, wherever it is. A script is one if it has cells."""
    if path.suffix.lower() == ".py":
        return bool(_CELL_OF_A_SCRIPT.search(path.read_bytes()))
    return path.suffix.lower() in LECTURE_SUFFIXES


class Saved(NamedTuple):
    """What a notebook keeps of one of its cells, besides the code."""

    outputs: list[dict[str, Any]]  # each by its kinds, which include stdout, stderr and error
    has_run: bool  # and without an error
    refusal: str  # why it is not to be run


@dataclass(frozen=True)
class CellBlock:
    line: int
    first_line: int  # of `text`
    text: str
    echo: bool = True
    eval: bool = True
    include: bool = True
    output: bool = True
    warning: bool = True
    error: bool = False
    timeout: int = 0  # seconds, if not the usual
    label: str = ""
    caption: str = ""
    alt: str = ""  # describes its figure
    is_private: bool = False  # it runs, but stood where nothing is published
    saved: Saved | None = None

    @property
    def is_seen(self) -> bool:
        return self.include and (self.echo or (self.eval and self.output))


@dataclass(frozen=True)
class ExerciseBlock:
    line: int
    name: str
    id: str
    solution: str = "true"  # whether it is published: "true", "false", or from which date


def place_of(number: int) -> str:
    return f'<div data-program="{number}" data-uses="code"></div>'


class Task(NamedTuple):
    """The names by which a student's work on something is found."""

    id: str
    signs: list[str]  # of its label and its place, the surest first; empty where there is none
    former: list[str]  # ids of work that was stored with no signs


@dataclass(frozen=True)
class WidgetBlock:
    name: str
    id: str
    line: int
    values: dict[str, str]  # starting values, spelled as in a URL: "0.02", "1,2", "relu"
    hide: tuple[str, ...]
    goal: Goal | None
    key_lines: dict[str, int]  # where each key stands, the reserved ones too
    alt: str = ""  # describes its figure


@dataclass(frozen=True)
class LiveNumber:
    """`=id.readout`, left in the HTML as an empty `<span data-live="id.readout"></span>`."""

    widget_id: str
    readout: str
    line: int


@dataclass(frozen=True)
class Preset:
    """One `id.control=value` of a link that is in the HTML as `<a data-preset href="?…">`."""

    widget_id: str
    control: str
    value: str
    line: int
    link: int = field(default=0, compare=False)  # the same for the presets of one link


@dataclass(frozen=True)
class Tab:
    title: str  # HTML
    body: str  # HTML


class Block(NamedTuple):
    """A part of a slide's body that is never divided."""

    html: str
    height: float  # roughly, and less any cell's
    level: int  # if it is a heading
    step: int  # how many pauses come before it
    is_wide: bool  # so that it would not do in a narrow column


@dataclass
class Slide:
    line: int
    title: str = ""  # the first heading, as plain text
    body: str = ""  # HTML: the whole slide or, where it has widgets, what precedes the first
    widgets: list[WidgetBlock] = field(default_factory=list)
    message: str = ""  # HTML that follows the first widget, up to the first tab
    tabs: list[Tab] = field(default_factory=list)
    notes: str = ""  # HTML
    level: int = 0  # of its first heading, or 0
    is_title: bool = False
    id: str = ""
    classes: list[str] = field(default_factory=list)
    style: str = ""  # CSS
    tone: str = ""  # "light" or "dark", if it keeps that theme's colours in both
    backdrop: str = ""  # HTML: what lies behind it, and its header and footer
    shows_its_backdrop: bool = False  # as part of what it says, and not only as decoration
    blocks: list[Block] = field(default_factory=list)  # of its body, if that may need to flow on

    @property
    def markup(self) -> list[str]:
        tabs = (tab.body for tab in self.tabs)
        return [self.body, self.message, *tabs, self.notes, self.backdrop]

    def rewrite(self, change: Callable[[str], str]) -> None:
        """Put all its HTML through `change`."""
        self.body, self.message, self.notes = map(change, (self.body, self.message, self.notes))
        self.backdrop = change(self.backdrop)
        self.tabs = [Tab(change(tab.title), change(tab.body)) for tab in self.tabs]


@dataclass
class Lecture:
    path: Path
    title: str  # plain text, like the description
    language: str
    description: str = ""
    direction: str = "ltr"  # of its text
    cover: str | None = None  # id of the widget that pictures the lecture on the index page
    slides: list[Slide] = field(default_factory=list)
    live_numbers: list[LiveNumber] = field(default_factory=list)
    presets: list[Preset] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)  # to publish, by path from the page
    linked: list[tuple[str, int]] = field(default_factory=list)  # pages that it links to, by line
    is_draft: bool = False  # for good, or for now
    awaits: str = ""  # the date of its release, if only that holds it back
    has_audience: bool = False  # if its deck has a relay
    is_notebook: bool = False
    is_divided: bool = False  # into slides by its author, though it is a notebook
    dialect: Dialect = Dialect.PIZARRA
    dialect_sign: str = ""  # what it was guessed from, unless it was given
    programs: list[CellBlock | ExerciseBlock] = field(default_factory=list)
    cell_tasks: dict[int, Task] = field(default_factory=dict)  # by number among the programs
    quizzes: list[Task] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # which stop no build
    sources: list[Path] = field(default_factory=list)  # other files that it has lines of

    @property
    def features(self) -> list[str]:
        """The optional scripts and styles that its HTML asks for with `data-uses="NAME"`."""
        parts = (part for slide in self.slides for part in slide.markup)
        used = {name for part in parts for name in _USES.findall(part)}
        return sorted(used) + ["audience"] * self.has_audience

    def problem(self, line: int, message: str) -> Problem:
        return Problem(*self.place(line), message)

    def place(self, line: int) -> tuple[Path, int]:
        index, own = divmod(max(line, 0), _LINES_A_FILE)
        if index:
            return self.sources[index - 1], own
        return self.path, CellLine(own) if self.is_notebook and own >= LINES_A_CELL else own

    def add_source(self, path: Path) -> int:
        """The number that comes before that file's first line."""
        self.sources.append(path)
        return len(self.sources) * _LINES_A_FILE

    def moves(self, widget_id: str) -> list[dict[str, str]]:
        """What each link sets in that widget, in order."""
        moves: dict[int, dict[str, str]] = {}
        for preset in self.presets:
            if preset.widget_id == widget_id:
                moves.setdefault(preset.link, {})[preset.control] = preset.value
        return list(moves.values())
