"""Two deep networks learn the same clothes from the same batches. Only their start differs."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.fashion import held_out_clothes, training_clothes
from .models.initialisers import INITIALISERS
from .models.network import Network, initialise
from .models.optimisers import OPTIMISERS
from .models.training import Snapshot, train

PIXELS, WIDTH, CLASSES = 49, 32, 10
BATCH, STEPS = 64, 3000
ETA = {"sgd": 0.05, "adam": 0.003}


def learning(f: str, init: str, depth: int, optimizer: str, seed: int) -> Iterator[Snapshot]:
    """Layers a ← f(aW + b), whose W start as N(0, 0.01²) or as He's N(0, 2/n_in)."""
    sizes = [PIXELS, *[WIDTH] * depth, CLASSES]
    network = initialise(sizes, f, INITIALISERS[init], seed)
    # Twenty layers shrink a gradient past the smallest float32.
    network = network.with_theta(network.theta.astype(float))
    data, rule = training_clothes(), OPTIMISERS[optimizer](ETA[optimizer])
    every = min(50, 350 // len(sizes))  # frames come at about the same pace at any depth
    return train(network, data, rule, batch=BATCH, steps=STEPS, every=every, seed=seed)


def accuracy(network: Network) -> float:
    """The share of held-out clothes whose true class gets the largest z."""
    x, y = held_out_clothes()
    _, z = network.forward(x)
    return float(np.mean(z[-1].argmax(axis=1) == y))


FUNCTIONS = {"sigmoid": "sigmoid", "relu": "ReLU"}
STARTS = {"normal": "s = 0.01", "he": "He"}


@pz.widget
def deep_race(
    depth: int = pz.Slider(1, 20, 5, label="Hidden layers"),
    optimizer: str = pz.Choice({"sgd": "SGD", "adam": "Adam"}, label="Optimiser"),
    seed: int = pz.Seed(9, label="New draw"),
    activation_a: str = pz.Choice(FUNCTIONS, label="A’s activation"),
    init_a: str = pz.Choice(STARTS, label="A’s first weights"),
) -> Iterator[pz.Figure]:
    run_a = learning(activation_a, init_a, depth, optimizer, seed)
    run_b = learning("relu", "he", depth, optimizer, seed)

    name = pz.Text(
        "A: {f}, {start}", f=pz.Text(FUNCTIONS[activation_a]), start=pz.Text(STARTS[init_a])
    )
    steps, accuracy_a, accuracy_b = [], [], []
    for a, b in zip(run_a, run_b, strict=True):
        steps.append(a.step)
        accuracy_a.append(accuracy(a.network))
        accuracy_b.append(accuracy(b.network))
        if len(steps) % 2 == 0 and a.step < STEPS:
            yield []  # the curves get every point, but the eye needs only half as many figures
            continue
        norms_a, norms_b = a.gradient.norms(), b.gradient.norms()
        yield [
            curves(steps, accuracy_a, accuracy_b, name),
            gradients(norms_a, norms_b),
            pz.Readout("accuracy_a", accuracy_a[-1], "Accuracy of A", fmt=".1%"),
            pz.Readout("accuracy_b", accuracy_b[-1], "Accuracy of B", fmt=".1%"),
            pz.Readout("gradient_a", norms_a[0], "A’s gradient, layer 1"),
            pz.Readout("gradient_b", norms_b[0], shown=False),
            pz.Progress(a.step / STEPS, pz.Text("step {step}", step=a.step)),
        ]


def curves(steps: list[int], a: list[float], b: list[float], name_a: pz.Text) -> pz.Plot:
    return pz.Plot(
        pz.hrule(1 / CLASSES, "guessing", dash="dotted"),
        pz.line(steps, b, "B: ReLU, He", color="gold", width=3),
        pz.line(steps, a, name_a, color="ink", dash="dashed"),
        x=pz.Axis("step", (0, STEPS)),
        y=pz.Axis("held-out accuracy", (0, 1), fmt=".0%"),
    )


def gradients(a: Array, b: Array) -> pz.Plot:
    layers = np.arange(1, len(a) + 1)
    ticks = layers[:: 1 + len(a) // 8].tolist()
    smallest = np.min(a, where=a > 0, initial=1)
    lowest = 10.0 ** min(-12, 12 * np.floor(np.log10(smallest) / 12))
    return pz.Plot(
        pz.line(layers, b, "B", color="gold", width=3, dots=True),
        pz.line(layers, a, "A", color="ink", dash="dashed", dots=True),
        x=pz.Axis("layer, from input to output", (0.5, len(a) + 0.5), ticks=ticks),
        y=pz.Axis("gradient ‖∂L/∂W‖", (lowest, 100), log=True),
        alert="" if a.all() and b.all() else "Not drawn: gradients of exactly zero",
    )
