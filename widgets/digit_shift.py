"""The same test digits, moved, thinned, scaled or turned: what is an accuracy still worth?"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

import pizarra as pz

from .models import Array
from .models.distortions import distort
from .models.metrics import evaluate
from .models.mnist_held_out import held_out_digits
from .models.mnist_models import augmented_model, plain_model
from .models.network import Network
from .models.training import Examples

SHIFTS = range(9)


def distorted(x: Array, shift: int, scale: float, rotate: int) -> Array:
    return distort(x, dx=shift, scale=scale, degrees=rotate)


def accuracies(x: Array, y: Array) -> list[float]:
    """For each model, the share of digits whose most probable class is the true one."""
    models = plain_model(), augmented_model()
    return [evaluate(model, Examples(x, y)).accuracy for model in models]


@pz.widget
def digit_shift(
    shift: int = pz.Slider(0, 8, 0, label="Shift", unit="px"),
    thin: float = pz.Slider(0.0, 2.0, 0.0, step=0.2, label="Thin by", unit="px"),
    scale: float = pz.Slider(0.4, 1.6, 1.0, step=0.05, label="Scale", stops={"1": 1}),
    rotate: int = pz.Slider(-90, 90, 0, step=5, label="Rotate", unit="°", stops={"0": 0}),
) -> Iterator[pz.Figure]:
    x, y = held_out_digits()
    x = distort(x, stroke=-thin) if thin else x
    zero_to_nine = distorted(x[:10], shift, scale, rotate)
    examples = pz.Stack(
        answers(plain_model(), zero_to_nine, "The plain model reads"),
        answers(augmented_model(), zero_to_nine, "The augmented model reads"),
    )

    # The chosen shift comes first; then the rest of the curve, unless it is already known.
    accuracy = known_accuracies(thin, scale, rotate)
    for dx in [shift, *(dx for dx in SHIFTS if dx != shift and np.isnan(accuracy[0, dx]))]:
        if np.isnan(accuracy[0, dx]):
            accuracy[:, dx] = accuracies(distorted(x, dx, scale, rotate), y)
        yield [
            curves(accuracy, shift),
            examples,
            pz.Readout("accuracy_plain", accuracy[0, shift], "Plain model", fmt=".1%"),
            pz.Readout("accuracy_augmented", accuracy[1, shift], "Augmented model", fmt=".1%"),
            pz.Progress(np.isfinite(accuracy).mean(), pz.Text("{n} test digits", n=len(y))),
        ]


@lru_cache(maxsize=64)
def known_accuracies(thin: float, scale: float, rotate: int) -> Array:
    """A row for each model and a column for each shift, to be filled in as they are measured."""
    return np.full((2, len(SHIFTS)), np.nan)


def curves(accuracy: Array, shift: int) -> pz.Plot:
    known = np.isfinite(accuracy[0])
    plain, augmented = accuracy[:, known]
    return pz.Plot(
        pz.hrule(0.1, "guessing"),
        pz.vrule(shift, drags="shift"),
        pz.line(np.flatnonzero(known), augmented, "augmented", color="gold", dots=True),
        pz.line(np.flatnonzero(known), plain, "plain", color="ink", dash="dashed", dots=True),
        x=pz.Axis("shift to the right", (-0.3, 8.3), unit="px", ticks=list(SHIFTS)),
        y=pz.Axis("accuracy", (0, 1.03), fmt=".0%"),
    )


def answers(model: Network, zero_to_nine: Array, title: str) -> pz.Gallery:
    said = model.probabilities(zero_to_nine).argmax(axis=1)
    captions = [pz.Text("{n}" if n == true else "{n} ✗", n=n) for true, n in enumerate(said)]
    pictures = zero_to_nine.reshape(-1, 28, 28)
    return pz.Gallery(pictures, captions, title=title, limits=(0, 1))
