"""The two pictures that lecture 5 keeps drawing: a boundary in the plane, and a pair of losses."""

from collections.abc import Callable

import numpy as np

import pizarra as pz

from .models import Array
from .models.training import Examples

EDGE = 1.25  # of the square that is drawn


def boundary(probabilities: Callable[[Array], Array], data: Examples, alert: str = "") -> pz.Plot:
    """What the network answers everywhere, under the points that it trains on."""

    def p_gold(x1: Array, x2: Array) -> Array:
        return probabilities(np.column_stack([x1.ravel(), x2.ravel()]))[:, 1].reshape(x1.shape)

    gold, grey = data.x[data.y == 1], data.x[data.y == 0]
    size = 3.4 if len(data.y) > 100 else 4.2
    return pz.Plot(
        pz.heatmap(p_gold, limits=(0, 1), ramp="signed", alpha=0.28),
        pz.contours(p_gold, [0.5], color="ink", width=2),
        pz.dots(grey[:, 0], grey[:, 1], color="ink", shape="circle", size=0.85 * size),
        pz.dots(gold[:, 0], gold[:, 1], color="gold", shape="triangle", size=size),
        x=pz.Axis("x_1", (-EDGE, EDGE), ticks=[-1, 0, 1]),
        y=pz.Axis("x_2", (-EDGE, EDGE), ticks=[-1, 0, 1]),
        equal=True,
        cropped=True,
        alert=alert,
    )


def loss_lines(history: Array) -> list[pz.Mark]:
    """From rows of (step, training loss, held-out loss)."""
    step, training, held_out = history.T
    return [
        pz.line(step, training, "training", color="ink", dash="dashed", width=2),
        pz.line(step, held_out, "held out", color="sepia", dash="solid", width=3),
    ]
