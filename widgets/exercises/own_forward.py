"""A layer's sums, zᵢ = uᵢ + Σⱼ aⱼ wⱼᵢ, for many examples at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array
from ..models.activations import sigmoid
from .undrawable import alert_for

X = np.linspace(-3, 3, 61)


@pz.exercise(
    hints=[
        "The sum over $j$ is a product of matrices, which is written `@`.",
        "`a @ W` has a row for each example and a column for each neuron. Add `u`.",
    ]
)
def forward(a: Array, W: Array, u: Array) -> Any:
    """W[j, i] goes from j to i."""
    return u + a @ W  # blank  # the sums z


@forward.check
def check_forward(attempt: pz.Attempt) -> None:
    # Square at first, so that a product in the wrong order has a result to be known by.
    a, W = np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([[0.5, -1.0], [2.0, 3.0]])
    u = np.array([0.1, 0.2])
    call = attempt.given(a, W, u)
    call.is_not(a @ W, "The bias `u` is missing.")
    call.is_not(u + a * W, "`*` multiplies cell by cell. The product of matrices is `@`.")
    call.is_not(u + W @ a, "The order matters: the examples are rows, so `a` goes first.")
    call.is_not(u + a @ W.T, "The rows of `W` are already the sources: do not transpose it.")
    call.is_not(sigmoid(u + a @ W), "Return the sums z. The activation comes afterwards.")
    call.agrees()
    attempt.given(np.arange(12.0).reshape(4, 3) / 7, np.arange(6.0).reshape(3, 2), u).agrees()
    attempt.given(np.pi * a, -np.exp(2 * W), u).agrees()


def hill(layer: Callable[[Array, Array, Array], Array], u: float) -> Array:
    """A 1→2→1 network: the first hidden neuron raises its answer, and the second lowers it."""
    a2 = sigmoid(layer(X[:, None], np.array([[4.0, 4.0]]), np.array([6.0, u])))
    return sigmoid(layer(a2, np.array([[6.0], [-6.0]]), np.array([-3.0])))[:, 0]


@pz.widget
def own_forward(
    u: float = pz.Slider(-10.0, 6.0, -4.0, step=0.5, label="Bias u of h_2"),
) -> pz.Figure:
    answers, right = hill(forward.safely, u), hill(forward.solution, u)
    plot = pz.Plot(
        pz.line(X, answers, "with forward", color="gold", width=5),
        pz.line(X, right, "expected", color="ink", dash="dashed", width=1.5),
        x=pz.Axis("input x", (-3, 3)),
        y=pz.Axis("the network's answer", (-0.05, 1.05)),
        alert=alert_for(answers),
        legend=True,
    )
    return [plot, pz.Readout("gap", np.abs(answers - right).max(), "Largest gap", fmt=".3f")]
