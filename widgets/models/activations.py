"""Activation functions a = f(z), each beside its derivative f′(z).

Only numbers at or below zero are ever exponentiated, so no z overflows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import Array

LEAK = 0.01
# With these two, a layer keeps mean 0 and variance 1 (Klambauer et al., 2017).
SELU_LAMBDA = 1.0507009873554805
SELU_ALPHA = 1.6732632423543772


def sigmoid(z: Array | float) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), which for negative z is computed as eᶻ / (1 + eᶻ)."""
    e = np.exp(-np.abs(z))
    a: Array = np.where(z >= 0, 1, e) / (1 + e)
    return a


def sigmoid_prime(z: Array | float) -> Array:
    """σ(z)·(1 − σ(z)), which is at most ¼."""
    e = np.exp(-np.abs(z))
    return np.asarray(e / (1 + e) ** 2)


def tanh(z: Array | float) -> Array:
    return np.asarray(np.tanh(z))


def tanh_prime(z: Array | float) -> Array:
    return np.asarray(1 - np.tanh(z) ** 2)


def relu(z: Array | float) -> Array:
    a: Array = np.maximum(z, 0)
    return a


def relu_prime(z: Array | float) -> Array:
    """1 where the unit is on and 0 where it is off, the corner at z = 0 included."""
    slope: Array = np.heaviside(z, 0)
    return slope


def leaky_relu(z: Array | float) -> Array:
    return np.asarray(np.maximum(z, LEAK * z))


def leaky_relu_prime(z: Array | float) -> Array:
    return np.asarray(np.maximum(relu_prime(z), LEAK))


def selu(z: Array | float) -> Array:
    return SELU_LAMBDA * np.where(z > 0, z, SELU_ALPHA * np.expm1(np.minimum(z, 0)))


def selu_prime(z: Array | float) -> Array:
    return SELU_LAMBDA * np.where(z > 0, 1, SELU_ALPHA * np.exp(np.minimum(z, 0)))


class Activation(NamedTuple):
    f: Callable[[Array | float], Array]
    f_prime: Callable[[Array | float], Array]


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, sigmoid_prime),
    "tanh": Activation(tanh, tanh_prime),
    "relu": Activation(relu, relu_prime),
    "leaky_relu": Activation(leaky_relu, leaky_relu_prime),
    "selu": Activation(selu, selu_prime),
}
