"""Lecture 1's synthetic samples. Each row is made from one row u of uniform draws.

Samples are cached, since moving a slider seldom changes them, and are therefore read-only.
"""

from functools import lru_cache
from math import exp, factorial
from typing import NamedTuple

import numpy as np

from . import Array, read_only
from .activations import sigmoid
from .mulberry import normal, uniforms

VALIDATION_ROWS = 200


class Telco(NamedTuple):
    tenure: Array  # months
    spend: Array  # euros a month
    churn: Array  # 1 left, 0 stayed
    jitter: Array  # in [0, 1), to spread the zeros and ones on a plot


@lru_cache(maxsize=8)
def telco(n: int, seed: int) -> Telco:
    """Customers who spend more, and leave less, the longer they have stayed."""
    u = uniforms(seed, n, 5).T
    tenure = 1 + 71 * u[0]
    spend = 35 + 0.55 * tenure + 6 * normal(u[1], u[2])
    churn = u[3] < sigmoid(2 - 0.08 * tenure)
    return Telco(*read_only(tenure, spend, churn.astype(float), u[4]))


class Demand(NamedTuple):
    x_train: Array
    y_train: Array
    x_val: Array
    y_val: Array


@lru_cache(maxsize=8)
def demand(n: int, noise: float, seed: int) -> Demand:
    """Demand y = sin 2πx + noise against promotion x, with a training point in each nth of 0…1."""
    u = uniforms(seed, VALIDATION_ROWS + n, 3).T
    val, train = slice(VALIDATION_ROWS), slice(VALIDATION_ROWS, None)
    x = np.concatenate([u[0, val], (np.arange(n) + u[0, train]) / n])
    y = np.sin(2 * np.pi * x) + noise * normal(u[1], u[2])
    return Demand(*read_only(x[train], y[train], x[val], y[val]))


class Clouds(NamedTuple):
    x1: Array  # tenure, in standard units
    x2: Array  # support calls, in standard units
    churn: Array


@lru_cache(maxsize=8)
def clouds(seed: int) -> Clouds:
    """Two overlapping clouds of 40 customers: even rows churn and odd rows stay."""
    u = uniforms(seed, 80, 4).T
    s = np.tile([1.0, -1.0], 40)
    x1 = -0.8 * s + 0.8 * normal(u[0], u[1])
    x2 = 0.8 * s + 0.8 * normal(u[2], u[3])
    return Clouds(*read_only(x1, x2, (s > 0).astype(float)))


class Customers(NamedTuple):
    tenure: Array  # months
    monthly: Array  # euros
    calls: Array
    churn: Array


@lru_cache(maxsize=8)
def churn_customers(seed: int) -> Customers:
    """400 customers whose chance of leaving is a logistic function of three features."""
    u = uniforms(seed, 400, 4).T
    tenure = 1 + np.floor(72 * u[0])
    monthly = 20 + 90 * u[1]
    poisson_cdf = np.cumsum([exp(-1.5) * 1.5**k / factorial(k) for k in range(8)])
    calls = np.searchsorted(poisson_cdf, u[2]).astype(float)
    churn = u[3] < sigmoid(-0.04 * tenure + 0.02 * monthly + 0.55 * calls - 1.4)
    return Customers(*read_only(tenure, monthly, calls, churn.astype(float)))


def standardize(x: Array) -> Array:
    """Each column at mean 0 and population deviation 1. A constant column becomes zeros."""
    varies = np.ptp(x, axis=0) > 0  # rounding can leave a constant with a tiny deviation
    z: Array = np.where(varies, x - x.mean(axis=0), 0) / np.where(varies, x.std(axis=0), 1)
    return z
