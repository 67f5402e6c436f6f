"""What a threshold is worth: savings = TP·s·LTV − (TP + FP)·c."""

from functools import cache
from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array, samples
from ..models.activations import sigmoid
from ..models.logistic import fit_logistic
from .undrawable import alert_for

THRESHOLDS = np.arange(21) / 20
SAVE_RATE, LTV = 0.6, 500
EUROS = (-20_000, 45_000)


@pz.exercise(
    hints=[
        "`p >= tau` is true for each customer who gets an offer.",
        "`np.sum` counts the true ones, and `y[flag]` keeps only those flagged.",
        "Each true positive brings `s * ltv`. Every offer costs `c`.",
    ]
)
def savings(p: Array, y: Array, tau: float, c: float, s: float, ltv: float) -> Any:
    """y is 1 for those who would leave."""
    flag = p >= tau  # blank  # who gets an offer
    tp = np.sum(y[flag])  # blank  # true positives
    return tp * s * ltv - np.sum(flag) * c  # blank


@savings.check
def check_savings(attempt: pz.Attempt) -> None:
    p, y = np.array([0.9, 0.7, 0.6, 0.2, 0.1, 0.1]), np.array([1, 0, 1, 1, 0, 0])
    call = attempt.given(p, y, 0.5, 70, 0.6, 500)
    call.is_not(600 - 70, "An offer costs `c` when it works, too.")
    call.is_not(600 - 2 * 70, "Offers to those who would have stayed cost `c` as well.")
    call.is_not(600 - 6 * 70, "Pay only for the customers who are flagged.")
    call.is_not(1000 - 3 * 70, "An offer keeps only a share `s` of the leavers.")
    call.is_not(900 - 3 * 70, "A true positive is flagged and would also have left.")
    call.is_not(300 - 3 * 70, "Flag those above the threshold, not those below.")
    call.agrees()
    call = attempt.given(p, y, 0.2, 40, 0.5, 800)
    call.is_not(800 - 3 * 40, "A customer exactly on the threshold is flagged too.")
    call.agrees()
    attempt.given(np.tile(p, 60), np.tile(y, 60), 0.15, 90.37, 1 / 7, 123).agrees()  # at a loss


@cache
def scored_customers() -> tuple[Array, Array]:
    *features, left = samples.churn_customers(9)
    x = samples.standardize(np.column_stack(features))
    w, b = fit_logistic(x, left)
    return sigmoid(x @ w + b), left.astype(int)


@pz.widget
def own_savings(
    cost: int = pz.Slider(30, 210, 90, step=15, unit="€", label="Offer cost c"),
) -> pz.Figure:
    p, y = scored_customers()
    saved = np.array([savings.safely(p, y, tau, cost, SAVE_RATE, LTV) for tau in THRESHOLDS])
    alert = alert_for(saved, EUROS)
    best_tau, best = (np.nan,) * 2 if alert else (THRESHOLDS[np.nanargmax(saved)], np.nanmax(saved))
    plot = pz.Plot(
        pz.hrule(0, dash="solid"),
        pz.vrule(cost / (SAVE_RATE * LTV), "c/(s·LTV)", color="ink"),
        pz.line(THRESHOLDS, saved, color="gold", width=3),
        *([] if alert else [pz.point(best_tau, best, "maximum", shape="star")]),
        x=pz.Axis("threshold τ", (0, 1)),
        y=pz.Axis("savings", EUROS, unit="€"),
        alert=alert,
        cropped=True,
    )
    return [
        plot,
        pz.Readout("best_tau", best_tau, "Best τ", fmt=".2f"),
        pz.Readout("best", best, "Best savings", fmt=".0f", unit="€"),
    ]
