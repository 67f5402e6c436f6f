"""One step of descent, θ ← θ − η∇L, on the mean squared error of the line ŷ = wx + b."""

import numpy as np

import pizarra as pz

from ..models import Array, samples
from ..models.regression import least_squares, mse
from .undrawable import alert_for

STEPS = 200
SLOPES, INTERCEPTS = (-22, 38), (-12, 60)


@pz.exercise(
    hints=[
        "The slope of `e**2` is `2 * e`, times the slope of `e` itself.",
        "The error `e` grows by `x` for each unit of `w`, and by 1 for each of `b`.",
        "`dw` is `2 * np.mean(e * x)`. The new `w` is `w - eta * dw`.",
    ]
)
def step(w: float, b: float, x: Array, y: Array, eta: float) -> tuple[float, float]:
    e = w * x + b - y
    dw = 2 * np.mean(e * x)  # blank  # ∂L/∂w
    db = 2 * np.mean(e)  # blank  # ∂L/∂b
    return w - eta * dw, b - eta * db  # blank: ..., ...  # w, b


@step.check
def check_step(attempt: pz.Attempt) -> None:
    x, y = np.array([1.0, 2.0, 4.0]), np.array([3.0, 1.0, 2.0])
    start = np.array([1.0, 2.0])
    move = np.array(step.solution(1.0, 2.0, x, y, 0.1)) - start
    call = attempt.given(1.0, 2.0, x, y, 0.1)
    call.is_not(start - move, "That step goes uphill. Subtract the gradient.")
    call.is_not(start + move / 2, "Half the step: the slope of a square has a factor of 2.")
    call.is_not(start + move * len(x), "The loss is a mean, so its slopes are means, not sums.")
    call.is_not(start + move / 0.1, "Multiply each slope by the learning rate, `eta`.")
    call.is_not(start + move[1], "`db` is right, but `dw` needs each error times its `x`.")
    call.is_not(move / -0.1, "That is the gradient. Return the new `w` and `b`.")
    call.agrees()
    attempt.given(-1 / 3, 1 / 7, x[:2], y[:2], 0.02).agrees()
    attempt.given(-np.pi, np.e, np.array([3.0, 250.0, -40.0]), y, 0.01).agrees()


@pz.widget
def own_descent(
    eta: float = pz.Slider(0.001, 0.1, 0.05, log=True, label="Learning rate η"),
) -> pz.Figure:
    customers = samples.telco(60, 9)
    x, y = customers.tenure / 12, customers.spend
    path = [(0.0, 0.0)]
    # A path that has gone this far is not coming back.
    while len(path) <= STEPS and np.abs(path[-1]).max() < 1000:
        path.append(step.safely(*path[-1], x, y, eta))
    w, b = np.clip(path, -1e6, 1e6).T
    has_left = len(path) <= STEPS

    plot = pz.Plot(
        pz.contours(lambda w, b: mse(w, b, x, y), [60, 250, 1000, 4000]),
        pz.line(w, b, color="gold", width=2.5),
        pz.point(0, 0, "start", color="ink"),
        pz.point(*least_squares(x, y), "minimum", shape="star"),
        x=pz.Axis("slope w", SLOPES),
        y=pz.Axis("intercept b", INTERCEPTS, unit="€"),
        alert=alert_for(w[1:]) or ("It has left the valley" if has_left else ""),
        cropped=True,
    )
    return [
        plot,
        pz.Readout("mse", None if has_left else mse(w[-1], b[-1], x, y), "Final MSE"),
        pz.Readout("lowest", mse(*least_squares(x, y), x, y), "Lowest possible"),
    ]
