"""Gradient descent on the mean squared error of a line: θ ← θ − η∇L."""

from collections.abc import Callable

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.regression import least_squares, mse, mse_gradient, mse_hessian


def descent(theta: Array, eta: float, steps: int, x: Array, y: Array) -> Array:
    """The path of θ = (w, b), where L is the MSE of the line ŷ = wx + b."""
    path = [theta]
    for _ in range(steps):
        theta = theta - eta * mse_gradient(theta, x, y)  # θ ← θ − η∇L
        path.append(theta)
    return np.array(path)


def curvatures(hessian: Array) -> tuple[float, float, float, float]:
    lambda_min, lambda_max = np.linalg.eigvalsh(hessian)
    eta_crit = 2 / lambda_max  # the steepest direction limits the step,
    kappa = lambda_max / lambda_min  # and the gentlest sets how long descent takes
    return lambda_min, lambda_max, eta_crit, kappa


@pz.widget
def valley(
    eta: float = pz.Slider(0.001, 1.2, 0.05, log=True, label="Learning rate η"),
    steps: int = pz.Slider(1, 200, 60, label="Steps"),
    start: tuple[float, float] = pz.Point((-22, 38), (-6, 72), (0, 0), label="Start (w, b)"),
    standardize: bool = pz.Toggle(False, label="Standardise tenure"),
    seed: int = pz.Seed(9),
    everyones_eta: tuple[float, ...] = pz.Everyone("eta"),
) -> pz.Figure:
    customers = samples.telco(60, seed)
    years, y = customers.tenure / 12, customers.spend
    x = samples.standardize(years) if standardize else years

    def loss(w: Array | float, b: Array | float) -> Array:
        return mse(w, b, x, y)

    with np.errstate(over="ignore", invalid="ignore"):
        w, b = descent(np.array(start), eta, steps, x, y).T
        losses = np.nan_to_num(loss(w, b), nan=np.inf, posinf=np.inf)
    drawn = np.sum(losses < 3e4) + 1  # a diverging path is followed until it has left the map
    best = least_squares(x, y)
    hessian = mse_hessian(x)
    lambda_min, lambda_max, eta_crit, kappa = curvatures(hessian)
    alert = trouble(eta, eta_crit)
    # A run that cannot settle may pass near the minimum, but has not found it.
    excess = None if alert else losses[-1] / loss(*best) - 1

    surface = pz.Plot(
        pz.heatmap(loss, "MSE", limits=(30, 30_000), log=True),
        pz.contours(loss, np.geomspace(50, 25_600, 10)),
        pz.line(w[:drawn], b[:drawn], color="gold", width=2 if steps <= 80 else 1, dots=True),
        pz.point(*best, "minimum", shape="star"),
        pz.handle(*start, "start", drags="start"),
        x=pz.Axis("slope w", (-22, 38)),
        y=pz.Axis("intercept b", (-6, 72), unit="€"),
        equal=True,
    )
    history = pz.Plot(
        pz.hrule(float(loss(*best)), "lowest possible"),
        pz.line(np.arange(steps + 1), losses, color="gold"),
        x=pz.Axis("step", (0, max(steps, 5))),
        y=pz.Axis("MSE", (10, 100_000), log=True),
        alert=alert,
    )
    rows: list[list[str | pz.Cell]] = [
        [f"∂/∂{p}", *(entry(f"h_{p}{q}", hessian[i, j]) for j, q in enumerate("wb"))]
        for i, p in enumerate("wb")
    ]

    def final_loss(etas: Array) -> Array:
        theta = destinations(np.array(start), etas, steps, np.array(best), hessian)
        return np.nan_to_num(loss(*theta.T), nan=np.inf).clip(max=50_000)

    return [
        surface,
        pz.Stack(
            hall(final_loss, np.array(everyones_eta), eta) if everyones_eta else history,
            pz.Table(rows, ["Hessian H", "∂/∂w", "∂/∂b"]),
        ),
        pz.Readout("mse", losses[-1], "Final MSE"),
        pz.Readout("excess", excess, "Excess MSE", fmt=".0%"),
        pz.Readout("mse_best", loss(*best), "Lowest possible", shown=False),
        pz.Readout("lambda_max", lambda_max, "Steep: λ_{max}", fmt=".2f"),
        pz.Readout("lambda_min", lambda_min, "Gentle: λ_{min}", fmt=".3f"),
        pz.Readout("kappa", kappa, "κ = λ_{max}/λ_{min}", fmt=".0f"),
        pz.Readout("eta_crit", eta_crit, "η_{crit} = 2/λ_{max}"),
        pz.Stop("eta", eta_crit, "η_{crit}"),
    ]


def destinations(start: Array, etas: Array, steps: int, best: Array, hessian: Array) -> Array:
    """Where each η ends: every step multiplies the error along an axis of H by 1 − ηλ."""
    lambdas, axes = np.linalg.eigh(hessian)
    errors = (start - best) @ axes * (1 - np.outer(etas, lambdas)) ** steps
    return np.asarray(best + errors @ axes.T)


def hall(final_loss: Callable[[Array], Array], etas: Array, own: float) -> pz.Plot:
    """A dot for each student. Those that diverge lie along the top."""
    every = np.geomspace(0.001, 1.2, 200)
    return pz.Plot(
        pz.line(every, final_loss(every), color="grey", width=1.5),
        pz.dots(etas, final_loss(etas), color="blue", size=5, alpha=0.6),
        pz.point(own, final_loss(np.array([own]))[0], color="gold", size=9),
        x=pz.Axis("learning rate η", (0.0008, 1.5), log=True),
        y=pz.Axis("final MSE", (10, 100_000), log=True),
        title="Everyone's η",
    )


def trouble(eta: float, eta_crit: float) -> pz.Label:
    over = eta / eta_crit - 1
    if abs(over) < 1e-4:  # the slider's stop, give or take its rounding
        return "At the limit: it bounces for ever"
    return pz.Text("Diverges: η is {over: %} too large", over=100 * over) if over > 0 else ""


def entry(name: str, curvature: float) -> pz.Cell:
    """One of the Hessian's four numbers, shaded by its size."""
    return pz.Cell(pz.Readout(name, curvature, fmt=".2f"), shade=0.15 + abs(curvature) / 40)
