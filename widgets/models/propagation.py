"""What an untrained deep network does to a signal, layer after layer."""

from functools import lru_cache

import numpy as np

from . import Array, network, read_only  # noqa: F401 (an edit may use the network)
from .activations import ACTIVATIONS
from .initialisers import Initialiser
from .mulberry import seeds


@lru_cache(maxsize=2)
def square_layers(init: Initialiser, width: int, depth: int, seed: int) -> tuple[Array, ...]:
    """Weights for `depth` layers of `width` units. Drawing them takes longer than using them."""
    return read_only(*(init(width, width, own).astype(np.float32) for own in seeds(seed, depth)))


def propagate(x: Array, layers: tuple[Array, ...], activation: str) -> Array:
    """a ← f(aW) through every layer, without biases. The result is indexed [layer, row, unit]."""
    # Saved edits of ../activations.py import this.
    f = ACTIVATIONS[activation].f
    a = [x.astype(np.float32)]
    for W in layers:
        a.append(f(a[-1] @ W))
    # The variance of an exploding or vanishing signal is beyond float32.
    return np.array(a[1:], dtype=float)
