"""Joins a lecture's cells to their output, and decides which of them a reader can run again."""

import ast
import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from ...kit.practice.cells import file_of
from ...kit.text import Locale
from ..markdown.lecture import Lecture
from ..markdown.programs import CellBlock, place_of
from ..problems import BuildError, Problem
from ..widgets.discovery import MAX_FILE_MB
from ..widgets.imports import Import, Need
from ..widgets.loaded import Library, with_advice
from ..widgets.notebooks import CellError, Ran, Step, run_cells
from . import layout
from .portable import Sieve

_UNPUBLISHED = "an unpublished cell"  # templates/cell.html translates it


@dataclass(frozen=True)
class Cell:
    block: CellBlock
    id: str
    output: str = ""  # HTML
    error: str = ""  # that it was allowed to end in
    lacks: str = ""  # what a browser would need to run it
    is_live: bool = False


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


def embed_cells(
    lecture: Lecture, library: Library, locale: Locale, has_module: Callable[[str], bool]
) -> Cells:
    """Raises BuildError if a cell fails."""
    blocks = {n: p for n, p in enumerate(lecture.programs) if isinstance(p, CellBlock)}
    ids = dict(zip(blocks, _ids(list(blocks.values())), strict=True))
    package, folder = library.own
    cells = Cells({n: Cell(b, ids[n]) for n, b in blocks.items()}, [], package, folder.root)
    blocks = {number: block for number, block in blocks.items() if block.eval}
    if not blocks:
        return cells

    slides = {n: s for s in lecture.slides for n in blocks if place_of(n) in "".join(s.markup)}
    seen = {n for n in slides if blocks[n].is_seen}
    sizes = {n: layout.for_cell(slides[n], blocks[n]) for n in seen if blocks[n].output}
    steps = [Step(b.text, sizes.get(n), b.error, b.warning) for n, b in blocks.items()]
    trees = [_parsed(block.text) for block in blocks.values()]
    address = library.address_for(folder.needs_of(trees, lecture.path))
    try:
        outcomes = run_cells(address, lecture.path.resolve().parent, steps, locale)
    except CellError as error:
        block = [*blocks.values()][error.index]
        raise BuildError([_problem(lecture, block, error, package)]) from None

    def has(name: str) -> bool:
        if not folder.is_sibling(name):
            return has_module(name.partition(".")[0])
        needs = folder.needs_of([_parsed(f"import {name}")], lecture.path)
        return all(has_module(one.top) for _, one in needs.outside if one.need is Need.REQUIRED)

    cells.catalogue = locale.catalogue
    sieve, data = Sieve(has), []
    for (number, block), step, tree, ran in zip(
        blocks.items(), steps, trees, outcomes, strict=True
    ):
        found, lacking = _files(ran, folder.root, folder.files)
        is_private = (
            number not in slides if block.has_place else block.line in lecture.private_lines
        )
        lacking = _UNPUBLISHED if is_private else lacking
        is_shown = block.echo and number in seen
        text = block.text if is_shown else ast.unparse(tree)  # which has no comments
        portable = sieve.sift(
            text, tree, lacking, folder.is_sibling if is_private else lambda _: False
        )
        is_live = is_shown and not portable.lacks
        fault = ran.failure["message"] if ran.failure else ""
        cell = Cell(block, ids[number], ran.html, fault, portable.lacks, is_live)
        cells.by_number[number] = cell
        cells.steps.append((cell, step._replace(text=portable.text)))
        data.append({} if lacking else found)
    while cells.steps and not cells.steps[-1][0].is_live:
        cells.steps.pop()
    needs = folder.needs_of([_parsed(step.text) for _, step in cells.steps], lecture.path)
    cells.sources = [path for path in needs.modules.values() if path in folder.files]
    cells.imports = [(path, one.at_most(Need.OPTIONAL)) for path, one in needs.outside]
    cells.data = {name: path for found in data[: len(cells.steps)] for name, path in found.items()}
    return cells


def _ids(blocks: list[CellBlock]) -> Iterator[str]:
    """A reader's version is filed under these, so they must survive a cell being added above."""
    seen: list[str] = []
    for block in blocks:
        name = block.label or hashlib.sha256(block.text.encode()).hexdigest()[:8]
        seen.append(name)
        yield name if seen.count(name) == 1 else f"{name}-{seen.count(name)}"


def _parsed(text: str) -> ast.Module:
    """Running it is what reports a mistake."""
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _files(ran: Ran, root: Path, publishable: list[Path]) -> tuple[dict[str, Path], str]:
    """Those that it opens in widgets/, and the name of one that it opens anywhere else."""
    on_disk = {normalize("NFC", str(path)): path for path in publishable}
    found, lacking = {}, ""
    for spelled in ran.opened:
        file = on_disk.get(normalize("NFC", spelled))
        if file and file.stat().st_size <= MAX_FILE_MB * 2**20:
            found[Path(spelled).relative_to(root).as_posix()] = file
        elif Path(spelled).is_file():
            lacking = lacking or Path(spelled).name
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
    elif re.match(r"\w*(Error|Exception)\b", message) and message == failure["message"]:
        message += "\n  To show this error on the slide, start the cell with #| error: true"
    return lecture.problem(line, message)
