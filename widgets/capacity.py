"""Polynomials of every degree, fitted to a few points and judged on many that they never saw."""

from functools import lru_cache

import numpy as np

import pizarra as pz

from .models import Array, read_only, samples

DEGREES = np.arange(13)


def truth(x: Array) -> Array:
    return np.asarray(np.sin(2 * np.pi * x))  # the data are y = sin 2πx + noise


def mse(y_hat: Array, y: Array) -> Array:
    """One for each degree, as ŷ has a column for each."""
    return np.asarray(np.mean((y_hat - y[:, None]) ** 2, axis=0))


@lru_cache(maxsize=8)
def fits(n: int, noise: float, seed: int) -> Array:
    """Least-squares coefficients, with a column for each degree."""
    x, y, _, _ = samples.demand(n, noise, seed)
    features, coefficients = basis(x), np.zeros((len(DEGREES), len(DEGREES)))
    for d in DEGREES:
        coefficients[: d + 1, d] = np.linalg.lstsq(features[:, : d + 1], y)[0]
    return read_only(coefficients)[0]


def basis(x: Array) -> Array:
    """Chebyshev polynomials on 0…1: the same curves as 1, x, x²… but far kinder to rounding."""
    return np.asarray(np.cos(DEGREES * np.arccos(2 * x[:, None] - 1)))


@pz.widget
def capacity(
    degree: int = pz.Slider(0, 12, 1, label="Degree"),
    n: int = pz.Slider(15, 60, 18, label="Points n"),
    noise: float = pz.Slider(0.1, 0.5, 0.3, step=0.01, label="Noise"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    x, y, x_val, y_val = samples.demand(n, noise, seed)

    def y_hat(x: Array) -> Array:
        return np.asarray(basis(x) @ fits(n, noise, seed))

    train, val = mse(y_hat(x), y), mse(y_hat(x_val), y_val)
    best = int(val.argmin())

    fit = pz.Plot(
        pz.curve(truth, "truth", color="grey", dash="dashed", width=2),
        pz.curve(lambda x: y_hat(x)[:, degree], "fit", color="gold", width=3.2),
        pz.dots(x, y, color="ink", size=4),
        x=pz.Axis("promotion intensity x", (0, 1)),
        y=pz.Axis("change in demand y", (-2, 2)),
    )
    errors = pz.Plot(
        pz.vrule(degree, color="gold", dash="solid"),
        pz.line(DEGREES, train, "training", color="ink", dash="dashed", width=2),
        pz.line(DEGREES, val, "validation", color="sepia", dots=True),
        pz.point(degree, train[degree], color="gold"),
        pz.point(degree, val[degree], color="gold"),
        pz.point(best, val[best], "best", shape="star"),
        x=pz.Axis("degree", (-0.4, 12.4), ticks=range(0, 13, 2)),
        y=pz.Axis("MSE", (0.001, 40), log=True),
    )
    return [
        fit,
        errors,
        pz.Readout("mse_train", train[degree], "Training MSE", fmt=".3f"),
        pz.Readout("mse_val", val[degree], "Validation MSE", fmt=".3f"),
        pz.Readout("excess", val[degree] / val[best] - 1, "Excess MSE", fmt=".0%"),
        pz.Readout("best_degree", best, "Best degree", shown=False),
        pz.Stop("degree", best, "best"),
    ]
