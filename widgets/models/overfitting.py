"""A network with 1,218 parameters learns 80 noisy points, until it knows them by heart."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from . import Array
from .initialisers import he
from .network import Network, cross_entropy, initialise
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
    return loss_on(network, training), loss_on(network, held_out)


def loss_on(network: Network, data: Examples) -> float:
    _, z = network.forward(data.x)
    return cross_entropy(z[-1], data.y)[0]


def uncured(n: int, seed: int, until: int = STEPS) -> tuple[list[Network], Array]:
    """The network after each step, and a row of (step, both losses) for each checkpoint.

    It goes as far as step `until`, or further if that has been asked for before.
    """
    rest, networks, history = begun(n, seed)
    for now in islice(rest, max(0, until + 1 - len(networks))):
        networks.append(now.network)
        if now.step in CHECKPOINTS:
            history.append((now.step, *losses(now.network, n, seed)))
    return networks, np.array(history)


@lru_cache(maxsize=3)
def begun(n: int, seed: int) -> tuple[Iterator[Snapshot], list[Network], list[tuple[float, ...]]]:
    """The steps that are still to come, and two lists to fill in as they do."""
    return learning(untrained(seed), n, seed), [], []
