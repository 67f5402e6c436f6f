"""The loss as a landscape: each point of the floor is a line, and the height is its error."""

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.regression import least_squares, mse, mse_gradient

ETA = 0.06


def descent(theta: Array, steps: int, x: Array, y: Array) -> Array:
    """The path of θ = (w, b), where L is the MSE of the line ŷ = wx + b."""
    path = [theta]
    for _ in range(steps):
        path.append(path[-1] - ETA * mse_gradient(path[-1], x, y))  # θ ← θ − η∇L
    return np.array(path)


@pz.widget
def landscape(
    steps: int = pz.Slider(0, 150, 30, play=8, label="Steps"),
    start: tuple[float, float] = pz.Point((-10, 22), (0, 70), (1, 8), label="Start (w, b)"),
) -> pz.Figure:
    customers = samples.telco(60, 9)
    x, y = customers.tenure / 12, customers.spend

    def loss(w: Array | float, b: Array | float) -> Array:
        return mse(w, b, x, y)

    def error(w: Array, b: Array) -> Array:
        return np.sqrt(loss(w, b))  # in euros; as a square, the walls would dwarf the floor

    w, b = descent(np.array(start), steps, x, y).T
    best = least_squares(x, y)
    marks = [
        pz.line(w, b, color="ink", width=1.6, dots=True),
        pz.point(*best, shape="star", color="blue"),
        pz.point(w[-1], b[-1], color="red"),
    ]
    slope, intercept = pz.Axis("slope w", (-10, 22)), pz.Axis("intercept b", (0, 70))
    return [
        pz.Surface(
            error,
            *marks,
            x=slope,
            y=intercept,
            z="√MSE",
            view=(50, 32),
            title="The valley",
            weight=1.8,
        ),
        pz.Plot(
            pz.heatmap(error),
            pz.contours(error, np.arange(7, 100, 7)),
            *marks,
            pz.handle(*start, "start", drags="start"),
            x=slope,
            y=intercept,
            title="Its map",
        ),
        pz.Readout("mse", loss(w[-1], b[-1]), "Final MSE"),
        pz.Readout("excess", loss(w[-1], b[-1]) / loss(*best) - 1, "Excess MSE", fmt=".0%"),
    ]
