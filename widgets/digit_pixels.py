"""A digit as numbers: 28 × 28 pixels from 0 to 255, laid in one row and divided by 255."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

import pizarra as pz

from .models import Array
from .models.initialisers import he
from .models.metrics import evaluate
from .models.mnist_training import training_digits
from .models.network import initialise
from .models.optimisers import SGD
from .models.training import Examples, train

STEPS, BATCH = 100, 20


def as_inputs(ink: Array, divide: bool) -> Array:
    """x[28r + c] = (ink at row r, column c) / 255"""
    x = ink.ravel()  # row after row
    return x / 255 if divide else x


@pz.widget
def digit_pixels(
    example: int = pz.Slider(0, 99, 3, label="Example"),
    pixel: tuple[float, float] = pz.Point((0, 27), (0, 27), (18, 12), label="Pixel (column, row)"),
    divide: bool = pz.Toggle(True, label="Divide by 255"),
    eta: float = pz.Slider(0.00001, 1.0, 0.1, log=True, step=10, label="Learning rate η"),
) -> pz.Figure:
    pixels = np.rint(255 * training_digits().x[example]).reshape(28, 28)  # as the file has them
    x = as_inputs(pixels, divide)
    column, row = round(pixel[0]), round(pixel[1])
    index = 28 * row + column

    full_ink, fmt = (1, ".2f") if divide else (255, ".0f")
    divided, raw = short_run(1, eta), short_run(255, eta)

    picture = pz.Plot(
        pz.image(pixels, limits=(0, 255)),
        pz.band([-0.5, 27.5], row - 0.5, row + 0.5, color="gold"),
        pz.handle(column, row, drags="pixel"),
        x=pz.Axis("column", (-0.5, 27.5), ticks=[0, 9, 18, 27]),
        y=pz.Axis("row", (27.5, -0.5), ticks=[0, 9, 18, 27]),
        equal=True,
    )
    top, left = min(max(row - 1, 0), 25), min(max(column - 2, 0), 23)
    columns = range(left, left + 5)
    close_up = pz.Table(
        [
            [pz.Cell(pz.Text("row {i}", i=i), color="sepia")]
            + [pz.Cell(x[28 * i + j], shade=pixels[i, j] / 255) for j in columns]
            for i in range(top, top + 3)
        ],
        ["column", *columns],
        fmt=fmt,
    )
    its_row = np.arange(28 * row, 28 * row + 28)
    flattened = pz.Plot(
        pz.line(np.arange(784), x, color="grey", width=1),
        pz.line(its_row, x[its_row], pz.Text("row {i}", i=row), color="gold"),
        x=pz.Axis("input number", (0, 783), ticks=[0, 196, 392, 588, 783]),
        y=pz.Axis("value", (0, 1.3 * full_ink), ticks=[0, full_ink]),
        title="The 28 rows, end to end",
    )
    losses = pz.Plot(
        pz.line(
            raw.steps, raw.losses, "0 to 255", color="grey" if divide else "gold", dash="dashed"
        ),
        pz.line(divided.steps, divided.losses, "0 to 1", color="gold" if divide else "grey"),
        x=pz.Axis("step", (0, STEPS)),
        y=pz.Axis("loss", (0.1, 1e4), log=True),
        title="Training on each scale",
    )
    return [
        pz.Stack(picture, close_up),
        pz.Stack(flattened, losses),
        pz.Readout("index", index, "Input number"),
        pz.Readout("value", x[index], "Its value", fmt=fmt),
        pz.Readout(
            "accuracy", (divided if divide else raw).accuracy, "Held-out accuracy", fmt=".1%"
        ),
        pz.Readout("accuracy_divided", divided.accuracy, fmt=".0%", shown=False),
        pz.Readout("accuracy_raw", raw.accuracy, fmt=".0%", shown=False),
    ]


class Run(NamedTuple):
    steps: list[int]
    losses: list[float]
    accuracy: float


@lru_cache(maxsize=16)
def short_run(full_ink: int, eta: float) -> Run:
    """A 784→16→10 network, trained on pixels that run from 0 to `full_ink`."""
    x, y = training_digits().take(slice(STEPS * BATCH))
    network = initialise([784, 16, 10], "relu", he, seed=9)
    data = Examples(full_ink * x, y)
    run = list(train(network, data, SGD(eta), batch=BATCH, steps=STEPS, every=4, seed=9))
    x, y = training_digits().take(slice(4000, None))  # none of these was trained on
    accuracy = evaluate(run[-1].network, Examples(full_ink * x, y)).accuracy
    return Run([now.step for now in run], [now.loss for now in run], accuracy)
