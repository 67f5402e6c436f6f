"""Batch normalisation: each hidden unit's sum is standardised over the batch.

ẑ = (z − mean z) / √(Var z + ε), and then a = f(γẑ + β). Taking away the mean would cancel a
bias, so a hidden layer's b holds β and γ instead, as two rows.
"""

from dataclasses import dataclass, replace

import numpy as np

from . import Array
from .activations import ACTIVATIONS
from .network import Gradient, Network, cross_entropy

EPSILON = 1e-5


def normalise(z: Array) -> tuple[Array, Array, Array]:
    """ẑ, and the mean and deviation of each unit that made it."""
    mean = z.sum(axis=0) / len(z)
    centred = z - mean
    deviation = np.sqrt((centred * centred).sum(axis=0) / len(z) + EPSILON)
    return centred / deviation, mean, deviation


@dataclass(frozen=True, eq=False)
class Normalised(Network):
    """A network to train. To predict with it, ask for `settled`."""

    def backward(self, x: Array, y: Array) -> tuple[float, Gradient]:
        f, f_prime = ACTIVATIONS[self.activation]
        a, hidden = [x], []
        for W, (beta, gamma) in zip(self.W[:-1], self.b[:-1], strict=True):
            z_hat, _, deviation = normalise(a[-1] @ W)
            scaled = gamma * z_hat + beta
            a.append(f(scaled))
            hidden.append((z_hat, scaled, gamma / deviation))
        loss, delta = cross_entropy(a[-1] @ self.W[-1] + self.b[-1], y)

        g = Gradient([a[-1].T @ delta], [delta.sum(axis=0)])
        for k, (z_hat, scaled, gain) in reversed(list(enumerate(hidden))):
            delta = (delta @ self.W[k + 1].T) * f_prime(scaled)
            g_beta, g_gamma = delta.sum(axis=0), (delta * z_hat).sum(axis=0)
            # One example's z also moves the mean and the deviation, and so every other ẑ.
            delta = gain * (delta - (g_beta + z_hat * g_gamma) / len(y))
            g.W.insert(0, a[k].T @ delta)
            g.b.insert(0, np.array([g_beta, g_gamma]))
        return loss, g

    def settled(self, x: Array) -> Network:
        """A plain network, with the means and deviations of the examples x built into W and b."""
        f, weights, biases = ACTIVATIONS[self.activation].f, [], []
        for W, (beta, gamma) in zip(self.W[:-1], self.b[:-1], strict=True):
            z_hat, mean, deviation = normalise(x @ W)
            weights.append(W * gamma / deviation)
            biases.append(beta - mean * gamma / deviation)
            x = f(gamma * z_hat + beta)
        return Network([*weights, self.W[-1]], [*biases, self.b[-1]], self.activation)

    def with_theta(self, theta: Array) -> "Normalised":
        moved = super().with_theta(theta)
        return replace(self, W=moved.W, b=moved.b)


def normalised(network: Network) -> Normalised:
    """The same weights, with β = 0 and γ = 1 in each hidden layer."""
    hidden = [np.array([np.zeros_like(b), np.ones_like(b)]) for b in network.b[:-1]]
    return Normalised(network.W, [*hidden, network.b[-1]], network.activation)
