"""Lecture 3's dead network, beside a twin whose layers are a ← σ(γẑ + β), with z = aW.

ẑ is z standardised over the batch. Its gradient is in models/batch_norm.py.
"""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.batch_norm import Normalised, normalised
from .models.fashion import held_out_clothes, training_clothes
from .models.initialisers import normal
from .models.metrics import evaluate
from .models.network import Network, initialise
from .models.optimisers import SGD
from .models.training import Snapshot, train

PIXELS, WIDTH, CLASSES = 49, 32, 10
ETA, STEPS, EVERY = 0.05, 1200, 30


def untrained(std: float, depth: int, seed: int) -> Network:
    network = initialise([PIXELS, *[WIDTH] * depth, CLASSES], "sigmoid", normal(std), seed)
    return network.with_theta(network.theta.astype(float))  # so that every machine agrees


def learning(network: Network, batch: int, seed: int) -> Iterator[Snapshot]:
    data = training_clothes()
    return train(network, data, SGD(ETA), batch=batch, steps=STEPS, every=EVERY, seed=seed)


def accuracy(network: Network) -> float:
    if isinstance(network, Normalised):  # to predict, fix the averages, from training pictures
        network = network.settled(training_clothes().x[:500])
    return evaluate(network, held_out_clothes()).accuracy


@pz.widget
def rescue(
    std: float = pz.Slider(0.01, 1.0, 0.01, log=True, label="First weights s"),
    depth: int = pz.Slider(1, 10, 5, label="Hidden layers"),
    batch: int = pz.Slider(4, 128, 64, log=True, step=2, label="Batch"),
    seed: int = pz.Seed(9, label="New draw"),
) -> Iterator[pz.Figure]:
    start = untrained(std, depth, seed)
    runs = learning(start, batch, seed), learning(normalised(start), batch, seed)

    history = []
    for plain, twin in zip(*runs, strict=True):
        history.append((plain.step, accuracy(plain.network), accuracy(twin.network)))
        yield [
            curves(np.array(history)),
            gradients(plain.gradient.norms(), twin.gradient.norms()),
            pz.Readout("plain", history[-1][1], "Accuracy, plain", fmt=".1%"),
            pz.Readout("normalised", history[-1][2], "Accuracy, normalised", fmt=".1%"),
            pz.Progress(plain.step / STEPS, pz.Text("step {step}", step=plain.step)),
        ]


def curves(history: Array) -> pz.Plot:
    step, plain, twin = history.T
    return pz.Plot(
        pz.line(step, twin, "normalised", color="gold", width=3),
        pz.line(step, plain, "plain", color="ink", dash="dashed"),
        x=pz.Axis("step", (0, STEPS)),
        y=pz.Axis("held-out accuracy", (0, 1), fmt=".0%"),
    )


def gradients(plain: Array, twin: Array) -> pz.Plot:
    layers = np.arange(1, len(plain) + 1)
    return pz.Plot(
        pz.line(layers, twin, "normalised", color="gold", width=3, dots=True),
        pz.line(layers, plain, "plain", color="ink", dash="dashed", dots=True),
        x=pz.Axis("layer, from input to output", (0.5, len(plain) + 0.5), ticks=layers.tolist()),
        y=pz.Axis("gradient ‖∂L/∂W‖", (1e-12 if len(plain) < 7 else 1e-21, 1000), log=True),
    )
