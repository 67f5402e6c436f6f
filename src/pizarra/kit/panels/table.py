"""Panels made of words: tables and paragraphs."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from ..colors import checked_color, paint
from ..inputs import listed
from ..options import check_setting, indices
from ..readouts import Readout
from ..svg import Color, Setting, sets_attribute
from ..text import (
    Content,
    Label,
    Locale,
    Phrase,
    Text,
    are_years,
    checked_content,
    checked_format,
    verbatim,
)
from .base import Panel, Room, contents, wrap

# As in static/css/figure.css: a font's size, the padding beside a line, and the height around it.
_TABLE, _DENSE_TABLE, _WORDS = (16, 14, 9), (15, 10, 5), (18, 14, 6)
_TITLE_LINE = 24
_READING_WIDTH = 280
_GENEROSITY = 1.08  # of `Phrase.width`, beside what a browser measures
_STEP = 80  # a table's width changes by this much, and so not with every digit

_html = lru_cache(maxsize=1024)(Phrase.html)  # from one frame to the next, most words stay


class Cell(NamedTuple):
    """A cell with a `shade` of gold from 0 to 1, a text `color`, or controls that it `sets`."""

    content: Content | Readout
    shade: float = 0.0
    color: Color = "ink"
    sets: Setting | None = None


Entry: TypeAlias = Content | Readout | Cell


class Table(Panel):
    """Rows of labels, numbers and readouts. `lit` lists the rows to highlight."""

    kind = "Table"

    def __init__(
        self,
        rows: Iterable[Iterable[Entry]],
        header: Sequence[Content] = (),
        *,
        title: Label = "",
        fmt: str = "",
        lit: Sequence[int] = (),
        alt: Label = "",
        weight: float | None = None,
    ) -> None:
        super().__init__(title, weight, alt=alt)
        self.header, self.fmt = contents(header, "header"), checked_format(fmt)
        self.lit = indices(lit, "lit")
        self.rows = [
            [_checked(entry, fmt) for entry in listed(row, "Each row of a Table", '["a", 1]')]
            for row in listed(rows, "rows", '[["a", 1], ["b", 2]]')
        ]
        self._numeric = {i for row in self.rows for i, cell in enumerate(row) if _is_number(cell)}
        columns = max([len(self.header), *map(len, self.rows)])
        self._look = _DENSE_TABLE if len(self.rows) >= 9 or columns >= 7 else _TABLE
        self._written: tuple[Locale | None, list[list[Phrase]], list[float]] = None, [], []

    def readouts(self) -> Iterable[Readout]:
        return (c.content for row in self.rows for c in row if isinstance(c.content, Readout))

    def width_for(self, room: Room, usual: float) -> float:
        """Its cells on one line each, unless they are sentences, which can wrap."""
        widths = (min(width, _READING_WIDTH) for width in self._phrases(room.locale)[1])
        return _STEP * (sum(widths) / _GENEROSITY // _STEP + 1)

    def height_for(self, room: Room) -> float:
        font, padding, around = self._look
        rows, widths = self._phrases(room.locale)
        lines = len(rows)
        if (excess := sum(widths) - room.width) > 0:  # the columns of words give way
            words = {i: width for i, width in enumerate(widths) if i not in self._numeric}
            kept = max(0.2, 1 - excess / (sum(words.values()) or 1))
            for row in rows:
                cells = (wrap(row[i], kept * words[i] - padding, font) for i in words if row[i:])
                lines += max([1, *map(len, cells)]) - 1
        return 1.25 * font * lines + around * len(rows) + _TITLE_LINE * bool(self.title)

    def _phrases(self, locale: Locale) -> tuple[list[list[Phrase]], list[float]]:
        """Each cell as it is written, the header's first, and each column's width."""
        if self._written[0] is not locale:
            font, padding, _ = self._look
            years = {column for column in self._numeric if self._holds_years(column)}
            rows = [[locale.phrase(head) for head in self.header]] if self.header else []
            rows += [
                [self._phrase(cell.content, i in years, locale) for i, cell in enumerate(row)]
                for row in self.rows
            ]
            columns = zip_longest(*rows, fillvalue=Phrase())
            widths = [_widest(each, font) + padding for each in columns]
            self._written = locale, rows, widths
        return self._written[1:]

    def _phrase(self, content: Content | Readout, is_year: bool, locale: Locale) -> Phrase:
        if isinstance(content, Readout):
            return locale.number(content.value, content.fmt, content.unit)
        if isinstance(content, str | Text):
            return locale.phrase(content)
        if is_year and content is not None and (isinstance(content, int) or not self.fmt):
            return verbatim(f"{content:.0f}")
        return locale.number(content, self.fmt)

    def render(self, room: Room) -> str:
        locale = room.locale
        phrases = self._phrases(locale)[0][bool(self.header) :]

        def align(column: int) -> str:
            return "number" if column in self._numeric else "words"

        heads = "".join(
            f'<th scope="col" class="{align(i)}">{_html(locale.phrase(head))}</th>'
            if head != ""
            else "<td></td>"
            for i, head in enumerate(self.header)
        )
        body = "".join(
            ('<tr class="lit">' if index in self.lit else "<tr>")
            + "".join(
                _cell(cell, phrases[index][i], align(i), locale) for i, cell in enumerate(row)
            )
            + "</tr>"
            for index, row in enumerate(self.rows)
        )
        caption = f"<caption>{locale.phrase(self.title).html()}</caption>" if self.title else ""
        head = f"<thead><tr>{heads}</tr></thead>" if heads else ""
        return f'<table class="values">{caption}{head}<tbody>{body}</tbody></table>'

    def _holds_years(self, column: int) -> bool:
        cells = (row[column] for row in self.rows if column < len(row))
        return are_years(c.content for c in cells if _is_number(c) and c.content is not None)


class Words(Panel):
    """A few paragraphs: a formula with its numbers, a verdict. `lit` lists those to highlight."""

    def __init__(
        self,
        *paragraphs: Label,
        title: Label = "",
        lit: Sequence[int] = (),
        alt: Label = "",
        weight: float | None = None,
    ) -> None:
        super().__init__(title, weight, alt=alt)
        self.paragraphs = [
            checked_content(words, "Each paragraph of Words") for words in paragraphs
        ]
        self.lit = indices(lit, "lit")

    def width_for(self, room: Room, usual: float) -> float:
        """A column to read, which is wider only if the text would run out of it."""
        overflow = self.height_for(room.sized(_READING_WIDTH, room.height)) / room.height
        return _READING_WIDTH * max(1, math.ceil(4 * overflow) / 4)

    def height_for(self, room: Room) -> float:
        font, padding, around = _WORDS
        phrases = map(room.locale.phrase, self.paragraphs)
        lines = sum(
            math.ceil(phrase.width(font) / max(room.width - padding, font)) for phrase in phrases
        )
        return 1.45 * font * lines + around * len(self.paragraphs) + _TITLE_LINE * bool(self.title)

    def render(self, room: Room) -> str:
        phrase = room.locale.phrase
        title = f'<p class="caption">{phrase(self.title).html()}</p>' if self.title else ""
        body = "".join(
            ('<p class="lit">' if index in self.lit else "<p>") + f"{_html(phrase(words))}</p>"
            for index, words in enumerate(self.paragraphs)
        )
        return f'<div class="words-panel">{title}{body}</div>'


@lru_cache(maxsize=128)
def _widest(column: tuple[Phrase, ...], font: float) -> float:
    return max(cell.width(font) for cell in column)


def _cell(cell: Cell, phrase: Phrase, align: str, locale: Locale) -> str:
    inner = cell.content.html(locale) if isinstance(cell.content, Readout) else _html(phrase)
    shade = f' style="--shade:{min(cell.shade, 1):.2f}"' if cell.shade > 0 else ""
    if cell.color.startswith("#"):  # it takes a style, and the cell's may hold a shade
        inner, cell = f"<span {paint(cell.color)}>{inner}</span>", cell._replace(color="ink")
    return f'<td class="{align} {cell.color}"{shade}{sets_attribute(cell.sets)}>{inner}</td>'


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
        checked_color(entry.color),
        entry.sets,
    )


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell.content, str | Text)
