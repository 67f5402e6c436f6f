"""The line ŷ = w·x + b and its mean squared error. Parameters are θ = (w, b)."""

import numpy as np

from . import Array


def mse(w: Array | float, b: Array | float, x: Array, y: Array) -> Array:
    """mean((w·x + b − y)²), as the lowest possible error plus what a wrong w or b adds to it.

    In this form w and b can be whole grids, at no cost for each customer.
    """
    w_best, b_best = least_squares(x, y)
    lowest = np.mean((w_best * x + b_best - y) ** 2)
    return np.asarray(lowest + x.var() * (w - w_best) ** 2 + (w * x.mean() + b - y.mean()) ** 2)


def mse_gradient(theta: Array, x: Array, y: Array) -> Array:
    error = theta[0] * x + theta[1] - y
    return np.array([2 * (error @ x) / len(x), 2 * error.sum() / len(x)])


def mse_hessian(x: Array) -> Array:
    """The same at every θ, because the loss is a parabola."""
    return np.array([[2 * np.mean(x**2), 2 * x.mean()], [2 * x.mean(), 2]])


def least_squares(x: Array, y: Array) -> tuple[float, float]:
    """The best (w, b), in closed form."""
    w = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    return float(w), float(y.mean() - w * x.mean())
