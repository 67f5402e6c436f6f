"""Samples a field more closely while the controls rest."""

from collections.abc import Callable

import numpy as np

from ..inputs import Floats
from .base import Canvas, Samples
from .functions import Function

_MOST_TIMES = 4  # as many samples along each side
_SECONDS = 0.15  # that a reader who moves a control again may have to wait
_KEPT = 8

# By rough drawing. A slider that moves only what lies on a field must not blur it again.
_sharp: dict[str, str] = {}


def sharpened(
    rough: str,
    is_false: bool,
    function: Function,
    canvas: Canvas,
    samples: Samples,
    draw: Callable[[Floats], str],
) -> str:
    """`rough`, which was drawn from `samples`, or what `draw` makes of more.

    If it `is_false`, as waves finer than its samples are, it will not do even in motion.
    """
    wanted = _MOST_TIMES if canvas.is_sharp else 2 if is_false and rough not in _sharp else 1
    times = min(int((_SECONDS / (samples.seconds + 1e-4)) ** 0.5), wanted)
    if times > 1:
        _sharp[rough] = draw(_finer(function, canvas, len(samples.values), times))
    elif canvas.is_sharp:
        return rough
    best = _sharp.get(rough, rough)
    if len(_sharp) > _KEPT:
        del _sharp[next(iter(_sharp))]
    return best if canvas.is_sharp else f'<g data-rough="">{best}</g>'


def _finer(function: Function, canvas: Canvas, side: int, times: int) -> Floats:
    x, y = canvas.x.spread(side * times), canvas.y.spread(side * times)[::-1]
    z = np.empty((len(y), len(x)))
    # In grids like the rough one, so that a function needs no more memory, and sees the whole plot.
    for i, j in np.ndindex(times, times):
        z[i::times, j::times] = function(*np.meshgrid(x[j::times], y[i::times]))
    return z
