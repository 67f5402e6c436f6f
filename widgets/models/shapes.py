"""Two classes of points in the square from −1 to 1: four patterns, blurred by noise."""

from functools import lru_cache

import numpy as np

from . import Array, read_only
from .mulberry import normal, seeds, uniforms
from .training import Examples

HELD_OUT = 500


def polar(radius: Array, turns: Array) -> Array:
    return np.array([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


# Each makes the rows x₁ and x₂ from the classes y, 0 or 1, and two uniform draws for each.
def circles(y: Array, u: Array, v: Array) -> Array:
    return polar(np.where(y, 0.45 * np.sqrt(u), 0.7 + 0.25 * u), v)


def xor(y: Array, u: Array, v: Array) -> Array:
    side = np.where(u < 0.5, -1, 1)
    return np.array([side * (0.08 + 1.7 * abs(u - 0.5)), side * (2 * y - 1) * (0.08 + 0.85 * v)])


def blobs(y: Array, u: Array, v: Array) -> Array:
    return np.asarray(0.42 * (2 * y - 1) + polar(0.48 * np.sqrt(u), v))


def spiral(y: Array, u: Array, v: Array) -> Array:
    along = np.sqrt(0.02 + 0.98 * u)  # the root spreads the points evenly along an arm
    return polar(0.95 * along + 0.06 * (v - 0.5), 1.5 * along + y / 2)


SHAPES = {"circles": circles, "xor": xor, "blobs": blobs, "spiral": spiral}


@lru_cache(maxsize=8)
def sample(shape: str, n: int, noise: float, seed: int) -> tuple[Examples, Examples]:
    """n points to train on and 500 held out, each moved by N(0, noise²) in both directions."""
    u = uniforms(seeds(seed, 9)[-1], HELD_OUT + n, 6).T  # the earlier streams start the layers
    y = np.arange(HELD_OUT + n) % 2
    x = SHAPES[shape](y, u[0], u[1]) + noise * normal(u[2:4], u[4:])
    points = Examples(*read_only(x.T.copy(), y))
    return points.take(slice(HELD_OUT, None)), points.take(slice(HELD_OUT))
