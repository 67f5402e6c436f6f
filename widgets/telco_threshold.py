"""Choose τ on the validation customers: an offer to each with p̂ ≥ τ, and the result in euros."""

import numpy as np

import pizarra as pz

from .models.contest import (
    LTV,
    MODELS,
    SAVE_RATE,
    THRESHOLDS,
    gains,
    p_leaves,
    savings_by_threshold,
)
from .models.telco import split


@pz.widget
def telco_threshold(
    tau: float = pz.Slider(0.0, 1.0, 0.5, step=0.01, label="Threshold τ"),
    model: str = pz.Choice(list(MODELS), label="Model"),
    cost: int = pz.Slider(30, 180, 90, step=10, unit="€", label="Offer cost c"),
    seed: int = pz.Seed(9, label="New split"),
    everyones_tau: tuple[float, ...] = pz.Everyone("tau"),
) -> pz.Figure:
    data = split(seed).validation
    p_hat = {name: p_leaves(fitted(seed), data) for name, fitted in MODELS.items()}
    curves = {name: savings_by_threshold(p, data.y, cost) for name, p in p_hat.items()}
    saved = gains(p_hat[model], data.y, tau, cost).sum()
    best_tau, best = THRESHOLDS[curves[model].argmax()], curves[model].max()
    break_even = cost / (SAVE_RATE * LTV)

    in_euros = np.interp(everyones_tau, THRESHOLDS, curves[model])
    plot = pz.Plot(
        pz.hrule(0, dash="solid"),
        pz.vrule(break_even, "c/(s·LTV)", dash="dotted"),
        pz.line(THRESHOLDS, curves["network"], "network", color="gold", dash="solid", width=3.5),
        pz.line(THRESHOLDS, curves["neuron"], "neuron", color="ink", dash="dashed", width=2),
        pz.vrule(tau, "τ", color="sepia", dash="solid", drags="tau"),
        *(
            [pz.dots(everyones_tau, in_euros, color="blue", size=6, alpha=0.6)]
            if everyones_tau
            else []
        ),
        pz.point(best_tau, best, shape="star"),
        pz.point(tau, saved, color="sepia"),
        x=pz.Axis("threshold τ", (0, 1)),
        y=pz.Axis("savings on validation", (-0.4 * best, 1.25 * best), unit="€"),
        cropped=True,
    )
    return [
        plot,
        pz.Readout("savings", saved, "Yearly savings", fmt=".0f", unit="€"),
        pz.Readout("share", saved / max(best, saved), "Share of the best", fmt=".0%"),
        pz.Readout("best_tau", best_tau, "Best τ", fmt=".2f"),
        pz.Stop("tau", best_tau, "best"),
    ]
