"""A sigmoid neuron, ŷ = σ(w·x + b), on a customer's tenure, bill and calls."""

from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array
from .undrawable import alert_for

WEIGHTS, BIAS = np.array([-0.04, 0.02, 0.55]), -0.5
MONTHS = np.arange(0, 73, 4)
CHANCES = (-0.25, 1.25)


@pz.exercise(
    hints=[
        "`w @ x` multiplies each weight by its input, and adds them up.",
        "e^{−z} is `np.exp(-z)`. The whole denominator goes in brackets.",
    ]
)
def neuron(x: Array, w: Array, b: float) -> Any:
    """x and w are arrays of one length."""
    z = w @ x + b  # blank
    return 1 / (1 + np.exp(-z))  # blank


@neuron.check
def check_neuron(attempt: pz.Attempt) -> None:
    x, w, b = np.array([1.0, 2.0]), np.array([0.5, -1.0]), 0.25
    z, call = w @ x + b, attempt.given(x, w, b)
    assert np.ndim(call.result) == 0, "A neuron gives one number: add up the products."
    call.is_not(z, "That is the sum z. Now pass it through the sigmoid.")
    call.is_not(neuron.solution(x, w, 0), "The bias is missing from the sum.")
    call.is_not(neuron.solution(x, w, 2 * b), "Add the bias once, not once for each input.")
    call.is_not(1 / (1 + np.exp(z)), "That is the chance of staying. The exponent is −z.")
    call.is_not(1 + np.exp(-z), "Put the whole denominator in brackets.")
    call.agrees()
    attempt.given(np.array([24.0, 80.0, 5.0]), WEIGHTS, BIAS).agrees()
    attempt.given(np.array([-3.1, 0.7]), np.array([np.e, -np.pi]), b).agrees()


@pz.widget
def own_neuron(calls: int = pz.Slider(0, 8, 2, label="Calls")) -> pz.Figure:
    customers = [np.array([months, 80.0, calls]) for months in MONTHS]
    y_hat = np.array([neuron.safely(x, WEIGHTS, BIAS) for x in customers])
    right = [neuron.solution(x, WEIGHTS, BIAS) for x in customers]
    plot = pz.Plot(
        pz.line(MONTHS, y_hat, "neuron(x, w, b)", color="gold", width=5),
        pz.line(MONTHS, right, "expected", color="ink", dash="dashed", width=1.5),
        x=pz.Axis("tenure", (0, 72), unit="months"),
        y=pz.Axis("probability of churn", CHANCES, ticks=[0, 0.5, 1]),
        alert=alert_for(y_hat, CHANCES),
        legend=True,
        cropped=True,
    )
    return [plot, pz.Readout("y_hat", y_hat[MONTHS == 24][0], "ŷ at 24 months")]
