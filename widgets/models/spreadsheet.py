"""A table from a CSV file as spreadsheets save it: any usual separator, titles, empty rows."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from . import Array
from .file_text import NOT_CSV

MOST_LINES = 2_000_000
MOST_COLUMNS = 1000
SEPARATORS = "\t;|,"  # the comma comes last and loses a tie, since it is also a decimal mark
SAMPLE = 200  # rows that are enough to recognise a layout or a column
CHUNK = 2000  # rows whose cells are in memory at once
REMEMBERED = 8000  # texts in a column; looking for repeats among more costs more than it saves
_NUMBER = re.compile(r"-?\d+([.,]\d+)*")

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


class UnusableError(Exception):
    """Why a file cannot be used: a sentence to translate, and the values that go in it."""

    def __init__(self, template: str, **values: str | int) -> None:
        super().__init__(template.format(**values))
        self.template, self.values = template, values


class Column(NamedTuple):
    """Cells repeat a great deal, so a text is kept, and later read, once for many rows."""

    texts: list[str]  # as written, in order of first appearance
    codes: Array  # row i holds texts[codes[i]]


@dataclass(frozen=True, eq=False)
class Sheet:
    columns: dict[str, Column]
    lines: Array  # each row's line in the file
    separator: str


def read_sheet(data: bytes) -> Sheet:
    """From UTF-8: a StringIO would copy the text for each pass, at four bytes a letter."""
    if b"\0" in data or data.startswith((b"PK\3\4", b"%PDF")):
        raise UnusableError(NOT_CSV)
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise UnusableError("The file has more than {limit} lines.", limit=MOST_LINES)

    separator = max(SEPARATORS, key=lambda separator: _agreement(data, separator))
    header_line, header = _header(list(islice(_rows(data, separator), SAMPLE)))
    body = (row for row in _rows(data, separator) if row[0] > header_line and row[1] != header)
    if not (first := next(body, None)):
        raise UnusableError("There are no rows under the header on line {line}.", line=header_line)
    lines, columns = _columns(chain([first], body), len(header))
    return Sheet(dict(zip(_names(header), columns, strict=True)), lines, separator)


def excerpt(cell: str, length: int = 40) -> str:
    """A cell on one line, short enough to quote."""
    text = " ".join(cell.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def _rows(data: bytes, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
    text = TextIOWrapper(BytesIO(data), "utf-8-sig", errors="replace", newline="")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if row and (row[0].strip() or "".join(row).strip()):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise UnusableError(
            "Line {line} has a stray or unclosed quotation mark, or an enormous cell.", line=line
        ) from None


def _agreement(data: bytes, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    try:
        for _, row in islice(_rows(data, separator), SAMPLE):
            widths[len(row)] += len(row) > 1
    except UnusableError:
        pass  # quotes look stray under the wrong separator
    return max(widths.values(), default=0)


def _header(first_rows: list[Row]) -> Row:
    """The first row that is as full as most are. What comes before it is a title."""
    if not any(cell.strip(SEPARATORS + " ") for _, row in first_rows for cell in row):
        raise UnusableError("The file is empty.")
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in first_rows]
    if max(filled) < 2:
        raise UnusableError(
            "The file has only one column. Separate columns with commas, semicolons or tabs."
        )
    usual = Counter(n for n in reversed(filled) if n > 1).most_common(1)[0][0]
    # A header may leave a column or two unnamed; a title has one cell, or a cell and a date.
    line, row = next(
        (line, row)
        for (line, row), n in zip(first_rows, filled, strict=True)
        if n >= usual or (n > usual / 2 and not _has_number(row))
    )
    if len(row) > MOST_COLUMNS:
        raise UnusableError("The file has more than {limit} columns.", limit=MOST_COLUMNS)
    later = (other for at, other in first_rows if at > line and other != row)
    repeats = (a == b != "" for other in later for a, b in zip(row, other, strict=False))
    if _has_number(row) and any(repeats):
        raise UnusableError(
            "Line {line} holds data, such as “{value}”. Put the columns' names in a row above it.",
            line=line,
            value=excerpt(max(row, key=len)),
        )
    return line, row


def _columns(rows: Iterator[Row], width: int) -> tuple[Array, list[Column]]:
    """Each row's line, and the columns."""
    texts: list[list[str]] = [[] for _ in range(width)]
    code_of: list[dict[str, int]] = [defaultdict(count().__next__) for _ in range(width)]
    chunks: list[Array] = []
    while True:
        lines, cells = [], []
        for line, row in islice(rows, CHUNK):
            lines.append(line)
            cells += row if len(row) == width else _fitted(row, width, line)
        for kept, known in zip(texts, code_of, strict=True):
            if len(known) > REMEMBERED or not lines:
                kept += known
                known.clear()
        if not lines:
            all_lines, *all_codes = np.hstack(chunks)
            return all_lines, list(map(Column, texts, all_codes))
        codes = (map(code_of[i].__getitem__, cells[i::width]) for i in range(width))
        chunks.append(np.fromiter(chain(lines, *codes), np.int32).reshape(1 + width, -1))


def _has_number(row: list[str]) -> bool:
    return any(_NUMBER.fullmatch(cell.strip()) for cell in row)


def _fitted(row: list[str], width: int, line: int) -> list[str]:
    """Some programs leave out a row's last empty cells, and some add more."""
    if "".join(row[width:]).strip():
        raise UnusableError(
            "Line {line} has {count} cells and the header has {width}; “{value}” is left over. "
            "Put quotation marks round any cell that holds the separator.",
            line=line,
            count=len(row),
            width=width,
            value=excerpt("".join(row[width:])),
        )
    return row[:width] + [""] * (width - len(row))


def _names(header: list[str]) -> list[str]:
    """A different name for each column: a blank or repeated one gains its position."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = " ".join(cell.split())
        while not name or name in names:
            name = f"{name} #{position}".strip()
        names[name] = None
    return list(names)
