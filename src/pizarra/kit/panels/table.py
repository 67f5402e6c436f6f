"""Panels made of words: tables and paragraphs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ..inputs import listed
from ..options import check_setting, indices, one_of
from ..readouts import Readout
from ..svg import Color, Setting, sets_attribute
from ..text import Content, Label, Locale, Text, are_years, checked_content, checked_format
from .base import Panel, Room, contents


class Cell(NamedTuple):
    """A cell with a `shade` of gold from 0 to 1, a text `color`, or controls that it `sets`."""

    content: Content | Readout
    shade: float = 0.0
    color: Color = "ink"
    sets: Setting | None = None


Entry: TypeAlias = Content | Readout | Cell


class Table(Panel):
    """Rows of labels, numbers and readouts. `lit` lists the rows to highlight."""

    def __init__(
        self,
        rows: Iterable[Iterable[Entry]],
        header: Sequence[Content] = (),
        *,
        title: Label = "",
        fmt: str = "",
        lit: Sequence[int] = (),
        weight: float = 1.0,
    ) -> None:
        super().__init__(title, weight)
        self.header, self.fmt = contents(header, "header"), checked_format(fmt)
        self.lit = indices(lit, "lit")
        self.rows = [
            [_checked(entry, fmt) for entry in listed(row, "Each row of a Table", '["a", 1]')]
            for row in listed(rows, "rows", '[["a", 1], ["b", 2]]')
        ]

    def readouts(self) -> Iterable[Readout]:
        return (c.content for row in self.rows for c in row if isinstance(c.content, Readout))

    def render(self, room: Room) -> str:
        locale = room.locale
        numeric = {i for row in self.rows for i, cell in enumerate(row) if _is_number(cell)}
        years = {column for column in numeric if self._holds_years(column)}

        def align(column: int) -> str:
            return "number" if column in numeric else "words"

        heads = "".join(
            f'<th scope="col" class="{align(i)}">{locale.phrase(head).html()}</th>'
            if head != ""
            else "<td></td>"
            for i, head in enumerate(self.header)
        )
        body = "".join(
            ('<tr class="lit">' if index in self.lit else "<tr>")
            + "".join(self._cell(cell, align(i), i in years, locale) for i, cell in enumerate(row))
            + "</tr>"
            for index, row in enumerate(self.rows)
        )
        caption = f"<caption>{locale.phrase(self.title).html()}</caption>" if self.title else ""
        head = f"<thead><tr>{heads}</tr></thead>" if heads else ""
        return f'<table class="values">{caption}{head}<tbody>{body}</tbody></table>'

    def _holds_years(self, column: int) -> bool:
        cells = (row[column] for row in self.rows if column < len(row))
        return are_years(c.content for c in cells if _is_number(c) and c.content is not None)

    def _cell(self, cell: Cell, align: str, is_year: bool, locale: Locale) -> str:
        content = cell.content
        if isinstance(content, Readout):
            inner = content.html(locale)
        elif isinstance(content, str | Text):
            inner = locale.phrase(content).html()
        elif is_year and content is not None and (isinstance(content, int) or not self.fmt):
            inner = f"{content:.0f}"
        else:
            inner = locale.number(content, self.fmt).html()
        shade = f' style="--shade:{min(cell.shade, 1):.2f}"' if cell.shade > 0 else ""
        style = f"{align} {cell.color}"
        return f'<td class="{style}"{shade}{sets_attribute(cell.sets)}>{inner}</td>'


class Words(Panel):
    """A few paragraphs: a formula with its numbers, a verdict. `lit` lists those to highlight."""

    def __init__(
        self, *paragraphs: Label, title: Label = "", lit: Sequence[int] = (), weight: float = 1.0
    ) -> None:
        super().__init__(title, weight)
        self.paragraphs = [
            checked_content(words, "Each paragraph of Words") for words in paragraphs
        ]
        self.lit = indices(lit, "lit")

    def render(self, room: Room) -> str:
        phrase = room.locale.phrase
        title = f'<p class="caption">{phrase(self.title).html()}</p>' if self.title else ""
        body = "".join(
            ('<p class="lit">' if index in self.lit else "<p>") + f"{phrase(words).html()}</p>"
            for index, words in enumerate(self.paragraphs)
        )
        return f'<div class="words-panel">{title}{body}</div>'


def _checked(entry: object, fmt: str) -> Cell:
    if not isinstance(entry, Cell):
        return Cell(entry if isinstance(entry, Readout) else checked_content(entry, "A cell", fmt))
    content, shade = entry.content, checked_content(entry.shade, "shade")
    if isinstance(shade, Label):
        raise TypeError(f"A cell's shade is a number from 0 to 1, not {entry.shade!r:.40}")
    check_setting(entry.sets)
    return Cell(
        content if isinstance(content, Readout) else checked_content(content, "A cell", fmt),
        float(shade or 0),
        one_of(entry.color, Color, "color"),
        entry.sets,
    )


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell.content, str | Text)
