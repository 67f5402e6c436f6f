"""SGD, momentum and Adam race down f = ½(θ₁² + κθ₂²), a valley that can be turned."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice

import numpy as np

import pizarra as pz

from .models import Array, read_only

START, STEPS = np.array([-9, 1.6]), 160
BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


def sgd(theta: Array, H: Array, eta: float) -> Iterator[Array]:
    """In a valley with Hessian H, the gradient is g = Hθ."""
    while True:
        yield theta
        theta = theta - eta * (H @ theta)  # θ ← θ − ηg


def momentum(theta: Array, H: Array, eta: float) -> Iterator[Array]:
    v = np.zeros(2)
    while True:
        yield theta
        v = 0.9 * v + H @ theta  # v ← 0.9v + g
        theta = theta - eta * v  # θ ← θ − ηv


def adam(theta: Array, H: Array, eta: float, decay: float) -> Iterator[Array]:
    m = v = np.zeros(2)
    for t in count(1):
        yield theta
        g = H @ theta
        m, v = BETA1 * m + (1 - BETA1) * g, BETA2 * v + (1 - BETA2) * g**2
        m_hat, v_hat = m / (1 - BETA1**t), v / (1 - BETA2**t)  # as both started at zero
        theta = (1 - eta * decay) * theta - eta * (m_hat / (np.sqrt(v_hat) + EPSILON))


@pz.widget
def race(
    eta: float = pz.Slider(0.001, 0.1, 0.018, log=True, label="η: SGD, momentum"),
    eta_adam: float = pz.Slider(0.001, 1.0, 0.3, log=True, label="η: Adam"),
    decay: float = pz.Slider(0.0, 0.5, 0.0, step=0.01, label="AdamW decay"),
    kappa: int = pz.Slider(1, 200, 100, label="Narrowness κ"),
    rotation: int = pz.Slider(0, 45, 0, unit="°", label="Rotation"),
    steps: int = pz.Slider(0, STEPS, STEPS, play=8, label="Steps"),
) -> pz.Figure:
    R = turn(rotation)

    def f(theta1: Array, theta2: Array) -> Array:
        along, across = (axis[0] * theta1 + axis[1] * theta2 for axis in R.T)
        with np.errstate(over="ignore"):
            return np.asarray((along**2 + kappa * across**2) / 2)  # ½(θ₁² + κθ₂²)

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
        trails.append(pz.line(x[:drawn], y[:drawn], color=color, width=width))
        runners.append(pz.dots(x[-1], y[-1], label, color=color, shape=shape, size=6))
        curves.append(pz.line(range(steps + 1), heights[name], label, color=color, width=width))

    # Across the valley SGD is stable while ηκ < 2, and momentum while ηκ < 2(1 + β) = 3.8.
    stride = round(eta * kappa, 4)  # or rounding could put 2/κ itself over the limit
    alert = "SGD diverges" if stride > 2 else "SGD bounces for ever" if stride == 2 else ""
    alert = "SGD and momentum diverge" if stride > 3.8 else alert
    surface = pz.Plot(
        pz.heatmap(f, limits=(0.5, 5000), log=True),
        pz.contours(f, np.geomspace(2, 2048, 6)),
        *trails,
        pz.dots(0, 0, color="sepia", shape="star", size=6),
        *runners,
        pz.point(x[0], y[0], "start", hollow=True),
        x=pz.Axis("θ_1", (-10, 5)),
        y=pz.Axis("θ_2", (-3 - rotation / 10, 3)),
        equal=True,
        cropped=True,
    )
    history = pz.Plot(
        *curves,
        x=pz.Axis("step", (0, STEPS), ticks=range(0, STEPS + 1, 40)),
        y=pz.Axis("height f", (1e-10, 1e4), log=True),
        cropped=True,
        alert=alert,
    )
    return [
        surface,
        history,
        pz.Readout("f_sgd", heights["sgd"][-1], "f: SGD"),
        pz.Readout("f_momentum", heights["momentum"][-1], "f: momentum"),
        pz.Readout("f_adam", heights["adam"][-1], "f: Adam"),
        pz.Stop("eta", 2 / kappa, "2/κ"),
    ]


@lru_cache(maxsize=8)
def run(name: str, eta: float, decay: float, kappa: float, rotation: float) -> Array:
    """One optimiser's whole path. The start turns with the valley, so only the axes change."""
    R = turn(rotation)
    course = R @ START, R @ np.diag([1, kappa]) @ R.T, eta
    rules = {"sgd": sgd(*course), "momentum": momentum(*course), "adam": adam(*course, decay)}
    with np.errstate(over="ignore", invalid="ignore"):
        return read_only(np.array([*islice(rules[name], STEPS + 1)]))[0]


def turn(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


LOOKS: dict[str, tuple[str, pz.Color, pz.Shape, float]] = {
    "sgd": ("SGD", "ink", "circle", 2.0),
    "momentum": ("momentum", "blue", "square", 1.2),
    "adam": ("Adam", "gold", "diamond", 3.4),
}
