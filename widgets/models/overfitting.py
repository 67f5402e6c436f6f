"""A network with 1,218 parameters learns 80 noisy points, until it knows them by heart."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from . import Array, read_only
from .initialisers import he
from .metrics import evaluate
from .network import Network, initialise
from .optimisers import Adam
from .shapes import sample
from .training import Examples, Snapshot, train

SIZES, NOISE, ETA, STEPS = [2, 32, 32, 2], 0.25, 0.005, 600
# Where the losses are measured: evenly along a logarithmic axis.
CHECKPOINTS = sorted({round(STEPS ** (k / 60)) for k in range(61)})


def noisy_xor(n: int, seed: int) -> tuple[Examples, Examples]:
    return sample("xor", n, NOISE, seed)


def untrained(seed: int) -> Network:
    network = initialise(SIZES, "relu", he, seed)
    return network.with_theta(network.theta.astype(float))  # so that every machine agrees


def learning(network: Network, n: int, seed: int) -> Iterator[Snapshot]:
    training, _ = noisy_xor(n, seed)
    return train(network, training, Adam(ETA), batch=80, steps=STEPS, every=1, seed=seed)


def losses(network: Network, n: int, seed: int) -> tuple[float, float]:
    """On the training points and on those held out, with every unit present and no penalty."""
    training, held_out = noisy_xor(n, seed)
    return evaluate(network, training).loss, evaluate(network, held_out).loss


@lru_cache(maxsize=3)  # one for each n, so that comparing them trains nothing twice
def uncured(n: int, seed: int) -> tuple[list[Network], Array]:
    """The network after each step, and a row of (step, both losses) for each checkpoint."""
    networks = [now.network for now in learning(untrained(seed), n, seed)]
    history = np.array([(step, *losses(networks[step], n, seed)) for step in CHECKPOINTS])
    return networks, read_only(history)[0]
