"""The heights of a surface at the corners of its tiles, from a function or from a grid."""

from copy import copy

import numpy as np

from ..inputs import Data, Floats, read
from ..marks.fields import Field
from ..marks.functions import Function
from ..relief import SIDE
from ..scales import Axis, Scale, checked_limits
from ..text import Label

_CORNERS = np.linspace(0, 1, SIDE)
_WITHIN = 0.382  # of the way across a tile, which no wave keeps step with


def sampled(f: Function, x: Scale, y: Scale) -> tuple[Floats, bool]:
    """Also whether the tiles are false, as they are of waves that are shorter than two."""
    f.require_numbers(x, y)

    def at(shares: Floats) -> Floats:
        return f(*np.meshgrid(x.at(shares), y.at(shares)))

    z = f(*np.meshgrid(x.spread(SIDE), y.spread(SIDE)))
    if not (known := z[np.isfinite(z)]).size:
        return z, False
    low, high = known.min(), known.max()
    if known.size < z.size:  # sin(r) / r has no value at 0, but has a limit there
        near = at(_CORNERS + 1e-7)
        z = np.where(np.isnan(z) & (np.abs(near - (low + high) / 2) < high - low), near, z)
    within = at(np.minimum(_CORNERS + _WITHIN / (SIDE - 1), 1))[:-1, :-1]
    between = z[:-1] + _WITHIN * np.diff(z, axis=0)
    between = between[:, :-1] + _WITHIN * np.diff(between)
    is_off = np.abs(within - between) > 0.2 * (high - low) + 1e-9 * max(-low, high, 1e-290)
    return z, bool(is_off.mean() > 0.25)


def through_grid(
    heights: Data, x: tuple[object, Axis], y: tuple[object, Axis]
) -> tuple[Field, Axis, Axis]:
    """`heights[j, i]` is at the ith x and the jth y. Each comes as it was given, and as an axis."""
    z = read(heights, "A surface's heights").values
    if z.ndim != 2 or min(z.shape) < 2:
        raise TypeError("A Surface takes a function f(x, y), or heights in rows and columns")
    (columns, across), (rows, along) = _places(*x, z.shape, "x"), _places(*y, z.shape, "y")
    z = z[rows.argsort()][:, columns.argsort()]

    def f(x: Floats, y: Floats) -> Floats:
        (i, u), (j, v) = _cells(x, columns), _cells(y, rows)
        front, back = ((1 - u) * z[row, i] + u * z[row, i + 1] for row in (j, j + 1))
        return np.asarray((1 - v) * front + v * back)

    return f, across, along


def _places(given: object, axis: Axis, shape: tuple[int, ...], name: str) -> tuple[Floats, Axis]:
    count = shape[name == "x"]
    if isinstance(given, Axis | Label) or np.shape(read(given, name).values) == (2,):
        axis = copy(axis)
        axis.limits = axis.limits or (0, count - 1)
        places = Scale(checked_limits(axis.limits, axis.log), (0, 1), axis.log).spread(count)
    else:
        places = read(given, name).values
        if places.shape == shape:  # from np.meshgrid
            lines = places if name == "x" else places.T
            places = lines[0] if (lines == lines[0]).all() else places
    if places.shape != (count,) or len({*places[np.isfinite(places)].tolist()}) != count:
        raise ValueError(
            f"{name} needs two limits, or a different value for each of the {count} "
            f"{'columns' if name == 'x' else 'rows'} of heights, as from np.meshgrid(x, y)"
        )
    return places, axis


def _cells(at: Floats, places: Floats) -> tuple[np.ndarray, Floats]:
    """The step of the grid that each is in, and how far along it."""
    index = np.interp(at, np.sort(places), np.arange(len(places)))
    first = np.minimum(index.astype(int), len(places) - 2)
    return first, index - first
