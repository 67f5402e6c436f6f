"""Lets a notebook's long sections run on over several slides, and gives a cell's widget its own.

This waits for the cells, since only then is it known how tall each is. Heights are estimates, in
pixels of a 1280×720 slide, and a page shrinks whatever turns out too tall.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ..markdown.lecture import PLACE, Block, Lecture, Slide, WidgetBlock
from .cells import Cell
from .embedding import USES_CODE

_ROOM, _AS_DIVIDED = 560, 760  # under a heading; the second where the author has made the slides
_GUIDE_ROOM, _NARROWER = 560, 2.6  # beside a widget, where text takes that many times the lines
_LINE, _AROUND_CODE, _BUTTONS, _MOST_BESIDE = 24, 36, 44, 430
_PLATE, _PLATE_UNDER = 400, 340
_LINES_BESIDE_WIDGET, _COLUMNS_BESIDE_WIDGET = 16, 62
_ROWS = re.compile(r"\n|<(?:pre|tr|p|li|br|math)\b")


def flow(lecture: Lecture, cells: Mapping[int, Cell]) -> None:
    room = _AS_DIVIDED if lecture.is_divided else _ROOM
    lecture.slides = [
        page
        for slide in lecture.slides
        for page in _Flow(slide, cells, room if lecture.is_notebook else float("inf")).pages()
    ]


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
        blocks = [block for block in map(self._measured, slide.blocks) if block.height >= 0]
        count = next((i for i, block in enumerate(blocks) if not block.level), len(blocks))
        self._heading, self._blocks = blocks[:count][:1], blocks[1:count]
        for block in blocks[count:]:
            self._add(block)
        self._turn()
        if len(self._pages) <= 1 and not own:
            return [slide]
        return [page if i == 0 else replace(page, id="") for i, page in enumerate(self._pages)]

    def _add(self, block: Block) -> None:
        cells = [*self._cells_in(block.html)]
        widgets = [widget for cell in cells for widget in cell.widgets]
        is_beside = bool(widgets) and all(map(_suits_a_guide, cells))
        if widgets and is_beside:
            self._start_widget(widgets.pop(0), block)
        elif self._widget and not (block.level or cells) and self._fits_guide(block):
            self._blocks.append(block)
        else:
            if self._widget or not self._fits(block):
                self._turn()
            self._blocks.append(block)
        for widget in widgets:
            self._start_widget(widget, None)

    def _start_widget(self, widget: WidgetBlock, cell: Block | None) -> None:
        """The words that lead up to it go with it, if all of them fit there."""
        is_mute = not cell or not any(map(_height, self._cells_in(cell.html)))
        own = [cell] if cell and not is_mute else []
        if self._widget or not self._fits_guide(*own) or any(map(self._has_cell, self._blocks)):
            self._turn()
        self._blocks += own
        self._widget = widget

    def _fits(self, block: Block) -> bool:
        return sum(each.height for each in (*self._blocks, block)) <= self._room

    def _fits_guide(self, *more: Block) -> bool:
        blocks = (*self._blocks, *more)
        heights = (b.height * (1.3 if self._has_cell(b) else _NARROWER) for b in blocks)
        return sum(heights) <= _GUIDE_ROOM and not any(block.is_wide for block in blocks)

    def _has_cell(self, block: Block) -> bool:
        return bool(PLACE.search(block.html))

    def _turn(self) -> None:
        """A heading goes with what follows it."""
        carried: list[Block] = []
        while self._blocks and self._blocks[-1].level:
            carried.insert(0, self._blocks.pop())
        heading, html = _written(self._heading), _written(self._blocks)
        slide = replace(self._slide, blocks=[], is_title=False)
        if self._widget:
            page = replace(slide, body=heading + USES_CODE, message=html, widgets=[self._widget])
            self._pages.append(page)
        elif self._blocks:
            self._pages.append(replace(slide, body=heading + html))
        self._blocks, self._widget = carried, None

    def _measured(self, block: Block) -> Block:
        return block._replace(height=block.height + sum(map(_height, self._cells_in(block.html))))

    def _cells_in(self, html: str) -> Iterator[Cell]:
        return (self._cells[n] for n in map(int, PLACE.findall(html)) if n in self._cells)


def _suits_a_guide(cell: Cell) -> bool:
    """Longer code has the slide before, and leaves the figure all the room."""
    rows = cell.block.text.split("\n") if cell.block.echo else []
    lines = sum(1 + len(row) // _COLUMNS_BESIDE_WIDGET for row in rows)
    return lines <= _LINES_BESIDE_WIDGET and 'class="plate' not in cell.output


def _height(cell: Cell) -> float:
    code = (_LINE * (cell.block.text.count("\n") + 1) + _AROUND_CODE) * cell.block.echo
    plates = cell.output.count('<div class="plate')
    words = _LINE * len(_ROWS.findall(re.sub(r"(?s)<svg .*?</svg>", "", cell.output)))
    words += _BUTTONS * (bool(cell.error) + bool(cell.note))
    if not plates:
        return code + words
    if 'class="plate under' in cell.output:
        return min(code, _MOST_BESIDE / 2) + _BUTTONS + _PLATE_UNDER * ((plates + 2) // 3) + words
    return max(min(code, _MOST_BESIDE) + _BUTTONS, _PLATE + words)


def _written(blocks: Sequence[Block]) -> str:
    """What opens a page waits for no click."""
    steps = ["\n".join(b.html for b in own) for _, own in groupby(blocks, lambda b: b.step)]
    return "\n".join([*steps[:1], *(f'<div class="fragment">{html}</div>' for html in steps[1:])])
