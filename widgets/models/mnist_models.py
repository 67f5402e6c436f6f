"""Two networks trained on all 60,000 digits by `scripts/train_mnist.py`."""

from functools import cache

from .network import Network
from .storage import DATA, load_network


@cache
def plain_model() -> Network:
    """784→256→10. It has only seen digits as MNIST prepares them: centred and of one size."""
    return load_network(DATA / "mnist-plain.npz")


@cache
def augmented_model() -> Network:
    """784→256→128→10. It has seen them distorted in many ways, and ones with an upstroke."""
    return load_network(DATA / "mnist-augmented.npz")
