"""The log loss, −(1/n) Σ ln qᵢ, and the churn curve that it prefers."""

from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array, samples
from ..models.activations import sigmoid
from .undrawable import alert_for

SLOPES = np.arange(-30, 11) / 100
LOSSES = (-2, 2)


@pz.exercise(
    hints=[
        "`np.log(q)` takes the natural logarithm of every number in `q`.",
        "Average them with `np.mean`, and change the sign.",
    ]
)
def log_loss(q: Array) -> Any:
    """q has one number for each customer."""
    return -np.mean(np.log(q))  # blank


@log_loss.check
def check_log_loss(attempt: pz.Attempt) -> None:
    q = np.array([0.9, 0.5, 0.01])
    call = attempt.given(q)
    call.is_not(-np.log(q), "That is each customer's cost. Now take their mean.")
    call.is_not(-np.log(q.mean()), "Take the logarithms first, and then their mean.")
    call.is_not(-np.log10(q).mean(), "Use the natural logarithm, `np.log`.")
    call.agrees()
    attempt.given(np.array([1.0, 0.25])).agrees()
    attempt.given(np.array([1e-6, 1e-4])).agrees()


@pz.widget
def own_loss(w: float = pz.Slider(-0.3, 0.1, -0.2, step=0.01, label="Slope w_c")) -> pz.Figure:
    customers = samples.telco(70, 9)

    def loss(slope: float) -> Any:
        p_hat = sigmoid(slope * (customers.tenure - 24))
        return log_loss.safely(np.where(customers.churn, p_hat, 1 - p_hat))

    losses, now = np.array([loss(slope) for slope in SLOPES]), loss(w)
    alert = alert_for(losses, LOSSES)
    best = np.nan if alert else SLOPES[np.nanargmin(losses)]
    plot = pz.Plot(
        pz.hrule(np.log(2), "a coin"),
        pz.line(SLOPES, losses, color="gold", width=3),
        pz.point(w, now, color="gold"),
        *([] if alert else [pz.point(best, np.nanmin(losses), "minimum", shape="star")]),
        x=pz.Axis("slope w_c of the churn curve", (-0.3, 0.1)),
        y=pz.Axis("loss", LOSSES if (losses < 0).any() else (0, 2)),
        alert=alert,
        cropped=True,
    )
    return [
        plot,
        pz.Readout("loss", now, "Loss"),
        pz.Readout("best", best, "Best slope", fmt=".2f"),
    ]
