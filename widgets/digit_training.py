"""Mini-batch gradient descent on real digits, with a 784→hidden→10 network."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.initialisers import normal
from .models.metrics import Evaluation, evaluate
from .models.mnist_training import training_digits
from .models.network import initialise
from .models.optimisers import SGD
from .models.storage import network_to_npz
from .models.training import Examples, Snapshot, steps_per_epoch, train


def learning(data: Examples, hidden: int, eta: float, batch: int, steps: int) -> Iterator[Snapshot]:
    # a = ReLU(xW₁ + b₁), p = softmax(aW₂ + b₂) and L = −ln p_y.
    # One hidden layer can afford a small start, which leaves no speckle on the weights' pictures.
    network = initialise([784, hidden, 10], "relu", normal(0.01), seed=9)
    every = min(steps_per_report(hidden, batch), steps_per_epoch(data, batch))
    # For each batch: forward, backward, and θ ← θ − ηg.
    return train(network, data, SGD(eta), batch=batch, steps=steps, every=every, seed=9)


@pz.widget
def digit_training(
    hidden: int = pz.Slider(2, 128, 32, log=True, step=2, label="Hidden units"),
    eta: float = pz.Slider(0.001, 3.0, 0.2, log=True, label="Learning rate η"),
    batch: int = pz.Slider(1, 256, 32, log=True, step=2, label="Batch"),
    epochs: int = pz.Slider(1, 30, 15, label="Epochs"),
) -> Iterator[pz.Figure]:
    # Settings are chosen here, so the digits held out are not the test digits.
    digits = training_digits()
    data, held_out = digits.take(slice(4000)), digits.take(slice(4000, None))
    steps = epochs * steps_per_epoch(data, batch)

    history = []
    for now in learning(data, hidden, eta, batch, steps):
        exam = evaluate(now.network, held_out)
        history.append((now.epoch, now.loss, exam.loss))
        if len(history) % 3 != 1 and now.step < steps:
            continue  # the curves get every point, but the eye needs only a third as many figures
        weights = now.network.W[0].T.reshape(hidden, 28, 28)  # one weight for each pixel

        figure: pz.Figure = [
            pz.Stack(
                loss_curves(np.array(history), epochs, trouble(exam)),
                pz.Gallery(weights[:12], title="Weights (into hidden units)", ramp="signed"),
            ),
            pz.Stack(confusion_matrix(exam.confusion), worst_mistakes(exam, held_out)),
            pz.Readout("accuracy", exam.accuracy, "Held-out accuracy", fmt=".1%"),
            pz.Readout("parameters", now.network.theta.size, "Parameters"),
            pz.Readout("mistakes", len(exam.mistakes), shown=False),
            pz.Readout("steps", now.step, shown=False),
            pz.Progress(
                now.step / steps, pz.Text("Epoch {now:.1f} of {n}", now=now.epoch, n=epochs)
            ),
        ]
        if now.step == steps:
            figure.append(pz.Download("digits.npz", network_to_npz(now.network), "Weights (.npz)"))
        yield figure


def steps_per_report(hidden: int, batch: int) -> int:
    """About the same work at any size: a step costs more the more it holds."""
    return max(1, 60_000 // ((hidden + 12) * (batch + 12)))


def trouble(exam: Evaluation) -> pz.Label:
    if not np.isfinite(exam.loss):
        return "Diverged: lower η"
    return "One answer for everything" if np.ptp(exam.predicted) == 0 else ""


def loss_curves(history: Array, epochs: int, alert: pz.Label) -> pz.Plot:
    epoch, training, held_out = history.T
    return pz.Plot(
        pz.line(epoch, training, "training", color="ink", dash="dashed"),
        pz.line(epoch, held_out, "held out", color="gold"),
        x=pz.Axis("epoch", (0, epochs)),
        y=pz.Axis("loss", (0.001, 10), log=True),
        alert=alert,
    )


def confusion_matrix(counts: Array) -> pz.Table:
    # Mistakes are few, so they are shaded on a scale of their own, or none would show.
    rows = [
        [pz.Cell(true, color="sepia")]
        + [n if said == true else pz.Cell(n or "", shade=n / 8) for said, n in enumerate(row)]
        for true, row in enumerate(counts)
    ]
    return pz.Table(rows, ["", *range(10)], title="True digit (row) and answer (column)")


def worst_mistakes(exam: Evaluation, digits: Examples) -> pz.Gallery:
    worst = exam.mistakes[:5]
    return pz.Gallery(
        digits.x[worst].reshape(-1, 28, 28),
        [pz.Text("{y} → {said}", y=digits.y[i], said=exam.predicted[i]) for i in worst],
        title="Worst mistakes: truth → answer",
    )
