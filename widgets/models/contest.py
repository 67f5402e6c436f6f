"""One neuron against a network on the Telco customers, and the measures that judge them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from . import Array
from .decisions import by_class
from .initialisers import he
from .metrics import evaluate
from .network import Network, initialise
from .newton import fit_by_newton
from .optimisers import Adam
from .telco import Split, split
from .training import Examples, steps_per_epoch, train

HIDDEN, ETA, BATCH, EPOCHS = 16, 0.005, 169, 30
SAVE_RATE, LTV = 0.6, 500  # as in lecture 1
THRESHOLDS = np.arange(101) / 100


@lru_cache(maxsize=16)
def neuron(seed: int, with_categories: bool = True) -> Network:
    """Logistic regression, as a network with no hidden layer: softmax of (0, z) is σ(z)."""
    w, b, _, _ = fit_by_newton(*split(seed, with_categories).training)
    return Network([np.column_stack([0 * w, w])], [np.array([0, b])], "relu")


class Epoch(NamedTuple):
    number: int
    network: Network
    loss: float  # on the validation customers


def epochs(data: Split, hidden: int, seed: int) -> Iterator[Epoch]:
    start = initialise([data.training.x.shape[1], hidden, 2], "relu", he, seed)
    start = start.with_theta(start.theta.astype(float))  # so that every machine agrees
    every = steps_per_epoch(data.training, BATCH)
    run = train(
        start, data.training, Adam(ETA), batch=BATCH, steps=EPOCHS * every, every=every, seed=seed
    )
    for number, now in enumerate(run):
        yield Epoch(number, now.network, evaluate(now.network, data.validation).loss)


def stopped_early(data: Split, seed: int) -> Network:
    return min(epochs(data, HIDDEN, seed), key=lambda epoch: epoch.loss).network


@lru_cache(maxsize=16)
def network(seed: int) -> Network:
    return stopped_early(split(seed), seed)


@lru_cache(maxsize=4)
def balanced_network(seed: int) -> Network:
    """It learns from equal numbers of leavers and stayers."""
    return stopped_early(Split(*map(balance, split(seed))), seed)


def balance(data: Examples) -> Examples:
    leavers, stayers = np.flatnonzero(data.y), np.flatnonzero(data.y == 0)
    return data.take(np.concatenate([leavers, stayers[: len(leavers)]]))


MODELS: dict[str, Callable[[int], Network]] = {"neuron": neuron, "network": network}


def p_leaves(model: Network, data: Examples) -> Array:
    return model.probabilities(data.x)[:, 1]


def auc(p_hat: Array, left: Array) -> float:
    return by_class(p_hat, left).auc


def calibration(p_hat: Array, left: Array) -> tuple[Array, Array]:
    """In ten groups of equal size, from low risk to high: the mean p̂, and the share who left."""
    group = np.searchsorted(np.quantile(p_hat, np.arange(1, 10) / 10), p_hat)
    sizes = np.bincount(group)
    return np.bincount(group, p_hat) / sizes, np.bincount(group, left) / sizes


def calibration_gap(p_hat: Array, left: Array) -> float:
    promised, happened = calibration(p_hat, left)
    return float(np.abs(promised - happened).mean())


def gains(p_hat: Array, left: Array, tau: Array | float, cost: float) -> Array:
    """Euros from each customer: s·LTV from a leaver who gets the offer, less c for any offer."""
    return np.asarray((p_hat >= tau) * (left * SAVE_RATE * LTV - cost))


def savings_by_threshold(p_hat: Array, left: Array, cost: float) -> Array:
    return np.asarray(gains(p_hat, left, THRESHOLDS[:, None], cost).sum(axis=1))
