"""Changes that leave a digit the same digit to a person, but not to a network.

Pictures are rows of 28 × 28 = 784 values in 0 … 1. Each amount is either one number for
all of them or an array with one number for each.
"""

import numpy as np

from . import Array
from .mulberry import uniforms

SIDE = 28
CENTRE = (SIDE - 1) / 2


def distort(
    x: Array,
    *,
    dx: Array | float = 0,
    dy: Array | float = 0,
    scale: Array | float = 1,
    degrees: Array | float = 0,
    stroke: Array | float = 0,
) -> Array:
    """Widen the strokes, scale and turn clockwise about the centre, then move right and down.

    `dx`, `dy` and `stroke` are in pixels; `stroke` runs from −2 (thinner) to 2 (thicker).
    """
    dx, dy, scale, degrees, stroke = (
        np.asarray(amount, np.float32).reshape(-1, 1, 1)
        for amount in (dx, dy, scale, degrees, stroke)
    )
    pictures = _widen(x.reshape(-1, SIDE, SIDE), stroke)

    # Work backwards: for each pixel of the result, find where it was in the original.
    row, column = np.indices((SIDE, SIDE), dtype=np.float32)
    right, down = (column - CENTRE - dx) / scale, (row - CENTRE - dy) / scale
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    from_column = CENTRE + cos * right + sin * down
    from_row = CENTRE - sin * right + cos * down
    return _interpolate(pictures, from_row, from_column).reshape(x.shape)


def augment(x: Array, seed: int) -> Array:
    """Each picture with a random distortion of its own."""
    u = 2 * uniforms(seed, len(x), 5).T - 1  # in −1 … 1
    scale = 0.9 + 0.3 * u[0]
    room = 4.5 / scale  # a smaller digit can move further before it leaves the frame
    return distort(
        x, dx=room * u[1], dy=room * u[2], scale=scale, degrees=25 * u[3], stroke=1.6 * u[4]
    )


def _widen(pictures: Array, stroke: Array) -> Array:
    """Pull each pixel towards its inkiest neighbour to thicken, or its blankest to thin."""
    if not stroke.any():
        return pictures
    sign = np.sign(stroke)  # the least of some numbers is minus the greatest of their negatives
    p = np.pad(sign * pictures, ((0, 0), (1, 1), (1, 1)))
    extreme = p[:, 1:-1, 1:-1]
    for neighbour in p[:, :-2, 1:-1], p[:, 2:, 1:-1], p[:, 1:-1, :-2], p[:, 1:-1, 2:]:
        extreme = np.maximum(extreme, neighbour)
    widened = pictures + np.minimum(np.abs(stroke) / 2, 1) * (sign * extreme - pictures)
    # A finer pen has the same ink, so bring the darkest pixel back to what it was.
    before, after = (each.max(axis=(1, 2), keepdims=True) for each in (pictures, widened))
    restored: Array = widened * (before / np.maximum(after, 1e-6))
    return restored


def _interpolate(pictures: Array, row: Array, column: Array) -> Array:
    """The ink at fractional positions, as a weighted mean of the four pixels around each."""
    side = SIDE + 3
    padded = np.pad(pictures, ((0, 0), (1, 2), (1, 2)))  # blank paper all round
    row, column = (np.clip(each, -1, SIDE).reshape(-1, SIDE * SIDE).T + 1 for each in (row, column))
    top, left = np.floor(row), np.floor(column)
    down, right = row - top, column - left
    corner = (top * side + left).astype(np.intp)
    # With a column for each picture, those that all move alike are read a whole row at a time.
    ink = padded.reshape(len(pictures), side * side).T.copy()

    def at(pixel: Array) -> Array:
        return ink[pixel[:, 0]] if pixel.shape[1] == 1 else np.take_along_axis(ink, pixel, axis=0)

    above = (1 - right) * at(corner) + right * at(corner + 1)
    below = (1 - right) * at(corner + side) + right * at(corner + side + 1)
    blend: Array = (1 - down) * above + down * below
    return blend.T.copy()
