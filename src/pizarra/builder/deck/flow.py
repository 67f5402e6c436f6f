"""Lets a notebook's long sections run on over several slides, and gives a cell's widget its own.

This waits for the cells, since only then is it known how tall each is. Heights are estimates, in
pixels of a 1280×720 slide, and a page shrinks whatever turns out too tall.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ..markdown.lecture import PLACE, Block, Lecture, Slide, WidgetBlock
from .cells import Cell
from .embedding import USES_CODE
from .layout import TERSE

_ROOM, _AS_DIVIDED = 600, 740  # under a heading; the second where the author has made the slides
_SPARE = 90  # more, for the last lines of a section
_LEAD = 100  # a paragraph of this height goes with what it leads up to
_GUIDE_ROOM, _NARROWER = 600, 2.4  # beside a widget, where text is that many times as tall
_LINE, _AROUND_CODE, _BUTTONS, _MOST_BESIDE = 24, 36, 44, 470
_PLATE, _PLATE_UNDER = 400, 380
_LINES_IN_GUIDE, _COLUMNS_IN_GUIDE, _TERSE_COLUMNS = 20, 52, 36
_ROW = re.compile(r"\n|<(?:pre|tr|p|li|br|math)\b")
_PICTURE = re.compile(r"(?s)<svg .*?</svg>")


def flow(lecture: Lecture, cells: Mapping[int, Cell]) -> None:
    room = (_AS_DIVIDED if lecture.is_divided else _ROOM) if lecture.is_notebook else math.inf
    slides, lecture.slides = lecture.slides, []
    for before, slide in zip([None, *slides], slides, strict=False):
        if before and room == _ROOM and before.is_title and not slide.level:
            slide.blocks[:0], slide.title = before.blocks[:1], before.title
            slide.body = _written(slide.blocks)
        lecture.slides += _Flow(slide, cells, room).pages()


class _Flow:
    def __init__(self, slide: Slide, cells: Mapping[int, Cell], room: float) -> None:
        self._slide, self._cells, self._room = slide, cells, room
        self._pages: list[Slide] = []
        self._heading: list[Block] = []  # which every page repeats
        self._blocks: list[Block] = []
        self._widget: WidgetBlock | None = None

    def pages(self) -> list[Slide]:
        slide = self._slide
        own = [w for cell in self._cells_in("".join(slide.markup[:-2])) for w in cell.widgets]
        if slide.widgets or not slide.blocks:
            slide.widgets += own
            return [slide]
        blocks = [*map(self._measured, slide.blocks)]
        self._heading = [blocks.pop(0)] if blocks[0].level else []
        left = sum(block.height for block in blocks)
        for group in self._groups(blocks):
            self._add(group, left)
            left -= sum(block.height for block in group)
        self._turn()
        if len(self._pages) <= 1 and not own:
            return [slide]
        return [page if i == 0 else replace(page, id="") for i, page in enumerate(self._pages)]

    def _groups(self, blocks: list[Block]) -> Iterator[list[Block]]:
        """Each block, after the heading or the few words that lead up to it."""
        group: list[Block] = []
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            group.append(block)
            is_words = block.html.startswith("<p") and not block.is_wide and block.height <= _LEAD
            introduces = following and (following.is_wide or not following.html.startswith("<p"))
            if not following or not (
                block.level or (is_words and introduces and not following.level)
            ):
                yield group
                group = []

    def _add(self, group: list[Block], left: float) -> None:
        """`left` is the height of all from there on."""
        cells = [*self._cells_in(group[-1].html)]
        widgets = [widget for cell in cells for widget in cell.widgets]
        if widgets and all(map(_suits_a_guide, cells)):
            *lead, cell = group
            own = [cell] * (cell.height > 0)
            if self._widget or any(map(_has_cell, self._blocks)):
                self._turn()
            if not _fit_a_guide([*self._blocks, *lead, *own]):
                is_led = _fit_a_guide([*lead, *own])
                self._blocks, lead = self._blocks + lead * (not is_led), lead * is_led
                self._turn()
            self._blocks, self._widget = [*self._blocks, *lead, *own], widgets.pop(0)
        elif self._widget and not (cells or group[0].level) and _fit_a_guide(self._blocks + group):
            self._blocks += group
        else:
            used, more = (sum(block.height for block in each) for each in (self._blocks, group))
            is_full = used + more > self._room and used + left > self._room + _SPARE
            # What must scroll anyway need not leave a few lines alone on a slide.
            if self._widget or (is_full and (used > 2 * _LEAD or more < self._room)):
                self._turn()
            self._blocks += group
        for widget in widgets:
            self._turn()
            self._widget = widget

    def _turn(self) -> None:
        while self._blocks and self._blocks[-1].html.startswith(
            "<hr"
        ):  # the slide's end stands for it
            self._blocks.pop()
        heading, html = _written(self._heading), _written(self._blocks)
        page = replace(self._slide, body=heading + html, blocks=[], is_title=False)
        if self._widget:
            rows = (row for cell in self._cells_in(html) for row in cell.block.text.split("\n"))
            is_terse = len(self._blocks) == 1 and all(len(row) <= _TERSE_COLUMNS for row in rows)
            page.body, page.message, page.widgets = heading + USES_CODE, html, [self._widget]
            page.classes = page.classes + [TERSE] * is_terse
        self._pages += [page] * bool(self._widget or self._blocks)
        self._blocks, self._widget = [], None

    def _measured(self, block: Block) -> Block:
        return block._replace(height=block.height + sum(map(_height, self._cells_in(block.html))))

    def _cells_in(self, html: str) -> Iterator[Cell]:
        return (self._cells[n] for n in map(int, PLACE.findall(html)) if n in self._cells)


def _has_cell(block: Block) -> bool:
    return bool(PLACE.search(block.html))


def _fit_a_guide(blocks: Sequence[Block]) -> bool:
    heights = (b.height + _BUTTONS if _has_cell(b) else b.height * _NARROWER for b in blocks)
    return sum(heights) <= _GUIDE_ROOM and not any(block.is_wide for block in blocks)


def _suits_a_guide(cell: Cell) -> bool:
    """Longer code has the slide before, and leaves the figure all the room."""
    rows = cell.block.text.split("\n") if cell.block.echo else []
    lines = sum(1 + len(row) // _COLUMNS_IN_GUIDE for row in rows)
    return lines <= _LINES_IN_GUIDE and 'class="plate' not in cell.output


def _height(cell: Cell) -> float:
    code = (_LINE * (cell.block.text.count("\n") + 1) + _AROUND_CODE) * cell.block.echo
    plates = cell.output.count('<div class="plate')
    words = _LINE * len(_ROW.findall(_PICTURE.sub("", cell.output)))
    words += _BUTTONS * (bool(cell.error) + bool(cell.note or cell.lacks))
    if not plates:
        return code + words
    if 'class="plate under' in cell.output:
        return min(code, _MOST_BESIDE / 2) + _PLATE_UNDER * math.ceil(plates / 3) + words
    return max(min(code, _MOST_BESIDE) + _BUTTONS, _PLATE + words)


def _written(blocks: Sequence[Block]) -> str:
    """What opens a page waits for no click."""
    steps = ["\n".join(b.html for b in own) for _, own in groupby(blocks, lambda b: b.step)]
    return "\n".join([*steps[:1], *(f'<div class="fragment">{html}</div>' for html in steps[1:])])
