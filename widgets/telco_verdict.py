"""The test, opened once: each model with the threshold that it chose on validation."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.contest import (
    MODELS,
    THRESHOLDS,
    auc,
    calibration_gap,
    gains,
    p_leaves,
    savings_by_threshold,
)
from .models.telco import split


def margin(euros: Array) -> float:
    """Two standard errors of the sum over customers: how far luck alone could move it."""
    return float(2 * euros.std(ddof=1) * np.sqrt(len(euros)))


@pz.widget
def telco_verdict(
    cost: int = pz.Slider(30, 180, 90, step=10, unit="€", label="Offer cost c"),
    seed: int = pz.Seed(9, label="New split"),
) -> pz.Figure:
    _, validation, test = split(seed)
    euros = {"everyone": gains(np.ones(len(test.y)), test.y, 0, cost)}
    rows: list[list[str | pz.Readout]] = []
    for name, fitted in MODELS.items():
        p_validation, p_test = p_leaves(fitted(seed), validation), p_leaves(fitted(seed), test)
        tau = THRESHOLDS[savings_by_threshold(p_validation, validation.y, cost).argmax()]
        euros[name] = gains(p_test, test.y, tau, cost)
        rows.append(
            [
                name,
                pz.Readout(f"auc_{name}", auc(p_test, test.y), fmt=".3f"),
                pz.Readout(f"gap_{name}", calibration_gap(p_test, test.y), fmt=".3f"),
                pz.Readout(f"tau_{name}", tau, fmt=".2f"),
                pz.Readout(f"savings_{name}", euros[name].sum(), fmt=".0f", unit="€"),
            ]
        )
    lead = euros["network"] - euros["neuron"]  # on the same customers, so most luck cancels

    totals = [each.sum() for each in euros.values()]
    room = 0.15 * np.ptp([0, *totals])  # for the numbers
    bars = pz.Plot(
        pz.bars(list(euros), totals, horizontal=True, color=["grey", "ink", "gold"], fmt=".0f"),
        x=pz.Axis("savings", (min(0, *totals) - room, max(totals) + room), unit="€"),
        title="Three campaigns",
    )
    return [
        pz.Stack(bars, pz.Table(rows, ["", "AUC", "gap", "τ", "savings"])),
        pz.Readout("lead", lead.sum(), "Network’s lead", fmt=".0f", unit="€"),
        pz.Readout("margin", margin(lead), "Margin of luck, ±", fmt=".0f", unit="€"),
        pz.Readout("savings_everyone", totals[0], fmt=".0f", unit="€", shown=False),
    ]
