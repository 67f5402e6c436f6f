"""The training loop, made of the earlier exercises: forward, backward, and θ ← θ − ηg."""

from itertools import pairwise

import numpy as np

import pizarra as pz

from ..classifier_plots import boundary
from ..models import Array
from ..models.metrics import evaluate
from ..models.mulberry import normals, seeds
from ..models.network import Network
from ..models.shapes import sample
from ..models.training import Examples
from .own_backward import backward
from .own_forward import forward
from .own_relu import relu
from .own_softmax import softmax
from .own_start import he

Batches = list[tuple[Array, Array]]


@pz.exercise(
    hints=[
        "`d2` is the prediction minus the truth, over the size of the batch.",
        "`da` reaches the hidden sums only through ReLU's `slope`.",
        "Each parameter moves against its gradient `g`, by `eta` times it.",
    ]
)
def train(net: list[Array], batches: Batches, eta: float) -> list[Array]:
    for x, y in batches:
        W1, b1, W2, b2 = net
        a, slope = relu(forward(x, W1, b1))
        p = softmax(forward(a, W2, b2))
        d2 = (p - y) / len(y)  # blank
        *g2, da = backward(a, W2, d2)
        d1 = da * slope  # blank
        *g1, _ = backward(x, W1, d1)
        for i, g in enumerate(g1 + g2):
            net[i] -= eta * g  # blank
    return net


@train.check
def check_train(attempt: pz.Attempt) -> None:
    x, y = normals(1, 5, 3), np.eye(2)[[0, 1, 1, 0, 1]]
    start = [normals(2, 3, 4), normals(3, 1, 4)[0], normals(4, 4, 2), normals(5, 1, 2)[0]]
    W1, b1, W2, b2 = start
    z = x @ W1 + b1
    d2 = (softmax(relu(z)[0] @ W2 + b2) - y) / len(y)
    move = -0.1 * d2.sum(axis=0)

    call = attempt.given(start, [(x, y)], 0.1)
    last = call.part(3, "b2")
    last.is_not(b2, "Nothing has moved. Change each `net[i]` in place, with `-=`.")
    last.is_not(b2 - move, "It climbs the loss. Check the signs of `d2` and of the step.")
    last.is_not(b2 + move * len(y), "The loss is a mean: divide `d2` by `len(y)`.")
    last.is_not(b2 + move / 0.1, "Multiply each gradient by the learning rate, `eta`.")
    last.agrees()
    first, da = call.part(1, "b1"), d2 @ W2.T
    for wrong in da, da * relu(z)[0]:
        first.is_not(b1 - 0.1 * wrong.sum(axis=0), "`d1` is `da` times the slope of ReLU.")
    first.agrees()
    call.agrees()
    call = attempt.given(start, [(x, y), (x[:3], y[:3])], 0.5)
    call.is_not(
        train.solution([*map(np.copy, start)], [(x, y)], 0.5), "Take a step for every batch."
    )
    call.agrees()
    attempt.given([W1, b1, 40 * W2, b2], [(x, y)], 30.0).agrees()


def untrained(sizes: list[int], seed: int) -> list[Array]:
    """W1, b1, W2 and b2, by He's rule."""
    net = []
    for (n_in, n_out), own_seed in zip(pairwise(sizes), seeds(seed, 2), strict=True):
        net += [he.safely(n_in, n_out) * normals(own_seed, n_in, n_out), np.zeros(n_out)]
    return net


def in_batches(data: Examples, size: int) -> Batches:
    y = np.eye(data.y.max() + 1, dtype=data.x.dtype)[data.y]
    return [(data.x[i : i + size].copy(), y[i : i + size]) for i in range(0, len(y), size)]


def as_network(net: list[Array]) -> Network:
    """The course's own, to mark with: a score must be true whatever the student wrote."""
    return Network(net[::2], net[1::2], "relu")


def trouble(net: list[Array]) -> str:
    is_sound = all((np.abs(theta) < 1e6).all() for theta in net)
    return "" if is_sound else "A piece fails, or the weights blow up"


@pz.widget
def own_training(epochs: int = pz.Slider(0, 30, 20, label="Epochs")) -> pz.Figure:
    data, held_out = sample("circles", 100, 0.04, 9)
    net = train.safely(untrained([2, 8, 2], 9), epochs * in_batches(data, 20), 0.5)
    alert = trouble(net)
    network = as_network([np.zeros_like(theta) for theta in net] if alert else net)
    accuracy = None if alert else evaluate(network, held_out).accuracy
    return [
        boundary(network.probabilities, data, alert),
        pz.Readout("accuracy", accuracy, "Held-out accuracy", fmt=".1%"),
    ]
