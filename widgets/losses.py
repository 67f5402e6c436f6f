"""Two questions about one customer, and a loss for each: squared error and log loss."""

from functools import lru_cache

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.activations import sigmoid
from .models.logistic import fit_logistic
from .models.regression import least_squares

CUSTOMERS = 70


def y_hat(t: Array, w: float, b: float) -> Array:
    line: Array = w * t + b  # ŷ = wt + b
    return line


def p_hat(t: Array, wc: float, bc: float) -> Array:
    return sigmoid(wc * t + bc)  # p̂ = σ(w_c t + b_c)


def mse(y_hat: Array, y: Array) -> float:
    return float(np.mean((y_hat - y) ** 2))


def log_loss(p_hat: Array, churn: Array) -> float:
    q = np.where(churn == 1, p_hat, 1 - p_hat)  # the probability given to what happened
    return float(-np.mean(np.log(q)))


@pz.widget
def losses(
    w: float = pz.Slider(-0.5, 1.5, 0.0, step=0.01, label="Spend: slope w"),
    b: float = pz.Slider(0.0, 80.0, 50.0, step=0.5, label="Spend: intercept b"),
    wc: float = pz.Slider(-0.25, 0.1, 0.0, step=0.002, label="Churn: slope w_c"),
    bc: float = pz.Slider(-4.0, 8.0, 0.0, step=0.1, label="Churn: bias b_c"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    t, spend, churn, jitter = samples.telco(CUSTOMERS, seed)
    y, p = y_hat(t, w, b), p_hat(t, wc, bc)
    error, lowest_error = mse(y, spend), mse(y_hat(t, *least_squares(t, spend)), spend)
    loss, lowest_loss = log_loss(p, churn), lowest_log_loss(seed)

    tenure = pz.Axis("tenure t", (0, 72), unit="months", ticks=range(0, 73, 12))
    how_much = pz.Plot(
        pz.segments(t, spend, t, y, width=0.7),
        pz.dots(t, spend, color="sepia"),
        pz.curve(lambda t: y_hat(t, w, b), "ŷ", color="ink"),
        x=tenure,
        y=pz.Axis("monthly spend", (20, 90), unit="€"),
        cropped=True,
        title="How much will they spend?",
    )
    height, left = churn + 0.1 * (jitter - 0.5), churn == 1
    whether = pz.Plot(
        pz.segments(t, height, t, p, width=0.5),
        pz.dots(t[left], height[left], color="gold", shape="triangle", size=4.2),
        pz.dots(t[~left], height[~left], color="ink", hollow=True),
        pz.curve(lambda t: p_hat(t, wc, bc), "p̂", color="ink"),
        x=tenure,
        y=pz.Axis("probability of churn", (-0.1, 1.1), ticks=[0, 0.5, 1]),
        title="Will they leave?",
    )
    return [
        how_much,
        whether,
        pz.Readout("mse", error, "MSE", fmt=".1f"),
        pz.Readout("mse_best", lowest_error, "Lowest MSE", fmt=".1f"),
        pz.Readout("logloss", loss, "Log loss", fmt=".3f"),
        pz.Readout("logloss_best", lowest_loss, "Lowest log loss", fmt=".3f", shown=False),
        pz.Readout("excess", loss / lowest_loss - 1, "Excess log loss", fmt=".0%"),
    ]


@lru_cache(maxsize=4)
def lowest_log_loss(seed: int) -> float:
    """There is no formula for this one, so gradient descent has to find it."""
    customers = samples.telco(CUSTOMERS, seed)
    x = samples.standardize(customers.tenure)
    w, b = fit_logistic(x, customers.churn)
    return log_loss(sigmoid(w * x + b), customers.churn)
