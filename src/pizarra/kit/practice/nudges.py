"""What a small change to an argument shows: slopes, and which digits are only rounding."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

import numpy as np

_STEP = 1e-6  # of a finite difference, relative to the value
_SHARP = 1e-5  # the error of a good measurement, relative to its steepest slope
_TREMOR = 1e-12  # relative; well above rounding, and well below any tolerance


def slopes_at(value: Any, function: Callable[[Any], float]) -> tuple[Any, float]:
    """Each slope, and how far off any may be."""
    measured = cache(lambda least: _measured(value, function, least))
    # The step that suits a weight near 0 is far too long for an atom's radius.
    for least in (1, 0):
        with suppress(ArithmeticError, ValueError):
            slopes, noise = measured(least)
            if noise < _SHARP * max(np.abs(part).max(initial=0) for part in _arrays(slopes)):
                break
    else:
        slopes, noise = measured(1)
    return _unwrapped(slopes), noise


def _measured(value: Any, function: Callable[[Any], float], least: float) -> tuple[Any, float]:
    """A number smaller than `least` takes that one's step."""
    point, noise = _as_floats(value), 0.0
    slopes, here = deepcopy(point), function(_unwrapped(point))
    for values, found in zip(_arrays(point), _arrays(slopes), strict=True):
        for index, number in np.ndenumerate(values.copy()):
            step, heights = _STEP * (max(abs(number), least) or 1), []
            for steps in (1, -1, 3, -3):
                values[index] = number + steps * step
                heights.append(function(_unwrapped(point)))
            values[index] = number
            above, below, far_above, far_below = heights
            found[index] = (above - below) / (2 * step)
            if above == below:  # level, or too nearly so for floats to tell
                error = 1e-14 * max(abs(here), 1)
            else:
                bend = abs(above - below - (far_above - far_below) / 3)
                error = 1e-14 * abs(here) + bend + _STEP * abs(above + below - 2 * here)
            noise = float(np.maximum(noise, error / step))
    return slopes, noise


def shaken(value: Any, chance: Random) -> Any:
    """Each float in it changed a little, and each differently. A count might never reach 0."""
    if type(value) is dict:
        return {key: shaken(part, chance) for key, part in value.items()}
    if type(value) in (list, tuple):
        return type(value)(shaken(part, chance) for part in value)
    if isinstance(value, float):
        return value * (1 + _TREMOR * chance.uniform(1, 9))
    if isinstance(value, np.ndarray) and value.dtype.kind in "fc":
        tremors = np.frombuffer(chance.randbytes(value.size), np.uint8).reshape(value.shape)
        return value * (1 + _TREMOR * (1 + tremors / 32))
    return deepcopy(value)


def _as_floats(value: Any) -> Any:
    """Numbers as arrays that can be nudged, in their lists and dictionaries."""
    if isinstance(value, dict):
        return {key: _as_floats(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_as_floats, value)]
    return np.array(value, float)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unwrapped(part) for key, part in value.items()}
    if isinstance(value, list):
        return [*map(_unwrapped, value)]
    return value.copy() if value.ndim else float(value)


def _arrays(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield value
    else:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _arrays(part)
