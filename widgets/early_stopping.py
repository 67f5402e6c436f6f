"""Early stopping: keep the weights from the step with the lowest held-out loss."""

import pizarra as pz

from .classifier_plots import boundary, loss_lines
from .models.overfitting import STEPS, losses, noisy_xor, uncured


@pz.widget
def early_stopping(
    step: int = pz.Slider(1, STEPS, STEPS, log=True, play=6, label="Stop at step"),
    n: int = pz.Choice([80, 240, 800], label="Training points"),
    seed: int = pz.Seed(9),
) -> pz.Figure:
    networks, history = uncured(n, seed)
    best_step, _, lowest = history[history[:, 2].argmin()]
    training, held_out = losses(networks[step], n, seed)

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
        pz.Readout("excess", max(0, held_out / lowest - 1), "Above the best", fmt=".0%"),
        pz.Readout("lowest", lowest, fmt=".2f", shown=False),
        pz.Readout("best_step", int(best_step), shown=False),
        pz.Stop("step", best_step, "best"),
    ]
