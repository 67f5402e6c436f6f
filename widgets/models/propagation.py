"""The weights of an untrained deep network, through which a signal is followed."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from . import Array, read_only
from .initialisers import Initialiser
from .mulberry import seeds


def square_layers(init: Initialiser, width: int, depth: int, seed: int) -> Iterator[Array]:
    """Weights for `depth` layers of `width` units, each drawn when the signal gets there."""
    return (square(init, width, own) for own in seeds(seed, depth))


@lru_cache(maxsize=20)  # drawing them takes longer than using them
def square(init: Initialiser, width: int, seed: int) -> Array:
    return read_only(init(width, width, seed).astype(np.float32))[0]
