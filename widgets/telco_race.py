"""A network tries to beat one neuron, p̂ = σ(x·w + b), at telling which customers will leave."""

from collections.abc import Iterator

import numpy as np

import pizarra as pz

from .models import Array
from .models.contest import EPOCHS, HIDDEN, THRESHOLDS, auc, epochs, neuron, p_leaves
from .models.decisions import by_class
from .models.metrics import evaluate
from .models.telco import split


@pz.widget(data=["data/telco-LICENSE.txt"])  # the licence asks to travel with the data
def telco_race(
    inputs: str = pz.Choice({"numbers": "3 numbers", "all": "all 46"}, "all", label="Inputs"),
    hidden: int = pz.Slider(2, 64, HIDDEN, log=True, step=2, label="Hidden units"),
    seed: int = pz.Seed(9, label="New split"),
) -> Iterator[pz.Figure]:
    data, baseline = split(seed, inputs == "all"), neuron(seed, inputs == "all")
    to_beat, left = evaluate(baseline, data.validation).loss, data.validation.y
    p_neuron = p_leaves(baseline, data.validation)

    history = []
    for epoch in epochs(data, hidden, seed):
        history.append(epoch)
        best = min(history, key=lambda each: each.loss)  # early stopping
        p_network = p_leaves(best.network, data.validation)
        losses = pz.Plot(
            pz.hrule(to_beat, "neuron", color="ink"),
            pz.line(
                range(len(history)), [e.loss for e in history], "network", color="gold", width=3
            ),
            pz.point(best.number, best.loss, shape="star"),
            x=pz.Axis("epoch", (0, EPOCHS)),
            y=pz.Axis("validation loss", (0.38, 0.52)),
            cropped=True,
        )
        yield [
            losses,
            roc_curves(p_neuron, p_network, left),
            pz.Readout("auc_neuron", auc(p_neuron, left), "AUC, neuron", fmt=".3f"),
            pz.Readout("auc_network", auc(p_network, left), "AUC, network", fmt=".3f"),
            pz.Readout("parameters", best.network.theta.size, "Network’s parameters"),
            pz.Progress(epoch.number / EPOCHS, pz.Text("epoch {n}", n=epoch.number)),
        ]


def roc_curves(p_neuron: Array, p_network: Array, left: Array) -> pz.Plot:
    def shares_flagged(p_hat: Array) -> tuple[Array, Array]:
        tp, fp = by_class(p_hat, left).flagged(THRESHOLDS)
        return fp / np.sum(left == 0), tp / np.sum(left == 1)

    return pz.Plot(
        pz.line([0, 1], [0, 1], "guessing", color="grey", dash="dotted", width=2),
        pz.line(*shares_flagged(p_network), "network", color="gold", dash="solid", width=4),
        pz.line(*shares_flagged(p_neuron), "neuron", color="ink", dash="dashed", width=2),
        x=pz.Axis("stayers flagged", (0, 1), fmt=".0%"),
        y=pz.Axis("leavers flagged", (0, 1), fmt=".0%"),
    )
