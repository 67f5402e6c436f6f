"""SGD, momentum and Adam race down f = ½(θ₁² + κθ₂²), a valley that can be turned."""

from functools import lru_cache

import numpy as np

from pizarra import (
    Axis,
    Color,
    Figure,
    Plot,
    Readout,
    Shape,
    Slider,
    Stop,
    contours,
    dots,
    heatmap,
    line,
    point,
    widget,
)

from .models import Array, read_only
from .models.optimisers import OPTIMISERS, Adam, descend

START, STEPS = np.array([-9, 1.6]), 160
LOOKS: dict[str, tuple[str, Color, Shape, float]] = {
    "sgd": ("SGD", "ink", "circle", 2.0),
    "momentum": ("momentum", "blue", "square", 1.2),
    "adam": ("Adam", "gold", "diamond", 3.4),
}


def turn(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


@lru_cache(maxsize=8)
def run(name: str, eta: float, decay: float, kappa: float, rotation: float) -> Array:
    """One optimiser's whole path. The start turns with the valley, so only the axes change."""
    optimiser = Adam(eta, decay) if name == "adam" else OPTIMISERS[name](eta)
    R = turn(rotation)
    hessian = R @ np.diag([1, kappa]) @ R.T
    return read_only(descend(lambda theta: hessian @ theta, R @ START, optimiser, STEPS))[0]


@widget
def race(
    eta: float = Slider(0.001, 0.1, 0.018, log=True, label="η: SGD, momentum"),
    eta_adam: float = Slider(0.001, 1.0, 0.3, log=True, label="η: Adam"),
    decay: float = Slider(0.0, 0.5, 0.0, step=0.01, label="AdamW decay"),
    kappa: int = Slider(1, 200, 100, label="Narrowness κ"),
    rotation: int = Slider(0, 45, 0, unit="°", label="Rotation"),
    steps: int = Slider(0, STEPS, STEPS, play=8, label="Steps"),
) -> Figure:
    R = turn(rotation)

    def f(theta1: Array, theta2: Array) -> Array:
        along, across = (axis[0] * theta1 + axis[1] * theta2 for axis in R.T)
        with np.errstate(over="ignore"):
            return np.asarray((along**2 + kappa * across**2) / 2)

    paths = {
        "sgd": run("sgd", eta, 0, kappa, rotation),
        "momentum": run("momentum", eta, 0, kappa, rotation),
        "adam": run("adam", eta_adam, decay, kappa, rotation),
    }
    heights = {name: f(*path[: steps + 1].T) for name, path in paths.items()}

    trails, runners, curves = [], [], []
    for name, (label, color, shape, width) in LOOKS.items():
        x, y = paths[name][: steps + 1].T
        drawn = np.sum(np.cumprod(heights[name] < 3000)) + 1  # until it has left the map
        trails.append(line(x[:drawn], y[:drawn], color=color, width=width))
        runners.append(dots(x[-1], y[-1], label, color=color, shape=shape, size=6))
        curves.append(line(range(steps + 1), heights[name], label, color=color, width=width))

    # Across the valley SGD is stable while ηκ < 2, and momentum while ηκ < 2(1 + β) = 3.8.
    alert = "SGD diverges" if eta * kappa > 2 else ""
    alert = "SGD and momentum diverge" if eta * kappa > 3.8 else alert
    surface = Plot(
        heatmap(f, limits=(0.5, 5000), log=True),
        contours(f, np.geomspace(2, 2048, 6)),
        *trails,
        dots(0, 0, color="sepia", shape="star", size=6),
        *runners,
        point(x[0], y[0], "start", hollow=True),
        x=Axis("θ_1", (-10, 5)),
        y=Axis("θ_2", (-3 - rotation / 10, 3)),
        equal=True,
        cropped=True,
        weight=1.4,
        aspect=1.35,
    )
    history = Plot(
        *curves,
        x=Axis("step", (0, STEPS), ticks=range(0, STEPS + 1, 40)),
        y=Axis("height f", (1e-10, 1e4), log=True),
        cropped=True,
        alert=alert,
        aspect=1.7,
    )
    return [
        surface,
        history,
        Readout("f_sgd", heights["sgd"][-1], "f: SGD"),
        Readout("f_momentum", heights["momentum"][-1], "f: momentum"),
        Readout("f_adam", heights["adam"][-1], "f: Adam"),
        Stop("eta", 2 / kappa, "2/κ"),
    ]
