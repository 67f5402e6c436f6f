"""Train to the end, and yet stay at the bottom of the U.

Weight decay adds ½λ ΣW² to the loss. Dropout silences each hidden unit with probability p.
Their gradients are in models/regularisers.py.
"""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .classifier_plots import boundary, loss_lines
from .models import Array
from .models.network import Network
from .models.overfitting import CHECKPOINTS, STEPS, learning, losses, noisy_xor, uncured, untrained
from .models.regularisers import Decaying, Dropping

POINTS = 80


def treated(cure: str, decay: float, p: float, seed: int) -> Network:
    start = untrained(seed)
    if cure == "decay":
        return Decaying(start.W, start.b, start.activation, decay)
    return Dropping(start.W, start.b, start.activation, p, seed)


@pz.widget
def cures(
    cure: str = pz.Choice({"decay": "weight decay", "dropout": "dropout"}, label="Cure"),
    decay: float = pz.Slider(0.0001, 0.3, 0.001, log=True, label="Weight decay λ"),
    p: float = pz.Slider(0.0, 0.9, 0.1, step=0.05, label="Dropout p"),
    seed: int = pz.Seed(9),
) -> Iterator[pz.Figure]:
    _, without = uncured(POINTS, seed)
    lowest = without[:, 2].min()

    history = []
    for now in learning(treated(cure, decay, p, seed), POINTS, seed):
        if now.step not in CHECKPOINTS:
            continue
        training, held_out = losses(now.network, POINTS, seed)
        history.append((now.step, training, held_out))
        yield [
            boundary(now.network.probabilities, noisy_xor(POINTS, seed)[0]),
            curves(np.array(history), without),
            pz.Readout("training_loss", training, "Training loss", fmt=".2f"),
            pz.Readout("loss", held_out, "Held-out loss", fmt=".2f"),
            # Only a finished run can meet a challenge: every run passes the bottom on its way.
            pz.Readout(
                "excess",
                held_out / lowest - 1 if now.step == STEPS else None,
                "End, above the star",
                fmt=".0%",
            ),
            pz.Readout("uncured", without[-1, 2], fmt=".2f", shown=False),
            pz.Readout("lowest", lowest, fmt=".2f", shown=False),
            pz.Progress(now.step / STEPS, pz.Text("step {step}", step=now.step)),
            pz.Unused("p" if cure == "decay" else "decay"),
        ]


def curves(history: Array, without: Array) -> pz.Plot:
    step, _, held_out = without.T
    return pz.Plot(
        pz.line(step, held_out, "held out, no cure", color="grey", dash="dotted"),
        *loss_lines(history),
        pz.point(step[held_out.argmin()], held_out.min(), shape="star"),
        x=pz.Axis("step", (1, 1.15 * STEPS), log=True),
        y=pz.Axis("loss", (0, 2)),
        legend=True,
        cropped=True,
    )
