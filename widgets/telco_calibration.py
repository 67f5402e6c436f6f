"""Calibration: of the customers who are given p̂ = 0.3, do three in ten leave?"""

import numpy as np

import pizarra as pz

from .models import Array
from .models.contest import (
    auc,
    balanced_network,
    calibration,
    calibration_gap,
    network,
    neuron,
    p_leaves,
)
from .models.telco import split


@pz.widget
def telco_calibration(
    balanced: bool = pz.Toggle(label="Balance the network’s classes"),
    seed: int = pz.Seed(9, label="New split"),
) -> pz.Figure:
    data = split(seed).validation
    model = balanced_network(seed) if balanced else network(seed)
    p_neuron, p_network = p_leaves(neuron(seed), data), p_leaves(model, data)
    return [
        reliability(p_network, data.y, "Network", "gold"),
        reliability(p_neuron, data.y, "Neuron", "ink"),
        pz.Readout("gap_network", calibration_gap(p_network, data.y), "Gap, network", fmt=".3f"),
        pz.Readout("auc_network", auc(p_network, data.y), "AUC, network", fmt=".3f"),
        pz.Readout("gap_neuron", calibration_gap(p_neuron, data.y), "Gap, neuron", fmt=".3f"),
        pz.Readout("auc_neuron", auc(p_neuron, data.y), "AUC, neuron", fmt=".3f"),
    ]


def reliability(p_hat: Array, left: Array, title: str, color: pz.Color) -> pz.Plot:
    promised, happened = calibration(p_hat, left)
    luck = 2 * np.sqrt(happened * (1 - happened) / (len(left) / 10))  # two standard errors
    return pz.Plot(
        pz.line([0, 1], [0, 1], "as promised", color="grey", dash="dotted", width=2),
        pz.errorbars(promised, happened, luck, color=color),
        x=pz.Axis("predicted probability p̂", (0, 1), fmt=".0%"),
        y=pz.Axis("share who left", (0, 1), fmt=".0%"),
        title=title,
    )
