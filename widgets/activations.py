"""What ten untrained layers, a ← f(aW), do to inputs of variance 1."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt

import numpy as np

import pizarra as pz

from .models import Array, read_only
from .models.activations import ACTIVATIONS
from .models.initialisers import normal
from .models.mulberry import normals, seeds
from .models.propagation import square_layers


def spread(init: str, n_in: int, n_out: int, std: float) -> float:
    """The s of W ~ N(0, s²). A layer gives Var(z) = n s² E[a²], so s decides what survives."""
    return {
        "normal": std,
        "glorot": sqrt(2 / (n_in + n_out)),
        "he": sqrt(2 / n_in),
        "lecun": sqrt(1 / n_in),
    }[init]


def forward(a: Array, layers: Iterable[Array], activation: str) -> Iterator[Array]:
    f = ACTIVATIONS[activation].f
    for W in layers:
        a = f(a @ W)  # a ← f(aW)
        yield a


INITS = {"normal": "N(0, s²)", "glorot": "Glorot", "he": "He", "lecun": "LeCun"}
FUNCTIONS = {
    "tanh": "tanh",
    "relu": "ReLU",
    "sigmoid": "sigmoid",
    "leaky_relu": "leaky ReLU",
    "selu": "SELU",
}
STANDARD = normal(1.0)  # drawn once and then rescaled, so that a new choice answers quickly
DEPTH, SHOWN = 10, (1, 5, 10)
ROWS = [0, 16, 100, 400, 1000]  # a first answer from a few inputs, refined as more come
BINS, TALLEST = 61, 0.07  # a bin with a larger share than this is drawn cut


@pz.widget
def activations(
    init: str = pz.Choice(INITS, label="Initialiser"),
    activation: str = pz.Choice(FUNCTIONS, label="Activation"),
    std: float = pz.Slider(0.005, 0.5, 0.01, log=True, label="Spread s, for N(0, s²)"),
    width: int = pz.Slider(32, 512, 512, step=2, log=True, label="Units per layer"),
    seed: int = pz.Seed(9, label="New draw"),
) -> Iterator[pz.Figure]:
    s = spread(init, width, width, std)
    span = 1.1 if activation in ("tanh", "sigmoid") else 3.0

    def figure(totals: Array, rows: int) -> pz.Figure:
        means = totals / (rows * width)
        variance = means[:, 1] - means[:, 0] ** 2
        change = variance[-1] / variance[0]
        return [
            histograms(means[[k - 1 for k in SHOWN], 2:], span),
            by_layer(variance),
            pz.Readout("s", s, "Spread s"),
            pz.Readout("var_1", variance[0], pz.Text("Layer {k} variance", k=1)),
            pz.Readout("var_5", variance[4], shown=False),
            pz.Readout("var_10", variance[9], pz.Text("Layer {k} variance", k=10)),
            pz.Readout("drift", max(change, 1 / change), "Drift"),
            pz.Unused() if init == "normal" else pz.Unused("std"),
            pz.Progress(rows / ROWS[-1], pz.Text("{rows} inputs", rows=rows)),
        ]

    totals = np.zeros((DEPTH, 2 + BINS))
    for done, rows in pairwise(ROWS):
        layers = (s * W for W in square_layers(STANDARD, width, DEPTH, seed))
        for k, a in enumerate(forward(inputs(width, seed)[done:rows], layers, activation), 1):
            totals[k - 1] += tally(a, k, span)
            if done:
                yield []  # nothing new to show, but a control may interrupt here
        yield figure(totals, rows)


def tally(layer: Array, k: int, span: float) -> Array:
    """Σa, Σa², and how many fall in each bin if layer k is shown."""
    a = layer.astype(float).ravel()  # the variance of a vanishing signal is beyond float32
    return np.append([a.sum(), a @ a], binned(a, span) if k in SHOWN else np.zeros(BINS))


@lru_cache(maxsize=2)
def inputs(width: int, seed: int) -> Array:
    """A thousand rows from N(0, 1), drawn a block at a time."""
    sizes = [16, 84, *[100] * 9]
    blocks = map(normals, seeds(seed + 1, len(sizes)), sizes, [width] * len(sizes))
    return read_only(np.vstack([*blocks], dtype=np.float32))[0]


def binned(a: Array, span: float) -> Array:
    """How many fall in each bin from −span to span. The two at the ends take all that is beyond."""
    bins = ((a + span) * (BINS / (2 * span))).clip(0, BINS - 1)
    return np.bincount(bins.astype(np.intp), minlength=BINS)


def histograms(shares: Array, span: float) -> pz.Plot:
    """One above another, with the first layer at the top."""
    step = 2 * span / BINS
    centres = step * (np.arange(BINS) - BINS // 2)
    marks = []
    for row, share in enumerate(shares[::-1]):
        cut, heights = share > TALLEST, 0.74 * np.minimum(share / TALLEST, 1)
        marks += [
            pz.hrule(row, dash="solid"),
            pz.bars(centres[~cut], heights[~cut], base=row, width=step, color="gold"),
            pz.bars(centres[cut], heights[cut], base=row, width=step, color="sepia"),
        ]
        # Neighbouring cut bars share one label.
        for start, end in np.flatnonzero(np.diff(cut, prepend=0, append=0)).reshape(-1, 2):
            words = pz.Text("{share:.0%}", share=share[start:end].sum())
            marks.append(pz.annotation(centres[start:end].mean(), row + 0.85, words, color="sepia"))
    names = {row + 0.0: pz.Text("layer {k}", k=k) for row, k in enumerate(reversed(SHOWN))}
    return pz.Plot(
        *marks,
        x=pz.Axis("activation a", (-1.15 * span, 1.15 * span)),
        y=pz.Axis("", (0, len(SHOWN)), ticks=names),
    )


def by_layer(variance: Array) -> pz.Plot:
    # The axis holds still for every sensible choice, and stretches only for a disaster.
    powers = np.log10(variance)
    low, high = min(-4, np.floor(powers.min() - 0.2)), max(1, np.ceil(powers.max() + 0.2))
    return pz.Plot(
        pz.hrule(1, "the inputs"),
        pz.line(np.arange(1, DEPTH + 1), variance, color="gold", dots=True),
        x=pz.Axis("layer", (0.5, DEPTH + 0.5), ticks=range(1, DEPTH + 1)),
        y=pz.Axis("variance of a", (10.0**low, 10.0**high), log=True),
    )
