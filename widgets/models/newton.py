"""Logistic regression by Newton's method: the weights that descent would reach, in ten steps.

A reader's file can have a million rows and features that nearly repeat each other, and there
gradient descent would need minutes.
"""

from typing import NamedTuple

import numpy as np

from . import Array
from .activations import sigmoid
from .logistic import TOLERANCE, log_loss

MOST_STEPS = 25
MANY_ROWS = 100_000


class Fit(NamedTuple):
    w: Array
    b: float
    p_hat: Array
    separable: bool  # a line splits the classes, so larger weights would always do better


def fit_by_newton(x: Array, y: Array) -> Fit:
    inputs = np.vstack([x.T, np.ones(len(y))])  # a row for each feature, and one for the bias
    theta, z = np.zeros(len(inputs)), np.zeros(len(y))
    loss = log_loss(z, y)
    if len(y) > MANY_ROWS:  # start from the fit to some of them, if that is any good
        rough = fit_by_newton(x[::20], y[::20])
        if (rough_loss := log_loss(rough_z := x @ rough.w + rough.b, y)) < loss:
            theta, z, loss = np.append(rough.w, rough.b), rough_z, rough_loss
    for _ in range(MOST_STEPS):
        p = sigmoid(z)
        gradient = inputs @ (p - y) / len(y)
        if np.abs(gradient).max() < TOLERANCE or _separates(z, y):
            break
        hessian = (inputs * (p * (1 - p))) @ inputs.T / len(y)
        # Least squares gives a constant feature no weight, and shares one among repeated ones.
        step = np.linalg.lstsq(hessian, gradient, rcond=1e-12)[0]
        change = np.einsum("i,in->n", step, inputs)
        while (new_loss := log_loss(z - change, y)) > loss + 1e-12:  # an outlier made it overshoot
            step, change = step / 2, change / 2
        theta, z, loss = theta - step, z - change, new_loss
    return Fit(theta[:-1], float(theta[-1]), sigmoid(z), _separates(z, y))


def _separates(z: Array, y: Array) -> bool:
    return bool(np.all(z * (2 * y - 1) > 0))
