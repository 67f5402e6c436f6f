"""He's rule, s = √(2 / n_in), and the signal that it carries through ten ReLU layers."""

from functools import lru_cache
from typing import Any

import numpy as np

import pizarra as pz

from ..models import Array, read_only
from ..models.mulberry import normals, seeds
from .undrawable import alert_for

LAYERS = np.arange(11)
SQUARES = (1e-6, 1e6)


@pz.exercise(
    hints=[
        "A layer multiplies the mean square by $n_{in} s^2 / 2$. Make that 1.",
        "That gives the variance $s^2$. Its root is `np.sqrt(...)`.",
    ]
)
def he(n_in: int, n_out: int) -> Any:
    """The spread s of the first weights."""
    return np.sqrt(2 / n_in)  # blank: 0.01


@he.check
def check_he(attempt: pz.Attempt) -> None:
    call = attempt.given(50, 8)
    call.is_not(0.01, "A fixed 0.01 starves the network: s must depend on the layer.")
    call.is_not(2 / 50, "That is the variance. The spread s is its square root.")
    call.is_not(np.sqrt(1 / 50), "That is LeCun's rule. Make up for the half that ReLU drops.")
    call.is_not(np.sqrt(2 / 58), "That is Glorot's rule. He's counts only the inputs.")
    call.is_not(np.sqrt(2 / 8), "A unit adds up its inputs, so use `n_in`.")
    call.is_not(np.sqrt(2) / 50, "The root covers the whole fraction.")
    call.agrees()
    attempt.given(784, 32).agrees()
    attempt.given(1, 300).agrees()


@lru_cache(maxsize=4)
def unscaled(width: int, seed: int) -> Array:
    """Each layer's mean square when s = 1. With ReLU, any other s multiplies layer k's by s²ᵏ."""
    first, *others = seeds(seed, len(LAYERS))
    signal = [normals(first, 20, width)]
    for own_seed in others:
        signal.append(np.maximum(signal[-1] @ normals(own_seed, width, width), 0))
    return read_only(np.mean(np.square(signal), axis=(1, 2)))[0]


@pz.widget
def own_start(
    width: int = pz.Slider(32, 256, 128, log=True, step=2, label="Width"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    s = he.safely(width, width)
    with np.errstate(over="ignore"):
        squares = unscaled(width, seed) * np.float64(s) ** (2 * LAYERS)
    plot = pz.Plot(
        pz.hrule(1),
        pz.line(LAYERS, np.clip(squares, 1e-99, 1e99), color="gold", width=3, dots=True),
        x=pz.Axis("layer", (0, 10)),
        y=pz.Axis("mean square of a", SQUARES, log=True),
        alert=alert_for(squares[1:], SQUARES),
        cropped=True,
    )
    return [plot, pz.Readout("s", s), pz.Readout("last", squares[-1], "In layer 10")]
