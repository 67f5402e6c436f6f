"""Exponential decay. The law comes first; the widget below it draws the figure."""

import numpy as np

import pizarra as pz


def fraction_left(t: np.ndarray, rate: float) -> np.ndarray:
    left: np.ndarray = np.exp(-rate * t)  # N(t) / N₀ = exp(−λt)
    return left


def half_life(rate: float) -> float:
    return float(np.log(2) / rate)  # ln 2 / λ


@pz.widget
def decay(rate: float = pz.Slider(0.2, 3.0, 1.0, label="Rate λ", unit="/s")) -> pz.Figure:
    """Each default argument is a control."""
    t = np.linspace(0, 5, 200)
    return [
        pz.Plot(
            pz.line(t, fraction_left(t, rate)),
            pz.point(half_life(rate), 0.5, "half is left"),
            x=pz.Axis("Time", unit="s"),
            y=pz.Axis("Fraction left", limits=(0, 1)),
        ),
        pz.Readout("half_life", half_life(rate), "Half-life", unit="s"),
    ]
