"""The deep race at full size. It takes minutes, so this draws a recording and trains nothing."""

import pizarra as pz

from .models.fashion_results import full_size_runs

EPOCHS = 10


@pz.widget
def full_race(
    epoch: int = pz.Slider(0, EPOCHS, EPOCHS, label="Stop after epoch", play=5),
) -> pz.Figure:
    sgd_a, sgd_b, adam_a, adam_b = (run.accuracy for run in full_size_runs())

    def race(title: str, a: list[float], b: list[float]) -> pz.Plot:
        return pz.Plot(
            pz.hrule(0.1, dash="dotted"),
            pz.vrule(epoch, dash="solid", drags="epoch"),
            pz.line(range(EPOCHS + 1), b, "B: ReLU, He", color="gold", width=3),
            pz.line(range(EPOCHS + 1), a, "A: sigmoid, s = 0.01", color="ink", dash="dashed"),
            pz.point(epoch, b[epoch], color="gold"),
            pz.point(epoch, a[epoch], shape="square", size=4.5),
            x=pz.Axis("epoch", (0, EPOCHS + 0.4)),
            y=pz.Axis("held-out accuracy", (0, 1), fmt=".0%"),
            title=title,
        )

    return [
        race("SGD, recorded", sgd_a, sgd_b),
        race("Adam, recorded", adam_a, adam_b),
        pz.Readout("sgd_a", sgd_a[epoch], "A with SGD", fmt=".1%"),
        pz.Readout("sgd_b", sgd_b[epoch], "B with SGD", fmt=".1%"),
        pz.Readout("adam_a", adam_a[epoch], "A with Adam", fmt=".1%"),
        pz.Readout("adam_b", adam_b[epoch], "B with Adam", fmt=".1%"),
    ]
