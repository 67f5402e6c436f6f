"""A tone above half the sampling rate leaves the same samples as a lower one."""

import numpy as np
from numpy.typing import NDArray

import pizarra as pz


def tone(frequency: float, t: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.cos(2 * np.pi * frequency * t)


def alias(frequency: float, rate: float) -> float:
    return abs(frequency - rate * round(frequency / rate))


@pz.widget
def aliasing(
    frequency: int = pz.Slider(100, 2000, 800, step=10, label="tone $f$", unit="Hz"),
    rate: int = pz.Choice([1000, 2000, 4000], label="samples a second, $f_s$"),
) -> pz.Figure:
    heard = alias(frequency, rate)
    t, sampled = np.linspace(0, 0.01, 600), np.arange(rate // 100 + 1) / rate
    plot = pz.Plot(
        pz.line(1000 * t, tone(frequency, t), r"$\cos 2\pi f t$", color="grey", width=1.5),
        pz.line(1000 * t, tone(heard, t), "what is heard", color="gold"),
        pz.dots(1000 * sampled, tone(frequency, sampled), "samples", color="ink", size=5),
        x=pz.Axis("$t$", (0, 10), unit="ms"),
        y=pz.Axis("pressure", (-1.1, 1.1)),
        legend=True,
    )
    sound = pz.Sound(0.3 * tone(frequency, np.arange(rate) / rate), rate, title="Listen")
    return [pz.Stack(plot, sound), pz.Readout("heard", heard, unit="Hz")]
