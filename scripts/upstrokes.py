"""MNIST's ones are nearly all bare sticks. In Spain, a one begins with a long upstroke."""

import numpy as np

from widgets.models import Array
from widgets.models.distortions import SIDE, distort
from widgets.models.drawing import PEN, as_drawn
from widgets.models.mulberry import uniforms
from widgets.models.training import Examples

ROW, COLUMN = np.indices((SIDE, SIDE))
NARROWEST = 20  # degrees between an upstroke and its stem


def with_upstrokes(data: Examples, seed: int) -> Examples:
    """The same digits, but nearly half of the ones gain an upstroke, each a different one."""
    u = uniforms(seed, len(data.y), 5)
    chosen = np.flatnonzero((data.y == 1) & (u[:, 0] < 0.5))
    x = data.x.copy()
    for i in chosen:
        x[i] = add_upstroke(x[i].reshape(SIDE, SIDE), *u[i, 1:]).ravel()
    return Examples(x, data.y)


def add_upstroke(one: Array, length: float, opening: float, sag: float, foot: float) -> Array:
    """Each amount is in 0 … 1. Points are complex, column + i·row, so a product turns them."""
    inked = np.flatnonzero(one.max(axis=1) > one.max() / 2)
    top, bottom = (centre_of_mass(one * (abs(ROW - row) <= 1)) for row in inked[[0, -1]])
    stem = bottom - top

    # Further than 50° from the stem, or 55° from the vertical, it would make a seven.
    lean = np.angle(stem, deg=True) - 90
    widest = min(50, 55 - lean)
    if widest < NARROWEST:
        return one
    turn = np.radians(NARROWEST + opening * (widest - NARROWEST))
    reach = (0.25 + 0.7 * length) * stem * np.exp(1j * turn)
    t = np.linspace(0, 1, 4)
    strokes = [top + reach * (t - 0.4j * sag * t * (1 - t))]
    if foot < 0.2:  # some also stand on a line
        strokes.append(bottom + (3 + 15 * foot) * np.array([-1, 1]))

    added = as_drawn([(np.column_stack([s.real, s.imag]) + 0.5) / SIDE for s in strokes])
    width = one.sum() / (abs(stem) + 1)
    both = np.maximum(one, distort(added, stroke=np.clip(width - PEN, -1, 2)))
    move = centre_of_mass(one) - centre_of_mass(both)
    return distort(both, dx=round(move.real), dy=round(move.imag))


def centre_of_mass(picture: Array) -> complex:
    return complex(np.sum(picture * (COLUMN + 1j * ROW)) / picture.sum())
