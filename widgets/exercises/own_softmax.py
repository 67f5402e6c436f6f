"""Softmax, pᵢ = exp(zᵢ) / Σⱼ exp(zⱼ), which adding the same to every score does not change."""

from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array
from .undrawable import alert_for

SCORES = np.array([[0.2, 1.4, 2.1, 1.0, -0.5, 0.0, -1.0, 3.2, 0.6, 1.8]])


@pz.exercise(
    hints=[
        "`e.sum(axis=1, keepdims=True)` is a column with each row's total.",
        "Take each row's largest score off that row, and no exponent is above 0.",
        "The largest scores are `z.max(axis=1, keepdims=True)`.",
    ]
)
def softmax(z: Array) -> Any:
    """z has a row for each example."""
    e = np.exp(z - z.max(axis=1, keepdims=True))  # blank: np.exp(z)
    return e / e.sum(axis=1, keepdims=True)  # blank


@softmax.check
def check_softmax(attempt: pz.Attempt) -> None:
    z = np.array([[1.0, 3.0], [-1.0, 0.0]])
    call, shifted = attempt.given(z), z - z.max(axis=1, keepdims=True)
    for e in np.exp(z), np.exp(shifted):
        call.is_not(e, "Now divide each row by its total.")
        call.is_not(e / e.sum(), "Each row must add up to 1 by itself: sum with `axis=1`.")
        call.is_not(e / e.sum(axis=0), "That makes the columns add up to 1. Use `axis=1`.")
        call.is_not(e / e.sum(axis=1), "The totals must stay a column: add `keepdims=True`.")
    for largest in z.max(axis=0), z.max(axis=1):
        advice = "Each row needs its own maximum: `axis=1, keepdims=True`."
        call.is_not(softmax.solution(z - largest), advice)
    call.agrees()
    call = attempt.given(np.array([[1000.0, 1001.0, 999.0]]))
    assert np.isfinite(call.result).all(), "Right for small scores, but `np.exp(1000)` overflows."
    call.agrees()
    call = attempt.given(np.array([[1000.0, 1001.0, 999.0], [0.0, 2.0, 1.0]]))
    assert np.isfinite(call.result).all(), "Take each row's own maximum, or a low row gives 0/0."
    call.agrees()
    call = attempt.given(np.array([[-5000.0, 3.0, 1.0], [-990.0, -1000.0, -1001.0]]))
    assert np.isfinite(call.result).all(), "Take off the maximum: any less leaves an overflow."
    call.agrees()


@pz.widget
def own_softmax(
    shift: int = pz.Slider(0, 1000, 0, step=10, label="Add to every score"),
) -> pz.Figure:
    p, right = softmax.safely(SCORES + shift)[0], softmax.solution(SCORES)[0]
    digits = np.arange(10)
    plot = pz.Plot(
        pz.bars(digits, np.clip(p, -1, 2), "softmax(z)", color="gold"),
        pz.dots(digits, right, "expected", color="ink", hollow=True),
        x=pz.Axis("digit", (-0.6, 9.6), ticks=digits.tolist()),
        y=pz.Axis("probability", (0, 1)),
        alert=alert_for(p),
        legend=True,
        cropped=True,
    )
    return [plot, pz.Readout("total", p.sum(), "They add up to")]
