"""A 784→32→10 network learns MNIST from the pieces that the student wrote in lectures 1 to 4."""

import time
from collections.abc import Iterator

import numpy as np

import pizarra as pz

from ..models.mnist_training import training_digits
from .own_loss import log_loss
from .own_training import as_network, in_batches, train, trouble, untrained

EPOCHS, BATCH, ETA = 3, 20, 0.1
STEPS_A_FRAME = 30
SECONDS_A_FRAME = 2  # at most, since a piece written with loops takes that long for one step


@pz.widget
def own_network(seed: int = pz.Seed(9)) -> Iterator[pz.Figure]:
    digits = training_digits()
    data, held_out = digits.take(slice(4000)), digits.take(slice(4000, None))
    batches = EPOCHS * in_batches(data, BATCH)
    net = [theta.astype(np.float32) for theta in untrained([784, 32, 10], seed)]
    # Only the first step is tried safely, which takes twice as long.
    alert = trouble(train.safely(net, batches[:1], ETA))

    history, step = [], 0
    while True:
        with np.errstate(all="ignore"):
            p = as_network(net).probabilities(held_out.x)
        alert = alert or trouble(net)
        answers = p.argmax(axis=1)
        accuracy = np.mean(answers == held_out.y)
        loss = log_loss.safely(p[np.arange(len(p)), held_out.y].astype(float))
        history.append((step, accuracy))
        curve = pz.Plot(
            pz.hrule(0.1, "guessing"),
            pz.line(*np.transpose(history), color="gold", width=3),
            x=pz.Axis("step", (0, len(batches))),
            y=pz.Axis("accuracy", (0, 1), fmt=".0%"),
            alert=alert,
        )
        pictures = held_out.x[:10].reshape(-1, 28, 28)
        said = [
            f"{a}" if a == y else f"{a} ✗"
            for a, y in zip(answers[:10], held_out.y[:10], strict=True)
        ]
        yield [
            pz.Stack(curve, pz.Gallery(pictures, said, title="What it reads")),
            pz.Readout("accuracy", accuracy, "Held-out accuracy", fmt=".1%"),
            pz.Readout("loss", loss, "Loss"),
            pz.Progress(step / len(batches)),
        ]
        if alert or step == len(batches):
            return
        deadline = time.monotonic() + SECONDS_A_FRAME
        for batch in batches[step : step + STEPS_A_FRAME]:
            with np.errstate(all="ignore"):
                net, step = train(net, [batch], ETA), step + 1
            if time.monotonic() > deadline:
                break
