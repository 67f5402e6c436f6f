"""A layer's backward pass, against the slopes that nudging each parameter measures."""

import numpy as np

import pizarra as pz

from ..models import Array
from ..models.activations import sigmoid
from ..models.mulberry import normals, seeds
from .undrawable import alert_for

SHAPES = [(5, 3), (5, 2), (3, 4), (1, 4), (4, 2), (1, 2)]  # x, y, and each layer's W and u
EPSILON = 1e-5


@pz.exercise(
    hints=[
        "Follow the shapes: `dW` is like `W`, `du` like a row of `d`, and `da` like `a`.",
        "Source times destination, added over the examples, is `a.T @ d`.",
        "`d.sum(axis=0)` adds the rows. The errors go back through `W.T`.",
    ]
)
def backward(a: Array, W: Array, d: Array) -> tuple[Array, Array, Array]:
    """d is δ: a row for each example."""
    dW = a.T @ d  # blank  # ∂L/∂W
    du = d.sum(axis=0)  # blank  # ∂L/∂u
    da = d @ W.T  # blank  # ∂L/∂a
    return dW, du, da


@backward.check
def check_backward(attempt: pz.Attempt) -> None:
    # Square at first, so that a missing transpose has a result to be known by.
    a, W, d = normals(1, 9, 3).reshape(3, 3, 3)
    call = attempt.given(a, W, d)
    dW, du, da = call.part(0, "dW"), call.part(1, "du"), call.part(2, "da")
    dW.is_not(a * d, "`dW` adds over the examples: it needs `@`, not `*`.")
    dW.is_not(a @ d, "In `dW`, transpose `a`, so that the sum runs over the examples.")
    dW.agrees()
    du.is_not(d, "All the examples share each bias: `du` adds up the rows of `d`.")
    for wrong in d.sum(), d.sum(axis=1):
        du.is_not(wrong, "`du` needs one sum for each neuron: use `axis=0`.")
    du.agrees()
    da.is_not(d @ W, "In `da` the errors travel against the arrows: transpose `W`.")
    da.agrees()

    a, W, d = normals(2, 5, 3), normals(3, 3, 2), normals(4, 5, 2)
    call = attempt.given(a, W, d)
    call.part(0, "dW").is_gradient_of(lambda a, W, d: np.sum(d * (a @ W)), "W")
    call.part(1, "du").agrees()
    call.part(2, "da").is_gradient_of(lambda a, W, d: np.sum(d * (a @ W)), "a")
    attempt.given(a[:1], W, 1000 * d[:1]).agrees()


def loss(x: Array, y: Array, W1: Array, u2: Array, W2: Array, u3: Array) -> float:
    a3 = sigmoid(u3 + sigmoid(u2 + x @ W1) @ W2)
    return float(np.sum((a3 - y) ** 2) / 2)


def propagated(x: Array, y: Array, W1: Array, u2: Array, W2: Array, u3: Array) -> Array:
    a2 = sigmoid(u2 + x @ W1)
    a3 = sigmoid(u3 + a2 @ W2)
    dW2, du3, da2 = backward.safely(a2, W2, (a3 - y) * a3 * (1 - a3))
    dW1, du2, _ = backward.safely(x, W1, da2 * a2 * (1 - a2))
    return np.concatenate([dW1, du2, dW2, du3], axis=None)


def nudged(x: Array, y: Array, *theta: Array) -> Array:
    slopes = []
    for values in theta:
        for index, value in np.ndenumerate(values):
            values[index] = value + EPSILON
            above = loss(x, y, *theta)
            values[index] = value - EPSILON
            slopes.append((above - loss(x, y, *theta)) / (2 * EPSILON))
            values[index] = value
    return np.array(slopes)


@pz.widget
def own_backward(seed: int = pz.Seed(9)) -> pz.Figure:
    x, y, *theta = (normals(s, *shape) for s, shape in zip(seeds(seed, 6), SHAPES, strict=True))
    measured, found = nudged(x, y > 0, *theta), propagated(x, y > 0, *theta)
    reach = 1.5 * np.abs(measured).max()
    first, second = slice(16), slice(16, None)
    plot = pz.Plot(
        pz.line([-reach, reach], [-reach, reach], color="grey", dash="dashed", width=1.5),
        pz.dots(measured[first], found[first], "hidden layer", color="gold", size=6),
        pz.dots(measured[second], found[second], "output", color="ink", size=6, hollow=True),
        x=pz.Axis("slope, by nudging", (-reach, reach)),
        y=pz.Axis("by backward", (-reach, reach)),
        alert=alert_for(found, (-reach, reach)),
        legend=True,
    )
    agree = int(np.sum(np.abs(found - measured) < 1e-7))
    return [plot, pz.Readout("agree", agree, "Derivatives that agree, of 26")]
