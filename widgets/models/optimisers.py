"""Rules that turn a gradient g into the next parameters θ: two numbers, or a whole network's.

Momentum and Adam remember earlier gradients, so make a new one for each run.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from . import Array


@dataclass
class SGD:
    """θ ← θ − ηg"""

    eta: float

    def step(self, theta: Array, g: Array) -> Array:
        moved: Array = theta - self.eta * g
        return moved


@dataclass
class Momentum:
    """v ← βv + g, then θ ← θ − ηv"""

    eta: float
    beta: float = 0.9
    v: Array | float = field(default=0.0, init=False)

    def step(self, theta: Array, g: Array) -> Array:
        self.v = self.beta * self.v + g
        moved: Array = theta - self.eta * self.v
        return moved


@dataclass
class Adam:
    """Each coordinate's mean gradient m over its typical size √v. With `decay`, it is AdamW."""

    eta: float
    decay: float = 0.0
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    m: Array | float = field(default=0.0, init=False)
    v: Array | float = field(default=0.0, init=False)
    t: int = field(default=0, init=False)

    def step(self, theta: Array, g: Array) -> Array:
        self.t += 1
        self.m = self.beta1 * self.m + (1 - self.beta1) * g
        self.v = self.beta2 * self.v + (1 - self.beta2) * g**2
        # Both averages start at zero, which biases the early ones low.
        m_hat = self.m / (1 - self.beta1**self.t)
        v_hat = self.v / (1 - self.beta2**self.t)
        direction: Array = m_hat / (np.sqrt(v_hat) + self.epsilon)
        moved: Array = (1 - self.eta * self.decay) * theta - self.eta * direction
        return moved


Optimiser = SGD | Momentum | Adam
OPTIMISERS: dict[str, Callable[[float], Optimiser]] = {
    "sgd": SGD,
    "momentum": Momentum,
    "adam": Adam,
}


def descend(
    gradient: Callable[[Array], Array], start: Array, optimiser: Optimiser, steps: int
) -> Array:
    """The path from `start`, one row for each of θ₀ … θ_steps. It may diverge to inf or NaN."""
    path = [start]
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            path.append(optimiser.step(path[-1], gradient(path[-1])))
    return np.array(path)
