"""A pandas DataFrame or Series as a table."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from ..panels.table import Table
from ..text import Content, Text, are_years

_MOST_ROWS, _MOST_COLUMNS = 11, 9  # of more, the middle is left out, as pandas does
_FIGURES = 5


class FrameTable(Table):
    def __init__(self, data: Any) -> None:
        if isinstance(data, pd.Series):
            data = data.to_frame("" if data.name is None else data.name)
        rows, shown = _ends(len(data), _MOST_ROWS), _ends(data.shape[1], _MOST_COLUMNS)
        index = [data.index.get_level_values(level) for level in range(data.index.nlevels)]
        header = [_words(level.name) for level in index]
        columns = [[_words("⋮" if i is None else level[i]) for i in rows] for level in index]
        numeric = set()
        for j in shown:
            values = ["" if i is None or j is None else data.iat[i, j] for i in rows]
            if any(map(_is_number, values)):
                numeric.add(len(columns))
            header.append(_words("…" if j is None else data.columns[j]))
            columns.append(_column(values))
        size = Text("{rows} × {columns}", rows=len(data), columns=data.shape[1])
        is_cut = None in rows or None in shown
        super().__init__(zip(*columns, strict=True), header, title=size if is_cut else "")
        self._numeric = numeric


def _ends(count: int, most: int) -> list[int | None]:
    if count <= most:
        return [*range(count)]
    return [*range(most // 2), None, *range(count - most // 2, count)]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool | np.timedelta64)


def _column(values: Sequence[Any]) -> list[Content]:
    numbers = [float(value) for value in values if _is_number(value) and math.isfinite(value)]
    template = f"{{number:{_format(numbers)}}}"

    def cell(value: Any) -> Content:
        if pd.isna(value) is True:
            return "—"
        is_exact = isinstance(value, Integral) and abs(int(value)) >= 1e15
        if not _is_number(value) or is_exact or are_years(numbers):
            return _words(value)
        return Text(template, number=value)

    return [cell(value) for value in values]


def _format(numbers: Sequence[float]) -> str:
    """The same decimals all down a column, unless they would hide its smallest number."""
    sizes = [abs(number) for number in numbers if number]
    if not any(size % 1 for size in sizes):
        return ".0f"
    most = max(_FIGURES - 1 - math.floor(math.log10(max(*sizes, 1))), 1)
    for decimals in range(1, most + 1):
        if all(math.isclose(round(size, decimals), size) for size in sizes):
            return f".{decimals}f"
    return f".{most}f" if min(sizes) >= 10 ** (1 - most) else f".{_FIGURES - 1}g"


def _words(value: object) -> Content:
    """Data is never translated, and its underscores are not subscripts."""
    if isinstance(value, pd.Timestamp) and value == value.normalize():
        value = value.date()
    parts = value if isinstance(value, tuple) else [value]
    written = (f"{part:.12g}" if isinstance(part, float) else str(part) for part in parts)
    text = "" if value is None else " ".join(written)
    return Text("{text}", text=text) if text else ""
