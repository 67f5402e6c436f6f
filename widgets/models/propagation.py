"""The weights of an untrained deep network, through which a signal is followed."""

from functools import lru_cache

import numpy as np

from . import Array, read_only
from .initialisers import Initialiser
from .mulberry import seeds


@lru_cache(maxsize=2)
def square_layers(init: Initialiser, width: int, depth: int, seed: int) -> tuple[Array, ...]:
    """Weights for `depth` layers of `width` units. Drawing them takes longer than using them."""
    return read_only(*(init(width, width, own).astype(np.float32) for own in seeds(seed, depth)))
