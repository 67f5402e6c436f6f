"""Joins a lecture's cells to their output, and decides which of them a reader can run again."""

import html
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from ...kit.practice.cells import file_of
from ...kit.text import Locale
from ..markdown.lecture import PLACE, CellBlock, Lecture, Slide, place_of
from ..problems import BuildError, Problem
from ..widgets.bundles import advice_on
from ..widgets.discovery import MAX_FILE_MB
from ..widgets.imports import Import, Need
from ..widgets.loaded import Library, with_advice
from ..widgets.notebooks import CellError, Ran, Step, run_cells
from . import layout
from .portable import Sieve, parsed
from .slicing import Source, needed_of

_UNPUBLISHED = "an unpublished cell"  # templates/cell.html translates it
_FILE_REMEDY = "The browser will not have {}. Only files in widgets/, up to {} MB, are published."
_UNSHOWN = (
    "A {} has a display of its own, such as HTML, which is not shown: the slide has only its text. "
    "Save it as a picture, or else print() it, or end its line with a semicolon."
)
_UNREAD = re.compile(r"<(style|script)\b.*?</\1>|<[^>]*>", re.DOTALL)


@dataclass(frozen=True)
class Cell:
    block: CellBlock
    id: str
    output: str = ""  # HTML
    error: str = ""  # that it was allowed to end in
    lacks: str = ""  # what a browser would need to run it
    is_live: bool = False
    is_hidden: bool = False  # its code


@dataclass
class Cells:
    """A lecture's. All but `by_number` is for the browser, and ends with the last live cell."""

    by_number: dict[int, Cell] = field(default_factory=dict)  # among the lecture's programs
    steps: list[tuple[Cell, Step]] = field(default_factory=list)
    package: str = ""
    root: Path = Path()
    sources: list[Path] = field(default_factory=list)
    data: dict[str, Path] = field(default_factory=dict)  # by path in widgets/
    imports: list[tuple[Path, Import]] = field(default_factory=list)
    catalogue: Mapping[str, str] = field(default_factory=dict)
    name: str = "<cells>"  # among the users of packages

    @property
    def disclosed(self) -> list[int]:
        """The lines of the hidden cells of which some code is published."""
        return [cell.block.line for cell, step in self.steps if cell.is_hidden and step.text]


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """A long sum is a deep tree, and `ast.unparse` takes three calls for each level."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(10 * usual)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


@_deep_recursion()
def embed_cells(
    lecture: Lecture,
    library: Library,
    locale: Locale,
    has_module: Callable[[str], bool],
    preview: bool,
) -> Cells:
    """Adds to its warnings, and drops its blank slides. Raises BuildError if a cell fails."""
    blocks = {n: p for n, p in enumerate(lecture.programs) if isinstance(p, CellBlock)}
    ids = {number: task.id for number, task in lecture.cell_tasks.items()}
    package, folder = library.own
    cells = Cells({n: Cell(b, ids[n]) for n, b in blocks.items()}, [], package, folder.root)
    blocks = {number: block for number, block in blocks.items() if block.eval}
    if not blocks:
        return cells

    slides = {n: s for s in lecture.slides for n in blocks if place_of(n) in "".join(s.markup)}
    seen = {n for n in slides if blocks[n].is_seen}
    sizes = {n: layout.for_cell(slides[n], blocks[n]) for n in seen if blocks[n].output}
    steps = [Step(b.text, sizes.get(n), b.error, b.warning, b.timeout) for n, b in blocks.items()]
    trees = [parsed(block.text) for block in blocks.values()]
    address = library.address_for(folder.needs_of(trees, lecture.path))
    try:
        outcomes = run_cells(address, lecture.path.resolve().parent, steps, locale, preview)
    except CellError as error:
        block = [*blocks.values()][error.index]
        raise BuildError([_problem(lecture, block, error, package)]) from None

    remedies = {_UNPUBLISHED: "The code needs a cell of the private notes, or of a hidden slide."}

    def missing_for(name: str) -> list[str]:
        wanted = [Import(name)]
        if folder.is_sibling(name):
            needs = folder.needs_of([parsed(f"import {name}")], lecture.path)
            wanted = [one for _, one in needs.outside if one.need is Need.REQUIRED]
        missing = {one.top: advice_on(one) for one in wanted if not has_module(one.top)}
        remedies.update(missing)
        return [*missing]

    cells.catalogue = locale.catalogue
    sieve, data, stuck = Sieve(missing_for), [], dict[str, list[int]]()
    for (number, block), step, tree, ran in zip(
        blocks.items(), steps, trees, outcomes, strict=True
    ):
        found, lacking = _files(ran, folder.root, folder.files)
        remedies |= {name: _FILE_REMEDY.format(name, MAX_FILE_MB) for name in lacking}
        is_private = block.is_private or (block.is_seen and number not in slides)
        lacking = [_UNPUBLISHED] if is_private else lacking
        is_shown = block.echo and number in seen
        text, lacks = sieve.sift(
            block.text, tree, lacking, folder.is_sibling if is_private else lambda _: False
        )
        for cause in lacks if is_shown else []:
            stuck.setdefault(cause, []).append(block.line)
        lecture.warnings += (lecture.problem(block.line, _UNSHOWN.format(n)) for n in ran.unshown)
        fault = ran.failure["message"] if ran.failure else ""
        first, is_live = next(iter(lacks), ""), is_shown and not lacks
        cell = Cell(block, ids[number], ran.html, fault, first, is_live, not is_shown)
        cells.by_number[number] = cell
        cells.steps.append((cell, step._replace(text=text)))
        data.append({} if lacking else found)
    lecture.warnings += (_as_built(lecture, at, remedies[cause]) for cause, at in stuck.items())
    _drop_blank_slides(lecture, cells)
    _keep_what_is_needed(lecture, cells)
    needs = folder.needs_of([parsed(step.text) for _, step in cells.steps], lecture.path)
    cells.sources = [path for path in needs.modules.values() if path in folder.files]
    cells.imports = [(path, one.at_most(Need.OPTIONAL)) for path, one in needs.outside]
    cells.data = {name: path for found in data[: len(cells.steps)] for name, path in found.items()}
    return cells


def _as_built(lecture: Lecture, lines: list[int], remedy: str) -> Problem:
    (path, _), *others = map(lecture.place, lines)
    places = ", ".join(
        str(line) if own == path else f"{line} of {own.name}" for own, line in others
    )
    subject = "This cell stays"
    if others:
        subject = (
            f"This cell and {'those on lines' if others[1:] else 'that on line'} {places} stay"
        )
    message = f"{subject} as built, and cannot be run by readers. {remedy}"
    return replace(lecture.problem(lines[0], message), is_advice=True)


def _drop_blank_slides(lecture: Lecture, cells: Cells) -> None:
    """Those with only cells that show nothing. Any notes go to a neighbour."""

    def is_blank(slide: Slide) -> bool:
        own = [cells.by_number.get(int(number)) for number in PLACE.findall(slide.body)]
        has_more = PLACE.sub("", slide.body).strip() or slide.widgets or slide.id
        has_picture = 'class="backdrop' in slide.backdrop and "<img" in slide.backdrop
        are_mute = all(
            cell and not (cell.output or cell.error or cell.block.caption) for cell in own
        ) and not any(cell and cell.block.echo and cell.block.include for cell in own)
        return bool(own) and are_mute and not has_more and not has_picture

    slides = lecture.slides
    for index in reversed(range(len(slides))):
        if len(slides) > 1 and is_blank(slides[index]):
            notes, heir = slides.pop(index).notes, slides[min(index, len(slides) - 1)]
            heir.notes = notes + heir.notes


def _keep_what_is_needed(lecture: Lecture, cells: Cells) -> None:
    """By the live cells, or by a reader who does as the slides say."""
    while cells.steps and not cells.steps[-1][0].is_live:
        cells.steps.pop()
    parts = [p for s in lecture.slides for p in (*s.markup, *(tab.title for tab in s.tabs))]
    words = [html.unescape(_UNREAD.sub(" ", part)) for part in parts]
    for number in PLACE.findall("".join(parts)):
        if (cell := cells.by_number.get(int(number))) and cell.block.is_seen:
            words += [cell.block.caption, cell.block.text if cell.block.echo else ""]
    sources = [Source(step.text, cell.is_hidden, bool(cell.error)) for cell, step in cells.steps]
    texts = iter(needed_of(sources, " ".join(words)))
    cells.steps = [(cell, step._replace(text=next(texts))) for cell, step in cells.steps]


def _files(ran: Ran, root: Path, publishable: list[Path]) -> tuple[dict[str, Path], list[str]]:
    """Those that it opens in widgets/, and the names of those that it opens anywhere else."""
    on_disk = {normalize("NFC", str(path)): path for path in publishable}
    found, lacking = {}, []
    for spelled in ran.opened:
        file = on_disk.get(normalize("NFC", spelled))
        if file and file.stat().st_size <= MAX_FILE_MB * 2**20:
            found[Path(spelled).relative_to(root).as_posix()] = file
        elif Path(spelled).is_file():
            lacking.append(Path(spelled).name)
    return found, lacking


def _problem(lecture: Lecture, block: CellBlock, error: CellError, package: str) -> Problem:
    failure = error.failure
    is_here = failure["file"] == file_of(package, error.index)
    line = block.first_line + failure["line"] - 1 if is_here else block.line
    message = with_advice(failure["message"])
    row = dict(enumerate(block.text.split("\n"), block.first_line)).get(line, "").lstrip()
    missing = re.match(r"ModuleNotFoundError: No module named '(\w+)'", message)
    if message.startswith("SyntaxError") and row.startswith(("%", "!")):
        message = f"'{row.split()[0]}' is a command of Jupyter's, and a cell is Python. Remove it."
    elif missing and lecture.path.with_name(f"{missing[1]}.py").is_file():
        message = (
            f"A cell imports the deck's own modules from widgets/. Move {missing[1]}.py there."
        )
    elif message.startswith("Stopped after"):
        message += "\n  To allow it longer, start the cell with #| timeout: SECONDS"
    elif re.match(r"\w*(Error|Exception)\b", message) and message == failure["message"]:
        message += "\n  To show this error on the slide, start the cell with #| error: true"
    return lecture.problem(line, message)
