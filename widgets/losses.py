"""Two questions about one customer, and a loss for each: squared error and log loss."""

from functools import lru_cache

import numpy as np

from pizarra import Axis, Figure, Plot, Readout, Seed, Slider, curve, dots, segments, widget

from .models import Array, samples
from .models.activations import sigmoid
from .models.logistic import fit_logistic, log_loss
from .models.regression import least_squares

CUSTOMERS = 70
TENURE = Axis("tenure t", (0, 72), unit="months", ticks=range(0, 73, 12))


@lru_cache(maxsize=4)
def lowest_log_loss(seed: int) -> float:
    """There is no formula for this one, so gradient descent has to find it."""
    customers = samples.telco(CUSTOMERS, seed)
    x = samples.standardize(customers.tenure)
    w, b = fit_logistic(x, customers.churn)
    return log_loss(w * x + b, customers.churn)


@widget
def losses(
    w: float = Slider(-0.5, 1.5, 0.0, step=0.01, label="Spend: slope w"),
    b: float = Slider(0.0, 80.0, 50.0, step=0.5, label="Spend: intercept b"),
    wc: float = Slider(-0.25, 0.1, 0.0, step=0.002, label="Churn: slope w_c"),
    bc: float = Slider(-4.0, 8.0, 0.0, step=0.1, label="Churn: bias b_c"),
    seed: int = Seed(9),
) -> Figure:
    t, spend, churn, jitter = samples.telco(CUSTOMERS, seed)

    def y_hat(t: Array) -> Array:
        return w * t + b

    def p_hat(t: Array) -> Array:
        return sigmoid(wc * t + bc)

    mse = np.mean((y_hat(t) - spend) ** 2)
    logloss = log_loss(wc * t + bc, churn)

    w_best, b_best = least_squares(t, spend)
    mse_best = np.mean((w_best * t + b_best - spend) ** 2)

    how_much = Plot(
        segments(t, spend, t, y_hat(t), width=0.7),
        dots(t, spend, color="sepia"),
        curve(y_hat, "ŷ", color="ink"),
        x=TENURE,
        y=Axis("monthly spend", (20, 90), unit="€"),
        cropped=True,
        title="How much will they spend?",
        aspect=1.65,
    )
    height, left = churn + 0.1 * (jitter - 0.5), churn == 1
    whether = Plot(
        segments(t, height, t, p_hat(t), width=0.5),
        dots(t[left], height[left], color="gold", shape="triangle", size=4.2),
        dots(t[~left], height[~left], color="ink", hollow=True),
        curve(p_hat, "p̂", color="ink"),
        x=TENURE,
        y=Axis("probability of churn", (-0.1, 1.1), ticks=[0, 0.5, 1]),
        title="Will they leave?",
        aspect=1.65,
    )
    return [
        how_much,
        whether,
        Readout("mse", mse, "MSE", fmt=".1f"),
        Readout("mse_best", mse_best, "Lowest MSE", fmt=".1f"),
        Readout("logloss", logloss, "Log loss", fmt=".3f"),
        Readout("logloss_best", lowest_log_loss(seed), "Lowest log loss", fmt=".3f"),
    ]
