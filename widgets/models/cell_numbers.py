"""Numbers from a sheet's cells, written as 1,234.5 or as 1.234,5."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse

import numpy as np

from . import Array
from .spreadsheet import SAMPLE, Column, Sheet, UnusableError, excerpt

MISSING = {"", "-", "?", "na", "n/a", "nan", "null", "none", "n/d", "#n/a", "#n/d"}
LARGEST = 1e100  # its square must still be a number
_SPACES = " \t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_MINUS = "\N{MINUS SIGN}"
_SHAPE = str.maketrans("23456789", "11111111")
# The accounting format writes zero as a dash beside the currency.
_is_zero = re.compile(r"\s*(?:[-\N{EN DASH}]\s*[€$£]|[€$£]\s*[-\N{EN DASH}])\s*").fullmatch


class Notation:
    def __init__(self, decimal: str, thousands: str) -> None:
        whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+"
        number = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
        before, after = f"[€$£{_SPACES}]*", f"[€$£%{_SPACES}]*"
        signed = f"(?:[-+{_MINUS}]{before})?{number}"
        owed = rf"\({before}{number}{after}\)"  # how accountants write a negative amount
        self.fits = re.compile(f"{before}(?:{signed}|{owed}){after}", re.ASCII).fullmatch
        self._plain = str.maketrans(f"{decimal}{_MINUS}(", ".--", f"{thousands}€$£%){_SPACES}")

    def read(self, cells: Iterable[str]) -> Array:
        return np.fromiter(map(float, _translated(cells, self._plain)), float)


POINT, COMMA = Notation(".", ","), Notation(",", ".")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_numeric(column: Column) -> bool:
    """Whether most of its cells that hold anything are numbers."""
    sample = _sample(column)
    weights = np.bincount(column.codes, minlength=len(column.texts))[list(sample)]
    fits = [bool(_is_zero(text) or _fitting([text])) for text in sample.values()]
    return bool(2 * np.dot(weights, fits) > weights.sum())


def numbers(sheet: Sheet, name: str, wanted: Array) -> Array:
    """The column's values in the `wanted` rows, with NaN where a cell is missing."""
    texts, codes = sheet.columns[name].texts, sheet.columns[name].codes[wanted]
    used = np.bincount(codes, minlength=len(texts)) > 0
    cells = list(compress(texts, used.tolist()))
    cell_of_row = (used.cumsum() - 1)[codes]

    def refuse(template: str, cell: int) -> UnusableError:
        line = int(sheet.lines[wanted][np.argmax(cell_of_row == cell)])
        return UnusableError(template, line=line, column=name, value=excerpt(cells[cell]))

    # 29.85 and 56.95 both have the shape 11.11, and a million cells have few shapes to check.
    shapes = _translated(cells, _SHAPE)
    counts = Counter(shapes)
    digitless = dict.fromkeys(filter(is_missing, counts), "nan")
    digitless |= dict.fromkeys(filter(_is_zero, counts), "0")
    written = [shape for shape in counts if shape not in digitless]

    fitting = _fitting(written)
    if not fitting:
        misfits = (list(filterfalse(each.fits, written)) for each in (POINT, COMMA))
        odd = min(misfits, key=lambda some: sum(counts[shape] for shape in some))[0]
        if _fitting([odd]):
            raise refuse(
                "Line {line}: “{value}” in {column} has a different decimal mark from the other "
                "rows. Use the same one throughout.",
                shapes.index(odd),
            )
        raise refuse(
            "Line {line}: “{value}” in {column} is not a number. Correct it, or leave it empty.",
            shapes.index(odd),
        )

    doubtful = len(fitting) == 2 and next((s for s in written if "." in s or "," in s), "")
    if doubtful and len(fitting := _notations_of(sheet, doubtful)) != 1:
        raise refuse(
            "Line {line}: “{value}” in {column} is ambiguous: its mark could separate decimals "
            "or thousands. Save the column with no thousands separator, or with 4 decimals.",
            shapes.index(doubtful),
        )

    values = fitting[0].read(map(digitless.get, cells, cells) if digitless else cells)
    for cell in np.flatnonzero(np.abs(values) > LARGEST)[:1]:
        raise refuse("Line {line}: “{value}” in {column} is too large.", int(cell))
    by_row: Array = values[cell_of_row]
    return by_row


def _fitting(cells: list[str]) -> list[Notation]:
    return [notation for notation in (POINT, COMMA) if all(map(notation.fits, cells))]


def _translated(cells: Iterable[str], table: Mapping[int, int | None]) -> list[str]:
    """All in one string, which is many times quicker than cell by cell. No cell holds a NUL."""
    return "\0".join(cells).translate(table).split("\0")


def _notations_of(sheet: Sheet, doubtful: str) -> list[Notation]:
    """Those that the file's other columns use, to settle a cell such as 1.234."""
    samples = (_sample(column).values() for column in sheet.columns.values())
    by_column = (_fitting([*filterfalse(_is_zero, sample)]) for sample in samples)
    used = {fitting[0] for fitting in by_column if len(fitting) == 1}
    if not used and sheet.separator == "," and "." in doubtful:
        return [POINT]  # where commas separate cells, points mark decimals
    return list(used)


def _sample(column: Column) -> dict[int, str]:
    """Its first texts that are not gaps, by code."""
    first = enumerate(column.texts[:SAMPLE])
    return {code: text for code, text in first if not is_missing(text)}
