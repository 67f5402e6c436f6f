"""One axis of a plot, fitted to its marks: what it measures, its limits and its ticks."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ..inputs import Floats, common_kind
from ..marks.base import Mark
from ..scales import Axis, Limits, Scale, checked_limits, fit_limits, is_open, least_gap
from ..text import Locale
from ..ticks import Ticks, labelled_ticks


class Side:
    def __init__(self, name: Literal["x", "y"], axis: Axis, marks: Sequence[Mark]) -> None:
        self.name, self.axis, self.marks, self._index = name, axis, marks, "xy".index(name)
        self._columns = [mark.y if self._index else mark.x for mark in marks]
        self.kind = common_kind([*self._columns, *axis.given], f"The {name} axis")
        if self.kind == "date" and (axis.log or axis.fmt):
            raise ValueError("An axis of dates takes no log or fmt; name its ticks with ticks={…}")

    def limits(self, held: dict[str, Limits], x: Scale | None = None, key: str = "") -> Limits:
        """Automatic limits only grow from those in `held[key]`. Curves need the `x` scale."""
        given, log = self.axis.limits, self.axis.log
        if given and not (is_open(given[0], log) or is_open(given[1], log)):
            return checked_limits(given, log, kind=self.kind)
        data = self._data(x)
        limits = checked_limits(given, log, data, self.kind) if given else self._fitted(data)
        low, high = sorted(limits)
        key = key or self.name
        if key in held:
            grown = min(held[key][0], low), max(held[key][1], high)
            low, high = checked_limits(grown, log, kind=self.kind)
        held[key] = low, high
        return (low, high) if limits[0] < limits[1] else (high, low)

    def ticks(self, limits: Limits, most: int, locale: Locale) -> Ticks:
        grain = self._grain(limits) if self.axis.ticks is None and not self.axis.log else 0
        return labelled_ticks(self.axis, limits, most, locale, self.kind, grain)

    def _data(self, x: Scale | None) -> list[Floats]:
        log = self.axis.log
        data = [
            mark.held_on_log()[self._index] if log and mark.held_on_log else column.values
            for mark, column in zip(self.marks, self._columns, strict=True)
        ]
        return data + [mark.reach(x, log) for mark in self.marks if x and mark.reach]

    def _fitted(self, data: list[Floats]) -> Limits:
        log = self.axis.log
        for mark, column in zip(self.marks, self._columns, strict=True):
            if mark.fills:
                values = np.concatenate(data)
                values = values[np.isfinite(values)]
                low, high = checked_limits((values.min(), values.max()), log, data, self.kind)
                return (low, high) if column.values[0] < column.values[1] else (high, low)
        low, high = fit_limits(data, log, self.kind)
        has_bars = any(mark.places[self._index] is not None for mark in self.marks)
        if has_bars and self.kind == "number" and not log and self._grain((low, high)):
            # Bars at 0 … 7 reach just below 0, which is no reason to show −2.
            values = np.concatenate([array.ravel() for array in data])
            values = values[(low <= values) & (values <= high)]
            if values.size:
                return max(low, float(values.min()) - 0.5), min(high, float(values.max()) + 0.5)
        return low, high

    def _grain(self, limits: Limits) -> float:
        """The finest step worth a tick: steps, rows and years have no use for one at 2.5."""
        could_be_years = min(limits) >= 1000 and max(limits) < 3000
        places = []
        for mark, column in zip(self.marks, self._columns, strict=True):
            if (own := mark.places[self._index]) is not None:
                places.append(own)
            elif (
                could_be_years
                or self.kind == "date"
                or (self.name == "x" and len(column.values) > 2)
            ):
                places.append(column.values)
        if not places:
            return 0
        values = np.concatenate(places)
        if self.kind == "date":
            return min(least_gap(values, 0), abs(limits[1] - limits[0]) / 2)
        is_whole = self.kind == "number" and not (np.abs(values - np.rint(values)) > 0).any()
        return float(is_whole and values.size > 0 and abs(limits[1] - limits[0]) >= 1)


def require_fitting_images(marks: Sequence[Mark], x: Axis, y: Axis) -> None:
    """An image with no extent lies on its rows and columns, which may not be what the axes mean."""
    for mark in marks:
        columns, rows = mark.places
        if not mark.fills or columns is None or rows is None:
            continue
        seen, filled = [], []  # along each axis: the share of the image, and of the axis
        for axis, size in ((x, len(columns)), (y, len(rows))):
            low, high = sorted(checked_limits(axis.limits or (-0.5, size - 0.5), False))
            overlap = min(high, size - 0.5) - max(low, -0.5)
            seen.append(0 if overlap <= 1 < size - 1 else overlap / size)
            filled.append(overlap / (high - low))
        if min(seen) <= 0 or (min(seen) < 0.5 and min(filled) < 0.5):
            raise ValueError(
                f"This image lies on its {len(columns)} columns and {len(rows)} rows, which the "
                "axes' limits do not fit; place it with image(…, extent=(left, right, bottom, top))"
            )
