"""A pandas DataFrame or Series as a table."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..panels.table import Table
from ..readouts import Readout
from ..text import Content, Locale, Phrase, Text

_MOST_ROWS, _MOST_COLUMNS = 11, 9  # of more, the middle is left out, as pandas does


class FrameTable(Table):
    def __init__(self, data: Any) -> None:
        if isinstance(data, pd.Series):
            data = data.to_frame("" if data.name is None else data.name)
        rows, columns = _ends(len(data), _MOST_ROWS), _ends(data.shape[1], _MOST_COLUMNS)
        index = [data.index.get_level_values(level) for level in range(data.index.nlevels)]
        header = [_words(level.name) for level in index]
        header += [_words("…" if j is None else data.columns[j]) for j in columns]
        cells = [
            [Text("⋮")]
            if i is None
            else [_words(level[i]) for level in index]
            + [None if j is None else _content(data.iat[i, j]) for j in columns]
            for i in rows
        ]
        is_cut = None in rows or None in columns
        size = Text("{rows} × {columns}", rows=len(data), columns=data.shape[1])
        super().__init__(cells, header, title=size if is_cut else "")

    def _phrase(self, content: Content | Readout, is_year: bool, locale: Locale) -> Phrase:
        """Data needs more than a readout's three figures."""
        if isinstance(content, float) and not is_year:
            return locale.number(content, ",.0f" if 1e5 <= abs(content) < 1e12 else ".5g")
        return super()._phrase(content, is_year, locale)


def _ends(count: int, most: int) -> list[int | None]:
    if count <= most:
        return [*range(count)]
    return [*range(most // 2), None, *range(count - most // 2, count)]


def _content(value: Any) -> Content:
    if pd.isna(value) is True:
        return None
    is_number = isinstance(value, Real) and not isinstance(value, bool | np.timedelta64)
    return value if is_number else _words(value)


def _words(value: object) -> Content:
    """Data is never translated, and its underscores are not subscripts."""
    if isinstance(value, pd.Timestamp) and value == value.normalize():
        value = value.date()
    parts = value if isinstance(value, tuple) else [value]
    written = (f"{part:.12g}" if isinstance(part, float) else str(part) for part in parts)
    text = "" if value is None else " ".join(written)
    return Text("{text}", text=text) if text else ""
