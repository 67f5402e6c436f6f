"""Axes: their limits, and the way from data to pixels."""

import copy
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import times
from .inputs import FINEST, Column, Data, Kind, read, unordered
from .inputs import Floats as Floats
from .options import flag
from .text import Content, Label, Text, as_text, checked_content, checked_format, checked_label

Limits: TypeAlias = tuple[float, float]

# Data is cut to this size, so that differences and pixel positions stay finite.
_HUGE = 1e300
_FAR_PIXELS = 1e12
_MOST_TICKS = 1000


class Axis:
    """An axis. It fits the data where `limits` are missing; `ticks` may map positions to labels."""

    def __init__(
        self,
        title: Label = "",
        limits: Data | None = None,
        log: bool = False,
        unit: str = "",
        ticks: Data | Mapping[Any, Label] | None = None,
        fmt: str = "",
    ) -> None:
        if not isinstance(title, Label):
            raise TypeError(f"An axis is a title, or Axis(title, (low, high)), not {title!r:.40}")
        if not isinstance(unit, str):
            raise TypeError(f'unit is text, such as "s", not {unit!r:.40}')
        self.title, self.unit = checked_label(title, "title"), unit
        self.log, self.fmt = flag(log, "log"), checked_format(fmt)
        checked_label(unit, "unit")
        self.limits: Limits | None = None
        self.ticks: list[float] | None = None
        self.names: list[Content] | None = None
        self.given: list[Column] = []  # its limits and ticks, which may be dates
        if limits is not None:
            self.limits, ends = read_limits(limits)
            self.given.append(ends)
        if isinstance(ticks, Mapping):
            self.names = [checked_content(name, "A tick's label") for name in ticks.values()]
            ticks = list(ticks)
        if ticks is not None:
            places = unordered(ticks, "ticks")
            self.ticks = places.values.tolist()
            self.given.append(places)
            is_odd = self.names is not None and len(self.names) != places.values.size
            if is_odd or np.isscalar(ticks) or places.values.size > _MOST_TICKS:
                raise ValueError(f"ticks lists up to {_MOST_TICKS:,} positions, such as [0, 5, 10]")

    def titled_as(self, other: "Axis") -> "Axis":
        axis = copy.copy(self)
        axis.title, axis.unit = other.title, other.unit
        return axis

    def heading(self) -> Label:
        if not self.unit:
            return self.title
        return Text("{title} ({unit})", title=as_text(self.title), unit=Text(self.unit))


class Scale:
    def __init__(
        self, limits: Limits, pixels: Limits, log: bool = False, kind: Kind = "number"
    ) -> None:
        self.limits, self.pixels, self.log, self.kind = limits, pixels, log, kind
        self._low, self._high = map(math.log10, limits) if log else limits
        self._slope = (pixels[1] - pixels[0]) / (self._high - self._low)

    def __call__(self, values: ArrayLike) -> Floats:
        """Pixel positions. NaN stays NaN; infinity, and zero on a log axis, land far outside."""
        data = np.asarray(values, dtype=float)
        if self.log:
            data = np.log10(np.maximum(data, 1 / _HUGE))
        pixels = (data - self._low) * self._slope + self.pixels[0]
        return np.asarray(np.minimum(np.maximum(pixels, -_FAR_PIXELS), _FAR_PIXELS))

    def each(self, values: Sequence[float]) -> tuple[float, ...]:
        """The pixels of a few values on the axis, such as its ticks, without NumPy's overhead."""
        even = [math.log10(max(value, 1 / _HUGE)) for value in values] if self.log else values
        return tuple([(value - self._low) * self._slope + self.pixels[0] for value in even])

    def spread(self, count: int) -> Floats:
        """`count` values that are evenly spaced on screen, from one limit to the other."""
        return self.at(np.linspace(0, 1, count))

    def at(self, shares: Floats) -> Floats:
        """The values that lie these `shares` of the way along."""
        even = self._low + shares * (self._high - self._low)
        even[shares == 1] = self._high
        return 10**even if self.log else even

    def spoken(self, value: float) -> Content:
        """`value` for a figure's description."""
        if self.kind == "number" or not math.isfinite(value):
            return value
        return times.date_labels([value])[0] if self.kind == "date" else Text("{t: s}", t=value)


def read_limits(given: object) -> tuple[Limits, Column]:
    """Two ends, with NaN for one that is left to the data."""
    ends = read(given, "limits")
    if ends.values.size != 2:
        raise ValueError(f"limits are a pair (low, high), not {given!r:.40}")
    low, high = ends.values.ravel().tolist()
    return (low, high), ends


def fit_limits(data: Sequence[Floats], log: bool = False, kind: Kind = "number") -> Limits:
    """Round limits around the finite `data`; always a usable range, whatever the data."""
    values = np.concatenate([np.empty(0), *(array.ravel() for array in data)])
    values = values[np.isfinite(values) & (values > 0)] if log else values[np.isfinite(values)]
    if not values.size:
        return (1.0, 10.0) if log else (0.0, 1.0)
    floor = 1 / _HUGE if log else -_HUGE
    low, high = (min(max(float(end), floor), _HUGE) for end in (values.min(), values.max()))
    if log:
        power = math.floor(math.log10(low))
        return 10.0**power, 10.0 ** max(math.ceil(math.log10(high)), power + 1)
    size = max(abs(low), abs(high))
    if high - low <= max(size * FINEST, 1 / _HUGE):
        margin = times.DAY if kind == "date" else size / 10 if size > 1 / _HUGE else 1.0
        low, high = low - margin, high + margin
    if kind != "number":
        return low, high
    step = round_step((high - low) / 6)
    first, last = math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step
    return (min(first, low), max(last, high)) if step < size * 1e-6 else (first, last)


def is_open(end: float, log: bool) -> bool:
    """Whether a limit has no place on its axis, as zero has none on a log one."""
    return not math.isfinite(end) or (log and end <= 0)


def checked_limits(
    limits: Limits, log: bool, data: Sequence[Floats] = (), kind: Kind = "number"
) -> Limits:
    """The nearest usable limits. An end that is open is fitted to `data`."""
    low, high = limits
    if low > high:
        high, low = checked_limits((high, low), log, data, kind)
        return low, high
    if is_open(low, log) and is_open(high, log):
        return fit_limits(data, log, kind)
    if is_open(low, log):
        below = [values[(values < high) & ((values > 0) | (not log))] for values in data]
        if log and not any(values.size for values in below):
            below = [np.array([high / 1000])]
        low = fit_limits([*below, np.array([high])], log, kind)[0]
    elif is_open(high, log):
        high = fit_limits([*(v[v > low] for v in data), np.array([low])], log, kind)[1]
    size = max(abs(low), abs(high))
    if 1 / _HUGE < size <= _HUGE and high - low > size * (1e-9 if log else FINEST):
        return low, high
    return fit_limits([np.array([low, high])], log, kind)


def least_gap(places: Floats, otherwise: float) -> float:
    """The distance between the two closest places that differ by more than rounding."""
    ordered = np.sort(places[np.isfinite(places)])
    gaps = ordered[1:] - ordered[:-1]
    gaps = gaps[gaps > FINEST * np.abs(ordered[1:])]
    return float(gaps.min()) if gaps.size else otherwise


def round_step(at_least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is not below `at_least`."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= at_least * (1 - 1e-9))
