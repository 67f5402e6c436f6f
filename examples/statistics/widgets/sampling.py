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
