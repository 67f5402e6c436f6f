"""Joins a lecture's cells to their output, and decides which of them a reader can run again."""

import ast
import html
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from ...kit.practice import needs
from ...kit.practice.cells import file_of
from ...kit.practice.needs import parsed
from ...kit.running.loading import Failure
from ...kit.text import Locale
from ..markdown.lecture import PLACE, CellBlock, Lecture, Slide, WidgetBlock
from ..problems import BuildError, Problem, folded, listed
from ..widgets.answers import Ran, Step
from ..widgets.imports import Import, Need
from ..widgets.loaded import Library, address_of, with_advice
from ..widgets.notebooks import CellError, run_cells
from . import layout
from .figures import CellWidget, Figures
from .home import Data, Home
from .outcomes import outcome_of
from .portable import Sieve
from .slicing import Source, lines_of, needed_of

_UNPUBLISHED = "an unpublished cell"  # templates/cell.html translates it
_UNPUBLISHED_REMEDY = "The code needs a cell of the private notes, a solution, or a hidden slide."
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
    note: str = ""  # for readers, in English: why its output is not what they might expect
    widgets: tuple[WidgetBlock, ...] = ()  # to show at it
    has_still_figure: bool = False  # which would be a widget, but for what it `lacks`


@dataclass
class Cells:
    """A lecture's. All but `by_number` is for the browser, and ends with the last that it runs."""

    by_number: dict[int, Cell] = field(default_factory=dict)  # among the lecture's programs
    steps: list[tuple[Cell, Step]] = field(default_factory=list)
    effects: list[needs.Step] = field(default_factory=list)  # of those, if one makes a widget
    figures: dict[str, CellWidget] = field(default_factory=dict)  # by the name in its block
    modules: set[str] = field(default_factory=set)  # all that any cell imports from elsewhere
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
    lack_of: Callable[[Import], str],
    preview: bool,
) -> Cells:
    """Adds to its warnings, and drops its blank slides. Raises BuildError if a cell fails.

    `lack_of` a module is what to do about it, if the browser will not have it.
    """
    blocks = {n: p for n, p in enumerate(lecture.programs) if isinstance(p, CellBlock)}
    cells = Cells({n: Cell(block, lecture.cell_tasks[n].id) for n, block in blocks.items()})
    blocks = {number: block for number, block in blocks.items() if block.eval}
    trees = [parsed(block.text) for block in blocks.values()]
    home = Home(lecture, library, trees)
    cells.package, cells.root, cells.catalogue = home.package, home.folder.root, locale.catalogue
    if not blocks:
        return cells

    slides = {int(n): s for s in lecture.slides for n in PLACE.findall("".join(s.markup))}
    steps = [_step(block, slides.get(number)) for number, block in blocks.items()]
    wanted = home.folder.needs_of(trees, lecture.path)
    address = address_of(home.package, home.folder, "", "", wanted)
    try:
        outcomes = run_cells(address, lecture.path.resolve().parent, steps, locale, preview)
    except CellError as error:
        raise BuildError(
            [_problem(lecture, [*blocks.values()][error.index], error, home.package)]
        ) from None

    # A module may also be found on a path that a cell has added, or be written by one.
    own = {Path(path).stem for ran in outcomes for path in ran.opened if path.endswith(".py")}
    cells.modules = {one.top for _, one in wanted.outside if one.need is Need.REQUIRED} - own
    figures = Figures(lecture, address, locale, home.publishable)
    publisher = _Publisher(lecture, cells, home, figures, lack_of)
    reread = set[str]().union(*(ran.reread for ran in outcomes))
    for number, step, ran in zip(blocks, steps, outcomes, strict=True):
        # What it writes is read later, which no variable shows.
        changes = ran.changes + [needs.EVERYTHING] * bool(ran.written & reread)
        publisher.add(number, step, ran._replace(changes=changes), number in slides, locale)
    _drop_blank_slides(lecture, cells)
    publisher.finish()
    return cells


def _step(block: CellBlock, slide: Slide | None) -> Step:
    size = layout.for_cell(slide, block) if slide and block.is_seen and block.output else None
    step = Step(block.text, size, block.error, block.warning, block.timeout)
    if not block.saved:
        return step
    return step._replace(forgives=True, has_run=block.saved.has_run, refusal=block.saved.refusal)


class _Publisher:
    """Takes the cells in order, and works out what of them goes to the browser."""

    def __init__(
        self,
        lecture: Lecture,
        cells: Cells,
        home: Home,
        figures: Figures,
        lack_of: Callable[[Import], str],
    ) -> None:
        self._lecture, self._cells, self._home, self._figures = lecture, cells, home, figures
        self._lack_of = lack_of
        self._sieve = Sieve(self._missing_for)
        self._remedies = {_UNPUBLISHED: _UNPUBLISHED_REMEDY}
        self._stuck: dict[str, dict[int, None]] = {}  # lines, by what they lack
        self._remarks: list[Problem] = []
        self._data: list[list[Data]] = []
        self._lacks: list[list[str]] = []  # by step

    def add(self, number: int, step: Step, ran: Ran, is_placed: bool, locale: Locale) -> None:
        cells, lecture = self._cells, self._lecture
        block, index = cells.by_number[number].block, len(cells.steps)
        found, lacking = self._home.files(ran)
        self._remedies |= {name: self._home.remedy(name) for name in lacking}
        is_private = block.is_private or (block.is_seen and not is_placed)
        lacking = [_UNPUBLISHED] if is_private else lacking
        text = block.text if ran.kept is None else ran.kept
        is_secret = self._home.folder.is_sibling if is_private else lambda _: False
        text, lacks = self._sieve.sift(text, parsed(text), lacking, is_secret)
        self._lacks.append(lacks)
        may_fail = step.may_fail or bool(ran.failure and ran.kept is None)
        cells.effects.append(needs.Step(text, (*ran.binds,), (*ran.changes,), may_fail))

        is_shown = block.echo and block.is_seen and is_placed
        cell = replace(cells.by_number[number], lacks=next(iter(lacks), ""), is_hidden=not is_shown)
        cell = replace(cell, is_live=is_shown and not lacks and ran.kept is None)
        line = lambda failure: _line_of(failure, block, cells.package, index)  # noqa: E731
        outcome = outcome_of(block, step, ran, locale, line)
        self._remarks += (
            replace(lecture.problem(at, text), is_advice=is_advice)
            for at, text, is_advice in outcome.remarks
        )
        cell = replace(cell, output=outcome.html, error=outcome.error, note=outcome.note)
        if not is_private:
            cell = self._with_figures(cell, step, ran, index)
        self._stick(lacks * is_shown, block.line)
        cells.by_number[number] = cell
        cells.steps.append((cell, step._replace(text=text, may_fail=may_fail)))
        self._data.append([] if lacking else found)

    def _with_figures(self, cell: Cell, step: Step, ran: Ran, index: int) -> Cell:
        figures, line, earlier = self._figures, cell.block.line, Counter[str]()
        for name, still, failure, is_idle in ran.figures:
            origin = needs.Origin(index, name, earlier[name])
            earlier[name] += 1
            is_placed = figures.is_placed(name)
            if failure or not (is_placed or (step.size and not is_idle)):
                continue
            built, is_whole = (still, step.size), not any(self._lacks)
            if loaded := figures.load(self._cells.effects, origin, line, built, is_whole):
                cell = replace(
                    cell, widgets=(*cell.widgets, *figures.name(loaded, line, cell.block.alt))
                )
                continue
            above = (self._lacks[i] for i in needs.needed(self._cells.effects, origin, {}))
            causes = self._lacks[index] or [*dict.fromkeys(chain(*above))] or ["Jupyter"]
            self._remedies["Jupyter"] = "Its figure is not the same when it is made again."
            if is_placed:
                message = f"The widget '{name}' cannot run for readers. {self._remedies[causes[0]]}"
                raise BuildError([self._lecture.problem(line, message)])
            self._stick(causes, line)
            cell = replace(
                cell, output=cell.output + still, lacks=", ".join(causes), has_still_figure=True
            )
        return cell

    def _stick(self, causes: list[str], line: int) -> None:
        for cause in causes:
            self._stuck.setdefault(cause, {})[line] = None

    def _missing_for(self, name: str) -> list[str]:
        wanted, folder = [Import(name)], self._home.folder
        if folder.is_sibling(name):
            theirs = folder.needs_of([parsed(f"import {name}")], self._lecture.path)
            wanted = [one for _, one in theirs.outside if one.need is Need.REQUIRED]
        missing = {one.top: remedy for one in wanted if (remedy := self._lack_of(one))}
        is_local = self._lecture.is_notebook and name.partition(".")[0] not in self._cells.modules
        moved = "Its module is not beside the notebook. Move it there."
        self._remedies |= {
            top: moved if is_local and top in name else r for top, r in missing.items()
        }
        return [*missing]

    def finish(self) -> None:
        cells, lecture, folder = self._cells, self._lecture, self._home.folder
        stuck = self._stuck.items()
        lecture.warnings += (_as_built(lecture, at, self._remedies[cause]) for cause, at in stuck)
        lecture.warnings += folded(self._remarks)
        cells.figures = self._figures.by_name
        self._keep_what_is_needed()
        texts = [step.text for _, step in cells.steps]
        cells.effects = [e._replace(text=t) for e, t in zip(cells.effects, texts, strict=False)]
        wanted = folder.needs_of([*map(parsed, texts)], lecture.path)
        cells.sources = [path for path in wanted.modules.values() if path in folder.files]
        cells.imports = [(path, one.at_most(Need.OPTIONAL)) for path, one in wanted.outside]
        for found, (cell, step) in zip(self._data, cells.steps, strict=False):
            is_cut = step.text != cell.block.text
            own = (d for d in found if not is_cut or _is_kept(cell.block.text, d.lines, step.text))
            cells.data |= {name: path for name, path, _ in own}

    def _keep_what_is_needed(self) -> None:
        """By the live cells and figures, or by a reader who does as the slides say."""
        cells = self._cells
        origins = [figure.origin for figure in cells.figures.values()]
        live = {i for i, (cell, _) in enumerate(cells.steps) if cell.is_live}
        live |= {origin.cell for origin in origins}
        del cells.steps[max(live, default=-1) + 1 :]
        if all(i in live or not cell.is_hidden for i, (cell, _) in enumerate(cells.steps)):
            return
        wanted = set(range(len(cells.steps)))
        if self._lecture.is_notebook:  # whose hidden cells are often its author's scratch work
            each = needs.needs_of(cells.effects)
            roots = (i for i in wanted if i in live or not cells.steps[i][0].is_hidden)
            wanted = set[int]().union(*(each[i] for i in roots))
            wanted = wanted.union(*(range(origin.cell) for origin in origins if origin.needs_all))
        sources = [
            Source(
                step.text * (i in wanted),
                cell.is_hidden and i not in live,
                bool(cell.error),
                frozenset(
                    n for d in self._data[i] if step.text == cell.block.text for n in d.lines
                ),
            )
            for i, (cell, step) in enumerate(cells.steps)
        ]
        texts = iter(needed_of(sources, _words_of(self._lecture, cells)))
        cells.steps = [(cell, step._replace(text=next(texts))) for cell, step in cells.steps]


def _is_kept(whole: str, lines: set[int], published: str) -> bool:
    """Whether what the cell calls at any of those lines is in its published part."""
    own = (node for s in parsed(whole).body if lines & lines_of(s) for node in ast.walk(s))
    acts = (node for node in own if isinstance(node, ast.Call | ast.Import | ast.ImportFrom))
    return any(ast.unparse(act) in published for act in acts)


def _as_built(lecture: Lecture, lines: Iterable[int], remedy: str) -> Problem:
    first, *others = (lecture.problem(line, "") for line in lines)
    subject = "This cell stays"
    if others:
        subject = f"This cell and {'those' if others[1:] else 'that'} {listed(first, others)} stay"
    message = f"{subject} as built, and cannot be run by readers. {remedy}"
    return replace(first, message=message, is_advice=True)


def _drop_blank_slides(lecture: Lecture, cells: Cells) -> None:
    """Those with only cells that show nothing. Any notes go to a neighbour."""

    def is_blank(slide: Slide) -> bool:
        own = [cells.by_number.get(int(number)) for number in PLACE.findall(slide.body)]
        has_more = PLACE.sub("", slide.body).strip() or slide.widgets or slide.id
        has_picture = 'class="backdrop' in slide.backdrop and "<img" in slide.backdrop
        are_mute = all(
            cell
            and not (cell.output or cell.error or cell.block.caption or cell.widgets or cell.note)
            for cell in own
        ) and not any(cell and cell.block.echo and cell.block.include for cell in own)
        return bool(own) and are_mute and not has_more and not has_picture

    slides = lecture.slides
    for index in reversed(range(len(slides))):
        if len(slides) > 1 and is_blank(slides[index]):
            notes, heir = slides.pop(index).notes, slides[min(index, len(slides) - 1)]
            heir.notes = notes + heir.notes


def _words_of(lecture: Lecture, cells: Cells) -> str:
    parts = [p for s in lecture.slides for p in (*s.markup, *(tab.title for tab in s.tabs))]
    words = [html.unescape(_UNREAD.sub(" ", part)) for part in parts]
    for number in PLACE.findall("".join(parts)):
        if (cell := cells.by_number.get(int(number))) and cell.block.is_seen:
            words += [cell.block.caption, cell.block.text if cell.block.echo else ""]
    return " ".join(words)


def _line_of(failure: Failure, block: CellBlock, package: str, index: int) -> int:
    is_here = failure["file"] == file_of(package, index)
    return block.first_line + failure["line"] - 1 if is_here else block.line


def _problem(lecture: Lecture, block: CellBlock, error: CellError, package: str) -> Problem:
    failure = error.failure
    message = with_advice(failure["message"])
    missing = re.match(r"ModuleNotFoundError: No module named '(\w+)'", message)
    if missing and lecture.path.with_name(f"{missing[1]}.py").is_file():
        message = (
            f"A cell imports the deck's own modules from widgets/. Move {missing[1]}.py there."
        )
    elif message.startswith("Stopped after"):
        message += "\n  To allow it longer, start the cell with #| timeout: SECONDS"
    elif re.match(r"\w*(Error|Exception)\b", message) and message == failure["message"]:
        message += "\n  To show this error on the slide, start the cell with #| error: true"
    return lecture.problem(_line_of(failure, block, package, error.index), message)
