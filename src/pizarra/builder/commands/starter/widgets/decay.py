"""Exponential decay. Each default argument is a control, and the function returns the figure."""

import numpy as np

from pizarra import Axis, Figure, Plot, Readout, Slider, line, point, widget


@widget
def decay(rate: float = Slider(0.2, 3.0, 1.0, label="Rate λ", unit="/s")) -> Figure:
    t = np.linspace(0, 5, 200)
    half_life = np.log(2) / rate
    return [
        Plot(
            line(t, np.exp(-rate * t)),
            point(half_life, 0.5, "half is left"),
            x=Axis("Time", unit="s"),
            y=Axis("Fraction left", limits=(0, 1)),
        ),
        Readout("half_life", half_life, "Half-life", unit="s"),
    ]
