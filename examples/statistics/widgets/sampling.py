"""Drawn with the kit, which needs no download and keeps up with a slider."""

import numpy as np

import pizarra as pz


@pz.widget
def sample_means(n=pz.Slider(1, 50, 2), seed=pz.Seed()):
    means = np.random.default_rng(seed).exponential(size=(2000, n)).mean(axis=1)
    counts = pz.histogram(means, np.linspace(0, 4, 61), shares=True)
    return [
        pz.Plot(counts, pz.vrule(1, "μ"), x="Mean of the sample", y="Share", cropped=True),
        pz.Readout("spread", means.std(), "Standard deviation"),
        pz.Readout("theory", 1 / np.sqrt(n), "σ/√n"),
    ]


@pz.widget
def aliasing(frequency=pz.Slider(0.5, 12.0, 9.0, step=0.1, unit="Hz")):
    rate = 10
    alias = frequency - rate * round(frequency / rate)
    t, samples = np.linspace(0, 1, 600), np.arange(rate + 1) / rate
    plot = pz.Plot(
        pz.line(t, np.sin(2 * np.pi * frequency * t), "Signal", color="grey"),
        pz.line(t, np.sin(2 * np.pi * alias * t), "Alias", color="blue"),
        pz.dots(samples, np.sin(2 * np.pi * frequency * samples), color="ink"),
        x="Time (s)",
        legend=True,
    )
    return [plot, pz.Readout("alias", abs(alias), "Seems to be", unit="Hz")]
