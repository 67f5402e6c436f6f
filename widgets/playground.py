"""Build a network, choose how it trains, and watch every neuron while it learns."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .classifier_plots import EDGE, boundary, loss_lines
from .models import Array
from .models.initialisers import INITIALISERS
from .models.metrics import evaluate
from .models.network import Network, initialise
from .models.optimisers import OPTIMISERS
from .models.regularisers import Decaying
from .models.shapes import sample
from .models.training import Examples, train

POINTS, STEPS, EVERY = 200, 1500, 15
INPUTS = {
    "plain": ["x_1", "x_2"],
    "squares": ["x_1", "x_2", "x_{1}²", "x_{2}²"],
    "product": ["x_1", "x_2", "x_{1}x_{2}"],
    "sines": ["x_1", "x_2", "sin 5x_1", "sin 5x_2"],
    "all": ["x_1", "x_2", "x_{1}²", "x_{2}²", "x_{1}x_{2}", "sin 5x_1", "sin 5x_2"],
}


def expand(x: Array, features: str) -> Array:
    """The network's inputs: a column for each feature of the points x."""
    x1, x2 = x.T
    every = [x1, x2, x1**2, x2**2, x1 * x2, np.sin(5 * x1), np.sin(5 * x2)]
    return np.column_stack([every[INPUTS["all"].index(name)] for name in INPUTS[features]])


def new_network(sizes: list[int], activation: str, decay: float, seed: int) -> Network:
    """Each activation starts by its own rule, and the loss gains ½λ ΣW²."""
    network = initialise(sizes, activation, INITIALISERS[STARTS[activation]], seed)
    if decay:
        network = Decaying(network.W, network.b, activation, decay)
    return network.with_theta(network.theta.astype(float))  # so that every machine agrees


STARTS = {"tanh": "glorot", "relu": "he", "sigmoid": "glorot"}
DATA = {"circles": "circles", "xor": "XOR", "blobs": "blobs", "spiral": "spiral"}
FEATURES = {
    "plain": "x₁, x₂",
    "squares": "+ squares",
    "product": "+ product",
    "sines": "+ sines",
    "all": "all seven",
}
FUNCTIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"}
RULES = {"sgd": "SGD", "momentum": "momentum", "adam": "Adam"}


@pz.widget
def playground(
    data: str = pz.Choice(DATA, label="Data"),
    noise: float = pz.Slider(0.0, 0.3, 0.04, step=0.01, label="Noise"),
    features: str = pz.Choice(FEATURES, label="Inputs"),
    activation: str = pz.Choice(FUNCTIONS, label="Activation"),
    layer_1: int = pz.Slider(0, 8, 6, label="Layer 1"),
    layer_2: int = pz.Slider(0, 8, 4, label="Layer 2"),
    layer_3: int = pz.Slider(0, 8, 0, label="Layer 3"),
    decay: float = pz.Choice([0, 0.0001, 0.001, 0.01, 0.1], label="Weight decay λ"),
    optimizer: str = pz.Choice(RULES, "adam", label="Optimiser"),
    eta: float = pz.Slider(0.001, 1.0, 0.01, log=True, label="Learning rate η"),
    batch: int = pz.Slider(1, POINTS, 25, log=True, label="Batch"),
    seed: int = pz.Seed(9),
) -> Iterator[pz.Figure]:
    points, unseen = sample(data, POINTS, noise, seed)
    training, held_out = (Examples(expand(x, features), y) for x, y in (points, unseen))
    hidden = [width for width in (layer_1, layer_2, layer_3) if width]
    # With no hidden layer there is no activation to choose.
    sizes, f = [len(INPUTS[features]), *hidden, 2], activation if hidden else "tanh"
    start, rule = new_network(sizes, f, decay, seed), OPTIMISERS[optimizer](eta)

    history = []
    for now in train(start, training, rule, batch=batch, steps=STEPS, every=EVERY, seed=seed):
        fit, exam = evaluate(now.network, training), evaluate(now.network, held_out)
        history.append((now.step, fit.loss, exam.loss))
        yield [
            pz.Stack(neurons(now.network, features), losses(np.array(history)), weight=1),
            plane(now.network, features, points),
            pz.Readout("accuracy", exam.accuracy, "Held-out accuracy", fmt=".1%"),
            pz.Readout("training_loss", finite(fit.loss), "Training loss", fmt=".3f"),
            pz.Readout("loss", finite(exam.loss), "Held-out loss", fmt=".3f"),
            pz.Progress(now.step / STEPS, pz.Text("step {step}", step=now.step)),
            pz.Unused() if hidden else pz.Unused("activation"),
        ]


def finite(loss: float) -> float | None:
    return loss if np.isfinite(loss) else None


def plane(network: Network, features: str, points: Examples) -> pz.Plot:
    return boundary(lambda x: network.probabilities(expand(x, features)), points)


def neurons(network: Network, features: str) -> pz.Neurons:
    """Each unit's activation over the plane, with x₂ upwards."""
    side = np.linspace(-EDGE, EDGE, 24)
    grid = np.stack(np.meshgrid(side, -side), axis=-1).reshape(-1, 2)
    a, z = network.forward(expand(grid, features))
    # Two softmax outputs act as one neuron, with the difference of their weights.
    answer = np.tanh(np.diff(z[-1]) / 2)  # 2p − 1
    return pz.Neurons(
        [layer.T.reshape(-1, len(side), len(side)) for layer in (*a, answer)],
        [*network.W[:-1], np.diff(network.W[-1])],
        INPUTS[features],
        weight=1.9,
    )


def losses(history: Array) -> pz.Plot:
    top = int(np.ceil(np.nanmax(history[:, 1:]).clip(1, 4)))
    return pz.Plot(
        *loss_lines(history),
        x=pz.Axis(
            "", (0, STEPS), ticks={0: "0", 500: "500", 1000: pz.Text("step {step}", step=1000)}
        ),
        y=pz.Axis("loss", (0, top), ticks=[0, top / 2, top]),
        cropped=True,
        alert="" if history[-1, 1] < 10 else "Diverged: lower η",
    )
