"""Samples a field more closely while the controls rest."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from ..inputs import Floats
from .base import Canvas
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
    side: int,
    draw: Callable[[Floats], str],
) -> str:
    """`rough`, which was drawn from `side` samples each way, or what `draw` makes of more.

    If it `is_false`, as waves finer than its samples are, it will not do even in motion.
    """
    if canvas.is_sharp:
        return _finer(rough, function, canvas, side, draw, _MOST_TIMES)
    if is_false and rough not in _sharp:
        rough = _finer(rough, function, canvas, side, draw, 2)
    return f'<g data-rough="">{_sharp.get(rough, rough)}</g>'


def _finer(
    rough: str,
    function: Function,
    canvas: Canvas,
    side: int,
    draw: Callable[[Floats], str],
    most: int,
) -> str:
    started = perf_counter()
    function(*np.meshgrid(canvas.x.spread(side), canvas.y.spread(side)[::-1]))
    times = min(int((_SECONDS / (perf_counter() - started + 1e-4)) ** 0.5), most)
    if times < 2:
        return rough
    x, y = canvas.x.spread(side * times), canvas.y.spread(side * times)[::-1]
    z = np.empty((len(y), len(x)))
    # In grids like the rough one, so that a function needs no more memory, and sees the whole plot.
    for i, j in np.ndindex(times, times):
        z[i::times, j::times] = function(*np.meshgrid(x[j::times], y[i::times]))
    _sharp[rough] = draw(z)
    if len(_sharp) > _KEPT:
        del _sharp[next(iter(_sharp))]
    return _sharp.get(rough, rough)
