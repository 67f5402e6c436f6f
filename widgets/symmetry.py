"""Hidden units that start equal get equal gradients, and so stay equal for ever."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.initialisers import constant, normal
from .models.metrics import distinct_units, evaluate
from .models.network import Network, initialise
from .models.optimisers import SGD
from .models.ring import ring
from .models.training import Snapshot, train

STARTS = {"zero": constant(0), "constant": constant(0.5), "random": normal(0.5)}
ETA, STEPS, EVERY = 0.5, 1200, 20


def learning(init: str, activation: str, hidden: int, seed: int) -> Iterator[Snapshot]:
    """A 2→hidden→2 network descends, θ ← θ − ηg, on all the examples at once."""
    network = initialise([2, hidden, 2], activation, STARTS[init], seed)
    # In float32, rounding alone could in time tell equal units apart.
    network = network.with_theta(network.theta.astype(float))
    data = ring()
    # The order of a whole batch changes only the rounding, so it is the same for any draw.
    return train(network, data, SGD(ETA), batch=len(data.y), steps=STEPS, every=EVERY, seed=9)


INITS = {"zero": "0", "constant": "all ½", "random": "random"}
FUNCTIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"}


@pz.widget
def symmetry(
    init: str = pz.Choice(INITS, "constant", label="First weights"),
    activation: str = pz.Choice(FUNCTIONS, label="Activation"),
    hidden: int = pz.Slider(2, 6, 4, label="Hidden units"),
    seed: int = pz.Seed(9, label="New draw"),
) -> Iterator[pz.Figure]:
    history = []
    for snapshot in learning(init, activation, hidden, seed):
        history.append(snapshot)
        yield [*figure(history), pz.Unused() if init == "random" else pz.Unused("seed")]


EDGE = 2.2  # of the square that is drawn


def figure(history: list[Snapshot]) -> pz.Figure:
    data, network, step = ring(), history[-1].network, history[-1].step
    result = evaluate(network, data)
    moved = np.abs(network.W[0] - history[0].network.W[0]).max()
    (x1, x2), inside = data.x.T, data.y == 1

    def p_inside(x1: Array, x2: Array) -> Array:
        p = network.probabilities(np.column_stack([x1.ravel(), x2.ravel()]))
        return p[:, 1].reshape(x1.shape)

    plane = pz.Plot(
        pz.heatmap(p_inside, limits=(0, 1)),
        pz.contours(p_inside, [0.5], color="ink", width=2),
        pz.dots(x1[inside], x2[inside], "inside", color="gold", shape="triangle", size=4.2),
        pz.dots(x1[~inside], x2[~inside], "outside", color="ink", hollow=True),
        x=pz.Axis("x_1", (-EDGE, EDGE)),
        y=pz.Axis("x_2", (-EDGE, EDGE), ticks=range(-2, 3)),
        equal=True,
    )
    steps = [each.step for each in history]
    from_x1 = np.transpose([each.network.W[0][0] for each in history])
    names = [pz.Text("h_{{i}}", i=i + 1) for i in range(len(from_x1))]
    weights = pz.Plot(
        *(pz.line(steps, w, name) for w, name in zip(from_x1, names, strict=True)),
        x=pz.Axis("step", (0, STEPS)),
        y=pz.Axis("weight from x_1", (-4, 4)),
    )
    units = pz.Gallery(unit_maps(network), names, title="What each unit sees", ramp="signed")
    return [
        plane,
        pz.Stack(units, weights),
        pz.Readout("distinct_units", distinct_units(network), "Distinct units"),
        pz.Readout("accuracy", result.accuracy, "Accuracy", fmt=".1%"),
        pz.Readout("loss", result.loss, "Loss", fmt=".3f"),
        pz.Readout("moved", moved, "Furthest move", fmt=".2f"),
        pz.Progress(step / STEPS, pz.Text("step {step}", step=step)),
    ]


def unit_maps(network: Network) -> Array:
    """Each hidden unit's activation over the plane, as a picture with x₂ upwards."""
    side = np.linspace(-EDGE, EDGE, 32)
    a, _ = network.forward(np.stack(np.meshgrid(side, -side), axis=-1).reshape(-1, 2))
    return a[1].T.reshape(-1, len(side), len(side))
