"""Descent on a few customers at a time: a noisier gradient, but many more steps."""

from functools import lru_cache

import numpy as np

import pizarra as pz

from .models import Array, read_only, samples
from .models.mulberry import integers, permutation, seeds
from .models.regression import least_squares, mse, mse_gradient

N, ETA, EPOCHS, TRIALS = 256, 0.1, 2, 150
SIZES = 2 ** np.arange(9)


@lru_cache(maxsize=16)
def descent(batch: int, seed: int) -> Array:
    """Each epoch shuffles the customers, deals them into batches and takes a step on each."""
    x, y = data(seed)
    path = [theta := np.zeros(2)]
    for shuffle in seeds(seed, EPOCHS):
        for rows in permutation(shuffle, N).reshape(-1, batch):  # n/B steps an epoch
            g_hat = mse_gradient(theta, x[rows], y[rows])
            theta = theta - ETA * g_hat  # θ ← θ − ηĝ
            path.append(theta)
    return read_only(np.array(path))[0]


@lru_cache(maxsize=4)
def gradient_errors(seed: int) -> Array:
    """For each size, the RMS of ‖ĝ − g‖/‖g‖ at θ = (0, 0), over batches drawn with replacement."""
    x, y = data(seed)
    each = np.column_stack([-2 * y * x, -2 * y])  # one gradient for each customer
    g = each.mean(axis=0)
    errors = []
    for size, stream in zip(SIZES.tolist(), seeds(seed, EPOCHS + len(SIZES))[EPOCHS:], strict=True):
        g_hat = each[integers(stream, TRIALS, size, below=N)].mean(axis=1)
        errors.append(np.sqrt(np.mean(np.sum((g_hat - g) ** 2, axis=1))))
    return read_only(np.array(errors) / np.linalg.norm(g))[0]


@lru_cache(maxsize=4)
def best_finish(seed: int) -> float:
    """The lowest final MSE that any batch size reaches."""
    w, b = np.transpose([descent(size, seed)[-1] for size in SIZES.tolist()])
    return float(mse(w, b, *data(seed)).min())


def data(seed: int) -> tuple[Array, Array]:
    customers = samples.telco(N, seed)
    return samples.standardize(customers.tenure), customers.spend


@pz.widget
def minibatch(
    batch: int = pz.Slider(1, N, 32, step=2, log=True, label="Batch size B"), seed: int = pz.Seed(9)
) -> pz.Figure:
    x, y = data(seed)

    def loss(w: Array | float, b: Array | float) -> Array:
        return mse(w, b, x, y)

    w, b = descent(batch, seed).T
    best = least_squares(x, y)
    final = loss(w[-1], b[-1])
    measured = gradient_errors(seed)
    theory = measured[0] / np.sqrt(SIZES)  # ‖ĝ − g‖ ∝ 1/√B
    chosen = SIZES.tolist().index(batch)

    surface = pz.Plot(
        pz.heatmap(loss, limits=(30, 30_000), log=True),
        pz.contours(loss, np.geomspace(50, 25_600, 10)),
        pz.line(w, b, color="gold", width=2.4 if batch > 4 else 1.4, dots=batch > 4),
        pz.point(0, 0, "start", hollow=True),
        pz.point(*best, "minimum", shape="star"),
        x=pz.Axis("slope w", (-14, 34)),
        y=pz.Axis("intercept b", (-4, 68), unit="€"),
        title="Two epochs of descent",
        equal=True,
    )
    noise = pz.Plot(
        pz.line(SIZES, theory, "1/√B law", color="grey", dash="dashed", width=2),
        pz.dots(SIZES, measured, "measured", color="ink", size=4.5, picks="batch", rows=SIZES),
        pz.point(batch, measured[chosen], color="gold", size=10, hollow=True),
        x=pz.Axis("batch size B", (0.75, 340), log=True, ticks=[1, 4, 16, 64, 256]),
        y=pz.Axis(
            "‖ĝ − g‖ / ‖g‖", (0.04, 1.6), log=True, ticks=[0.05, 0.1, 0.2, 0.5, 1], fmt=".0%"
        ),
        title="Error of one batch's gradient",
        legend=True,
    )
    return [
        surface,
        noise,
        pz.Readout("steps_per_epoch", N // batch, "Steps per epoch"),
        pz.Readout("mse", final, "Final MSE", fmt=".1f"),
        pz.Readout("mse_best", loss(*best), "Lowest possible", fmt=".1f", shown=False),
        pz.Readout("excess", final / best_finish(seed) - 1, "Excess MSE", fmt=".0%"),
        pz.Readout("error_measured", measured[chosen], "Measured error", fmt=".1%"),
        pz.Readout("error_theory", theory[chosen], "By the 1/√B law", fmt=".1%"),
    ]
