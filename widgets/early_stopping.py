"""Early stopping: keep the weights from the step with the lowest held-out loss."""

from collections.abc import Iterator

import pizarra as pz

from .classifier_plots import boundary, loss_lines
from .models import Array
from .models.network import Network
from .models.overfitting import CHECKPOINTS, STEPS, losses, noisy_xor, uncured

GLIMPSE = 10  # steps


@pz.widget
def early_stopping(
    step: int = pz.Slider(1, STEPS, STEPS, log=True, play=6, label="Stop at step"),
    n: int = pz.Choice([80, 240, 800], label="Training points"),
    seed: int = pz.Seed(9),
) -> Iterator[pz.Figure]:
    networks, history = uncured(n, seed, until=GLIMPSE)
    if len(networks) <= STEPS:  # new points: show how they begin, and then train to the end
        yield stopped_at(min(step, len(networks) - 1), networks, history, n, seed)
        for checkpoint in CHECKPOINTS:
            networks, history = uncured(n, seed, until=checkpoint)
            yield []  # nothing new to show, but a control may interrupt here
    yield stopped_at(step, networks, history, n, seed)


def stopped_at(step: int, networks: list[Network], history: Array, n: int, seed: int) -> pz.Figure:
    best_step, _, lowest = history[history[:, 2].argmin()]
    training, held_out = losses(networks[step], n, seed)
    trained = len(networks) - 1
    excess = max(0, held_out / lowest - 1) if trained == STEPS else None

    curves = pz.Plot(
        pz.vrule(step, color="gold", dash="solid", drags="step"),
        *loss_lines(history),
        pz.point(best_step, lowest, "best", shape="star"),
        pz.point(step, held_out, color="gold"),
        x=pz.Axis("step", (1, 1.15 * STEPS), log=True),
        y=pz.Axis("loss", (0, max(2, 1.05 * history[:, 2].max()))),
    )
    return [
        boundary(networks[step].probabilities, noisy_xor(n, seed)[0]),
        curves,
        pz.Readout("training_loss", training, "Training loss", fmt=".2f"),
        pz.Readout("loss", held_out, "Held-out loss", fmt=".2f"),
        pz.Readout("excess", excess, "Above the best", fmt=".0%"),
        pz.Readout("lowest", lowest, fmt=".2f", shown=False),
        pz.Readout("best_step", int(best_step), shown=False),
        pz.Stop("step", best_step, "best"),
        pz.Progress(trained / STEPS, pz.Text("step {step}", step=trained)),
    ]
