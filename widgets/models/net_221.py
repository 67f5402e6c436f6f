"""A network small enough to work by hand: two inputs, two ReLU units and a sigmoid output.

Its nine parameters θ are w₁, w₂ (into h₁), w₃, w₄ (into h₂), w₅, w₆ (into the output), b₁, b₂, b₃.
"""

from typing import NamedTuple

import numpy as np

from . import Array, read_only
from .activations import relu, sigmoid

NAMES = ("w1", "w2", "w3", "w4", "w5", "w6", "b1", "b2", "b3")
(START,) = read_only(np.array([0.5, 0.3, 0.2, 0.7, 0.6, -0.4, 0.1, -0.1, 0.1]))
# The (layer, unit) that each weight leaves, and the one that it reaches.
WIRES = (
    ((0, 0), (1, 0)),
    ((0, 1), (1, 0)),
    ((0, 0), (1, 1)),
    ((0, 1), (1, 1)),
    ((1, 0), (2, 0)),
    ((1, 1), (2, 0)),
)
Y = 1  # the customer did leave


class Forward(NamedTuple):
    z1: Array
    z2: Array
    a1: Array
    a2: Array
    z_out: Array
    y_hat: Array
    loss: Array


def forward(theta: Array, x1: Array | float, x2: float) -> Forward:
    w1, w2, w3, w4, w5, w6, b1, b2, b3 = theta
    z1 = w1 * x1 + w2 * x2 + b1
    z2 = w3 * x1 + w4 * x2 + b2
    a1, a2 = relu(z1), relu(z2)
    z_out = w5 * a1 + w6 * a2 + b3
    y_hat = sigmoid(z_out)
    return Forward(z1, z2, a1, a2, z_out, y_hat, loss=-np.log(y_hat))  # cross-entropy for y = 1


def central_differences(theta: Array, x1: float, x2: float, h: float = 1e-5) -> Array:
    """The gradient with no calculus: nudge each parameter both ways, and watch the loss."""
    nudges = h * np.eye(len(theta))
    up, down = (forward(theta[:, None] + s * nudges, x1, x2).loss for s in (1, -1))
    return np.asarray((up - down) / (2 * h))
