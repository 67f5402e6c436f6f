"""An author's function, called on many points; and the points at which to draw its graph."""

import math
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..inputs import Floats, read
from ..scales import Scale, fit_limits

_STEPS = 160
_SPLIT, _ROUNDS, _MOST_SAMPLES = 8, 3, 30_000
_TOLERANCE = 1.0  # pixels
_MOST_DRAWN = 4000
_PROBES = np.array([0.113, 0.327, 0.471, 0.539, 0.683, 0.907])  # of the way through the points


class Function:
    """`f` may take arrays or, like math.sin, only single numbers."""

    def __init__(
        self, f: Callable[..., Any], mark: str, arguments: tuple[str, ...], parts: int = 1
    ) -> None:
        self._parts = parts  # of its result
        self._takes_arrays: bool | None = None
        self.f, self.usage = f, f"{mark} takes a function f({', '.join(arguments)})"
        if not callable(f):
            other = "line" if len(arguments) == 1 else "image"
            raise TypeError(f"{self.usage}, and not its values; to draw an array, use {other}")
        if getattr(f, "nin", len(arguments)) != len(arguments):
            raise TypeError(f"{self.usage}; wrap this one in a lambda with those arguments")
        # It is called only once the axes are known. Its faults still belong to the widget's line.
        # The frame itself is not kept: it holds this mark, and would keep every array alive.
        caller = sys._getframe(2)
        self._file, self._line = caller.f_code.co_filename, caller.f_lineno

    def __call__(self, *points: Floats) -> Floats:
        """In the points' shape or, if there are several parts, a row of that shape for each."""
        rows = self._all_at_once(points) if self._takes_arrays is not False else None
        if rows is not None and self._takes_arrays is None:
            self._takes_arrays = not self._mixes_points(points, rows)
        if rows is None or not self._takes_arrays:
            rows = self._one_by_one(points)
        shape = points[0].shape
        return rows.reshape(shape if self._parts == 1 else (-1, *shape))

    def _all_at_once(self, points: Sequence[Floats]) -> Floats | None:
        """A row for each part."""
        try:
            given = self.f(*(values.copy() for values in points))
            given = given if self._parts == 1 else np.broadcast_arrays(*given)  # as in (1, x)
            values, kind = read(given, "f's result")
        except (TypeError, ValueError, AttributeError, IndexError):
            return None  # if this was not for want of a single number, it happens again with one
        is_right = values.size == self._parts * points[0].size and kind == "number"
        return values.reshape(self._parts, -1) if is_right else None

    def _mixes_points(self, points: Sequence[Floats], rows: Floats) -> bool:
        """Whether it was written for one point, and on arrays takes a norm or a sum of them all."""
        if not rows.size:
            return False
        at = (_PROBES * rows.shape[1]).astype(int)
        few = [values.ravel()[at] for values in points]

        def differ(a: Floats, b: Floats) -> bool:
            return bool((np.abs(a - b) > 1e-3 * np.abs(a)).any())

        try:
            again = self._all_at_once([np.array(values, ndmin=points[0].ndim) for values in few])
            if again is not None and not differ(again, rows[:, at]):
                return False
            singly = self._one_by_one(few)
        except Exception:
            return False  # it needs its arrays
        # One that scales a whole picture, as in z / np.max(z), has one size at every single point.
        return differ(singly, rows[:, at]) and differ(np.abs(singly), np.abs(singly[:, :1]))

    def require_numbers(self, *scales: Scale) -> None:
        if any(scale.kind != "number" for scale in scales):
            raise self.fault(TypeError(f"{self.usage} of numbers; for dates, use line or image"))

    def _one_by_one(self, points: Sequence[Floats]) -> Floats:
        results, failures = [], []
        for point in zip(*(values.ravel().tolist() for values in points), strict=True):
            try:
                results.append(self.f(*point))
            except (ArithmeticError, ValueError) as error:  # as math.log(0) does
                results.append(math.nan if self._parts == 1 else [math.nan] * self._parts)
                failures.append(error)
            except Exception as error:
                raise self._explained(error) from None
        if len(failures) == len(results) and len(results) > 2 * _STEPS:
            raise self._explained(failures[0])
        if all(result is None for result in results):
            raise self.fault(TypeError(f"{self.usage} that returns a number; add a return"))
        try:
            values, kind = read(results, "f's result")
        except (TypeError, ValueError) as error:
            raise self.fault(error) from None
        if values.size != self._parts * len(results) or kind != "number":
            wanted = "one number" if self._parts == 1 else "two numbers, as in (-y, x),"
            raise self.fault(ValueError(f"{self.usage} that gives {wanted} for each point"))
        return values.reshape(-1, self._parts).T

    def _explained(self, error: Exception) -> Exception:
        if error.__traceback__ and error.__traceback__.tb_next:
            return error  # it arose inside the function, whose own line says more
        return self.fault(TypeError(f"{self.usage} of numbers, but this one says: {error}"))

    def fault(self, error: Exception) -> Exception:
        """`error`, as if raised at the line that made the mark."""
        there = compile("\n" * (self._line - 1) + "raise error", self._file, "exec")
        with suppress(type(error)):
            exec(there, {"error": error.with_traceback(None)})
        return error


def graph(f: Function, x: Scale, y: Scale) -> tuple[Floats, Floats, np.ndarray]:
    """Points that follow `f` to within a pixel, and the places before which the pen must lift."""
    xs, ys = _refined(f, x, y, *_first_look(f, x))
    if len(xs) == _STEPS + 1:
        return xs, ys, np.empty(0, int)
    if len(xs) > _MOST_DRAWN:
        kept = _extremes(x(xs), ys)
        xs, ys = xs[kept], ys[kept]
        if np.count_nonzero(np.diff(_side(y(ys), y))) > _STEPS:
            return xs, ys, np.empty(0, int)  # a fast wave, and not so many poles
    side = _side(y(ys), y)
    return xs, ys, np.flatnonzero(side[:-1] * side[1:] < 0) + 1


def reach(f: Function, x: Scale, log: bool) -> Floats:
    """The values that an automatic axis must hold: all, short of a pole."""
    shares, first = _first_look(f, x)
    values = _refined(f, x, Scale(fit_limits([first], log), (300, 0), log), shares, first)[1]
    values, usual = values[np.isfinite(values)], np.sort(first[np.isfinite(first)])
    if log or not usual.size or len(values) <= _STEPS + 1:
        return values
    low, middle, high = usual[[len(usual) // 20, len(usual) // 2, -1 - len(usual) // 20]]
    # Close up, a peak is flat. A pole is still a spike.
    size = np.abs(values - middle)
    top = int(size.argmax())
    beside = size[[at for at in (top - 6, top + 6) if 0 <= at < len(size)]]
    if high > low and (beside < size[top] / 2).all():
        return np.asarray(values.clip(low - (high - low) / 2, high + (high - low) / 2))
    return values


def _uneven(count: int) -> Floats:
    """Numbers from 0.25 to 0.75 that never repeat, so that no wave keeps step with them."""
    return np.asarray(0.25 + 0.5 * (np.arange(count, dtype=float) ** 2 * 0.6180339887 % 1))


# Even steps across the plot, with a probe somewhere within each.
_FIRST = np.linspace(0, 1, 2 * _STEPS + 1)
_FIRST[1::2] += (_uneven(_STEPS) - 0.5) / _STEPS


def _first_look(f: Function, x: Scale) -> tuple[Floats, Floats]:
    f.require_numbers(x)
    return _FIRST, f(x.at(_FIRST))


def _refined(
    f: Function, x: Scale, y: Scale, shares: Floats, values: Floats
) -> tuple[Floats, Floats]:
    for done in range(_ROUNDS):
        rough = _rough(shares, y(values), y)
        if not done and not rough.size:
            return x.at(shares[::2]), values[::2]
        if not rough.size or len(shares) + len(rough) * (_SPLIT - 1) > _MOST_SAMPLES:
            break
        within = np.arange(0.5, _SPLIT - 1) + _uneven(len(rough) * (_SPLIT - 1)).reshape(
            len(rough), -1
        )
        more = (shares[rough, None] + np.diff(shares)[rough, None] * within / _SPLIT).ravel()
        shares, values = np.concatenate([shares, more]), np.concatenate([values, f(x.at(more))])
        order = shares.argsort()
        shares, values = shares[order], values[order]
    return x.at(shares), values


def _rough(shares: Floats, pixels: Floats, y: Scale) -> np.ndarray:
    """The steps near a point that strays from the line between its neighbours."""
    before, here, after = pixels[:-2], pixels[1:-1], pixels[2:]
    part = (shares[1:-1] - shares[:-2]) / (shares[2:] - shares[:-2])
    strays = np.abs(before + part * (after - before) - here) > _TOLERANCE
    unknown = np.isnan(pixels)
    strays |= unknown[:-2] != unknown[2:]
    if not strays.any():
        return np.empty(0, int)
    side = _side(pixels, y)
    strays &= np.abs(side[:-2] + side[1:-1] + side[2:]) < 3
    return np.flatnonzero(np.convolve(strays, np.ones(6))[2:-2])


def _side(pixels: Floats, y: Scale) -> np.ndarray:
    """1 beyond one end of the axis, −1 beyond the other, and 0 between."""
    return np.asarray((pixels > max(y.pixels)).astype(int) - (pixels < min(y.pixels)))


def _extremes(across: Floats, values: Floats) -> np.ndarray:
    """The places of the lowest and highest value in each half pixel, which are all that shows."""
    cell = np.floor(2 * across)
    order = np.lexsort((values, cell))
    starts = np.flatnonzero(np.diff(cell[order], prepend=-np.inf))
    return np.sort(order[np.concatenate([starts, starts - 1])])
