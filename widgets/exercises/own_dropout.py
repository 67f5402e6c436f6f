"""Dropout, a ← m·a / (1 − p), which silences units and yet leaves their means as they were."""

from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array
from ..models.mulberry import uniforms
from .undrawable import alert_for

ACTIVATIONS = np.array([0.9, 0.4, 1.2, 0.7, 0.3, 1.0, 0.6, 1.1, 0.5, 0.8])
UNITS = np.arange(1, 11)
EXAMPLES = 2000


@pz.exercise(
    hints=[
        "A number of `r` is below `p` with probability `p`: silence those units.",
        "Only a share `1 - p` is left, so divide by it.",
    ]
)
def dropout(a: Array, p: float, r: Array) -> Any:
    """r is like a, but random in [0, 1)."""
    m = r >= p  # blank  # the mask
    return m * a / (1 - p)  # blank


@dropout.check
def check_dropout(attempt: pz.Attempt) -> None:
    # Any mask will do if it drops the right share, so `r` is spread evenly and the zeros counted.
    r = (np.arange(200).reshape(20, 10) + 0.5) / 200
    a = (1 + 200 * uniforms(1, 20, 10)) * np.tile([1, -1], 5)
    for p in 0.2, 0.7:
        call = attempt.given(a, p, r)
        if np.shape(call.result) != a.shape:
            call.agrees()
        is_kept = np.asarray(call.result) != 0
        lost = 1 - is_kept.mean()
        assert not np.isclose(lost, 1 - p), "`p` is the share that is silenced, not the share kept."
        assert np.isclose(lost, p), "Compare `r` with `p`, to set a share `p` of the units to 0."
        call.is_not(is_kept * a, "The mask is right, but the mean has fallen. Scale up the rest.")
        call.is_not(is_kept * a / p, "Divide by the share that is kept, `1 - p`.")
        call.is_not(is_kept * a * (1 - p), "Divide by `1 - p`: those that remain must grow.")
        call.returns(is_kept * a / (1 - p))


@pz.widget
def own_dropout(
    p: float = pz.Slider(0.0, 0.7, 0.3, step=0.05, label="Dropout p"), seed: int = pz.Seed(9)
) -> pz.Figure:
    a = np.tile(ACTIVATIONS, (EXAMPLES, 1))
    dropped = np.clip(dropout.safely(a, p, uniforms(seed, *a.shape)), -1e6, 1e6)
    means, alert = dropped.mean(axis=0), alert_for(dropped)
    plot = pz.Plot(
        pz.bars(UNITS, dropped[0], "one draw", color="gold"),
        pz.dots(UNITS, ACTIVATIONS, "before", color="ink", shape="circle", size=8, hollow=True),
        pz.dots(UNITS, means, "mean of 2,000", color="ink", shape="circle", size=3.5),
        x=pz.Axis("unit", (0.4, 10.6), ticks=UNITS.tolist()),
        y=pz.Axis("activation a", (0, max(2, 1.3 / (1 - p)))),
        alert=alert,
        legend=True,
        cropped=True,
    )
    return [
        plot,
        pz.Readout("silent", None if alert else np.mean(dropped == 0), "Silenced", fmt=".0%"),
        pz.Readout("ratio", means.sum() / ACTIVATIONS.sum(), "Mean, over what it was", fmt=".2f"),
    ]
