"""A dense network that classifies: the forward pass, the loss and backpropagation.

Each row of x is one example, and W[j, i] is the weight from unit j to unit i of the next layer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import Array
from .activations import ACTIVATIONS
from .initialisers import Initialiser
from .mulberry import seeds


def log_softmax(z: Array) -> Array:
    """ln pᵢ, where pᵢ = exp(zᵢ) / Σⱼ exp(zⱼ)."""
    z = z - z.max(axis=1, keepdims=True)  # the same p, and nothing overflows
    log_p: Array = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    return log_p


def cross_entropy(z: Array, y: Array) -> tuple[float, Array]:
    """The mean of −ln p(true class), and its derivative δ = ∂L/∂z = (p − one-hot y) / n."""
    log_p = log_softmax(z)
    true_class = np.arange(len(y), dtype=np.intp), y
    delta = np.exp(log_p)
    delta[true_class] -= 1
    return float(-log_p[true_class].sum() / len(y)), delta / len(y)


def flatten(W: Sequence[Array], b: Sequence[Array]) -> Array:
    """Weights and then biases in one vector, which is all that an optimiser needs to see."""
    return np.concatenate([*W, *b], axis=None)


class Gradient(NamedTuple):
    """∂L/∂W and ∂L/∂b for each layer."""

    W: list[Array]
    b: list[Array]

    def norms(self) -> Array:
        """‖∂L/∂W‖ by layer, input side first; in float64, or tiny squares would round to 0."""
        return np.array([np.linalg.norm(g.astype(float)) for g in self.W])


@dataclass(frozen=True, eq=False)
class Network:
    """Hidden layers a = f(aW + b), and a last layer whose z goes into softmax."""

    W: list[Array]
    b: list[Array]
    activation: str

    def forward(self, x: Array) -> tuple[list[Array], list[Array]]:
        """For each layer k, what goes in, a[k], and its weighted sums z[k]. a[0] is x."""
        f = ACTIVATIONS[self.activation].f
        a = [x.astype(self.W[0].dtype, copy=False)]
        z = [a[0] @ self.W[0] + self.b[0]]
        for W, b in zip(self.W[1:], self.b[1:], strict=True):
            a.append(f(z[-1]))
            z.append(a[-1] @ W + b)
        return a, z

    def backward(self, x: Array, y: Array) -> tuple[float, Gradient]:
        """The loss on examples x with classes y = 0, 1, …, and its gradient."""
        f_prime = ACTIVATIONS[self.activation].f_prime
        a, z = self.forward(x)
        loss, delta = cross_entropy(z[-1], y)
        g = Gradient([], [])
        for k in reversed(range(len(self.W))):
            # The activation at the source times the error at the destination.
            g.W.insert(0, a[k].T @ delta)
            g.b.insert(0, delta.sum(axis=0))
            if k > 0:
                delta = (delta @ self.W[k].T) * f_prime(z[k - 1])
        return loss, g

    def probabilities(self, x: Array) -> Array:
        """One row for each example, one column for each class."""
        _, z = self.forward(x)
        p: Array = np.exp(log_softmax(z[-1]))
        return p

    @property
    def theta(self) -> Array:
        return flatten(self.W, self.b)

    def with_theta(self, theta: Array) -> "Network":
        """A network of the same shape with other parameters. This one is left as it is."""
        parts, start = [], 0
        for old in self.W + self.b:
            parts.append(theta[start : start + old.size].reshape(old.shape))
            start += old.size
        return Network(parts[: len(self.W)], parts[len(self.W) :], self.activation)


def initialise(sizes: Sequence[int], activation: str, init: Initialiser, seed: int) -> Network:
    """A new network with zero biases. `sizes` counts each layer's units: [784, 64, 10], say."""
    layers = zip(pairwise(sizes), seeds(seed, len(sizes) - 1), strict=True)
    W = [init(n_in, n_out, own_seed).astype(np.float32) for (n_in, n_out), own_seed in layers]
    b = [np.zeros(n_out, np.float32) for n_out in sizes[1:]]
    return Network(W, b, activation)
