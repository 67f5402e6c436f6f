"""The 1→2→1 network learns six examples, by repeating the same stages epoch after epoch."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.tiny_network import EXAMPLES, START, backward, forward, mean_loss


def one_epoch(theta: Array, eta: float) -> Array:
    for x, y in EXAMPLES:
        gradient = backward(theta, x, y).gradient  # backpropagation finds it,
        theta = theta - eta * gradient  # and descent uses it: θ ← θ − η ∂L/∂θ
    return theta


@pz.widget
def chain_training(
    eta: float = pz.Slider(0.1, 5.0, 2.0, log=True, label="Learning rate η"),
    epochs: int = pz.Slider(50, 2000, 300, step=50, label="Epochs"),
) -> Iterator[pz.Figure]:
    theta = START
    losses = {0: mean_loss(theta, EXAMPLES)}
    yield figure(theta, losses, epochs)
    for epoch in range(1, epochs + 1):
        theta = one_epoch(theta, eta)
        if epoch % max(1, epochs // FRAMES) == 0 or epoch == epochs:
            losses[epoch] = mean_loss(theta, EXAMPLES)
            yield figure(theta, losses, epochs)


FRAMES = 75
XS = np.linspace(-3, 4, 57)


def figure(theta: Array, losses: dict[int, float], epochs: int) -> pz.Figure:
    epoch = max(losses)
    passes = [forward(theta, x, 0) for x in XS]
    h1, h2 = np.transpose([each.a2 for each in passes])
    x, y = np.transpose(EXAMPLES)
    fit = pz.Plot(
        pz.line(XS, h1, "h_1", color="sepia", dash="dashed", width=1.5),
        pz.line(XS, h2, "h_2", color="blue", dash="dotted", width=1.8),
        pz.line(XS, [each.a3 for each in passes], "output", color="gold", width=3.5),
        pz.dots(x, y, "examples", color="ink", size=5.5),
        x=pz.Axis("input x", (-3, 4)),
        y=pz.Axis("activation", (-0.05, 1.05)),
        legend=True,
    )
    history = pz.Plot(
        pz.line(list(losses), list(losses.values()), color="gold"),
        x=pz.Axis("epoch", (0, epochs)),
        y=pz.Axis("mean loss", (1e-4, 1), log=True),
    )
    return [
        fit,
        history,
        pz.Readout("loss", losses[epoch], "Mean loss", fmt=".4f"),
        pz.Readout("updates", epoch * len(EXAMPLES), "Updates"),
        pz.Progress(epoch / epochs, pz.Text("epoch {epoch}", epoch=epoch)),
    ]
