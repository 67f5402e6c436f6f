"""One neuron over the plane of its two inputs: a = f(w₁x₁ + w₂x₂ + b)."""

from functools import lru_cache, partial

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.activations import ACTIVATIONS
from .models.separation import best_accuracy

NAMES = {"sigmoid": "sigmoid", "tanh": "tanh", "relu": "ReLU"}


def weighted_sum(x1: Array, x2: Array, w1: float, w2: float, b: float) -> Array:
    z: Array = w1 * x1 + w2 * x2 + b  # z, of which the activation is a = f(z)
    return z


def accuracy(z: Array, churn: Array) -> float:
    return float(np.mean((z > 0) == churn))  # the neuron says "churn" where z > 0


@pz.widget
def neuron_map(
    w1: float = pz.Slider(-3.0, 3.0, 1.0, step=0.05, label="Weight w_1"),
    w2: float = pz.Slider(-3.0, 3.0, 0.5, step=0.05, label="Weight w_2"),
    b: float = pz.Slider(-3.0, 3.0, 0.0, step=0.05, label="Bias b"),
    activation: str = pz.Choice(NAMES, label="Activation f"),
    customer: int = pz.Slider(0, 79, 0, label="Customer"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    x1, x2, churn = samples.clouds(seed)
    f = ACTIVATIONS[activation].f
    z_at = partial(weighted_sum, w1=w1, w2=w2, b=b)
    sums = z_at(x1, x2)
    z = float(sums[customer])
    a = float(f(z))
    right, best = accuracy(sums, churn), best_reachable(seed)

    left, stay = np.flatnonzero(churn == 1), np.flatnonzero(churn == 0)
    low, high = {"sigmoid": (0, 1), "tanh": (-1, 1), "relu": (0, 6)}[activation]
    plane = pz.Plot(
        pz.heatmap(lambda x1, x2: f(z_at(x1, x2)), "a", limits=(low, high)),
        pz.contours(z_at, [0], "z = 0", color="ink", width=2.5),
        pz.dots(
            x1[left], x2[left], "churn", color="gold", shape="triangle", size=5,
            picks="customer", rows=left,
        ),
        pz.dots(x1[stay], x2[stay], "stay", color="ink", hollow=True, picks="customer", rows=stay),
        pz.point(x1[customer], x2[customer], color="red", size=10, hollow=True),
        x=pz.Axis("tenure x_1 (0 is typical)", (-3.4, 3.4)),
        y=pz.Axis("support calls x_2", (-3.4, 3.4)),
        alert="With no weights there is no boundary" if w1 == w2 == 0 else "",
        equal=True,
    )  # fmt: skip
    reach = max(6, 1.1 * abs(z))  # wider only when the customer would fall off the plot
    top, margin = max(high, a), 0.06 * (high - low)
    response = pz.Plot(
        pz.vrule(0, "z = 0", color="ink"),
        pz.curve(f, NAMES[activation], color="sepia"),
        pz.segments([z, z], [low - margin, a], [z, -reach], [a, a], color="red", dash="dotted"),
        pz.point(z, a, color="red"),
        x=pz.Axis("weighted sum z", (-reach, reach)),
        y=pz.Axis("activation a", (low - margin, top + margin)),
    )
    return [
        plane,
        response,
        pz.Readout("accuracy", right, "Accuracy", fmt=".2%"),
        pz.Readout("accuracy_best", best, "Best of any line", fmt=".2%", shown=False),
        pz.Readout("avoidable", round((best - right) * len(churn)), "Avoidable errors"),
        pz.Readout("z", z, "Customer's z", fmt=".2f"),
        pz.Readout("a", a, "Customer's a", fmt=".2f"),
    ]


@lru_cache(maxsize=4)
def best_reachable(seed: int) -> float:
    return best_accuracy(*samples.clouds(seed))
