"""A step with weight decay, W ← W − η(g + λW), on a curve with more weights than points."""

from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array, samples
from ..models.mulberry import normals
from .undrawable import alert_for

CENTRES = np.linspace(0, 1, 40)
X = np.linspace(0, 1, 161)
STEPS, ETA = 200, 1.0
DEMANDS = (-2.5, 2.5)


@pz.exercise(
    hints=[
        r"The penalty's slope is $\lambda W$. Add it to the gradient `g`.",
        "Then step as always: `W - eta * (...)`.",
    ]
)
def decay_step(W: Array, g: Array, eta: float, lam: float) -> Any:
    """g is ∂L/∂W without the penalty."""
    return W - eta * (g + lam * W)  # blank: W - eta * g


@decay_step.check
def check_decay_step(attempt: pz.Attempt) -> None:
    W, g = np.array([2.0, -1.0]), np.array([0.5, 3.0])
    plain, call = W - 0.1 * g, attempt.given(W, g, 0.1, 0.3)
    call.is_not(plain, "That is the plain step: `lam` does nothing yet.")
    call.is_not(plain + 0.03 * W, "That pushes the weights away from zero. Check the sign.")
    call.is_not(plain - 0.3 * W, "The pull is part of the gradient, so `eta` multiplies it too.")
    call.is_not(plain - 0.03, "The pull on each weight is in proportion to that weight.")
    for wrong in 0.06 * W, 0.015 * W:
        call.is_not(plain - wrong, "The ½ of the penalty cancels the 2 of the square.")
    for wrong in 0.03 * W**2, 0.015 * W**2, np.full_like(W, 0.015 * np.sum(W**2)):
        call.is_not(plain - wrong, "Add the penalty's slope, not the penalty itself.")
    call.agrees()
    for size in 1, 1000:
        attempt.given(size * normals(1, 2, 3), size * normals(2, 2, 3), 0.5, 0.02).agrees()


def bumps(x: Array) -> Array:
    """A fixed hidden layer: each of its units answers to one short stretch of x."""
    return np.asarray(np.exp(-(((x[:, None] - CENTRES) / 0.04) ** 2)))


@pz.widget
def own_decay(
    decay: float = pz.Slider(0.0001, 0.3, 0.03, log=True, label="Weight decay λ"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    x, y, x_val, y_val = samples.demand(18, 0.3, seed)
    a = bumps(x)
    W = plain = 2 * normals(seed + 1, 1, len(CENTRES))[0]
    with np.errstate(all="ignore"):
        for _ in range(STEPS):
            W = decay_step.safely(W, (a @ W - y) @ a / len(y), ETA, decay)
            plain = plain - ETA * (a @ plain - y) @ a / len(y)
        fit = bumps(X) @ W
        error, uncured = (np.mean((bumps(x_val) @ each - y_val) ** 2) for each in (W, plain))
    plot = pz.Plot(
        pz.line(X, bumps(X) @ plain, "no decay", color="grey", dash="dashed", width=1.5),
        pz.line(X, fit, "with decay_step", color="gold", dash="solid", width=3),
        pz.dots(x, y, color="ink", shape="circle"),
        x=pz.Axis("promotion x", (0, 1)),
        y=pz.Axis("demand y", DEMANDS),
        alert=alert_for(fit, DEMANDS),
        legend=True,
        cropped=True,
    )
    return [
        plot,
        pz.Readout("mse", error, "Held-out MSE"),
        pz.Readout("uncured", uncured, "With no decay"),
    ]
