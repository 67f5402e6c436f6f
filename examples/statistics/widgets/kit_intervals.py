"""What "95% confident" means: it is the interval that varies, and not the mean."""

from statistics import NormalDist

import numpy as np

import pizarra as pz

MEAN, DEVIATION, SAMPLES = 170, 10, 40


def margin(level: float, n: int) -> float:
    z = NormalDist().inv_cdf((1 + level) / 2)
    return z * DEVIATION / float(np.sqrt(n))  # z σ / √n


@pz.widget
def intervals(
    n: int = pz.Slider(4, 100, 10, label="sample size $n$"),
    level: float = pz.Choice({0.5: "50%", 0.95: "95%", 0.99: "99%"}, 0.95, label=r"$1 - \alpha$"),
    seed: int = pz.Seed(2),
) -> pz.Figure:
    means = np.random.default_rng(seed).normal(MEAN, DEVIATION / np.sqrt(n), SAMPLES)
    error, sample = margin(level, n), np.arange(1, SAMPLES + 1)
    holds = np.abs(means - MEAN) <= error
    plot = pz.Plot(
        pz.hrule(MEAN),
        pz.errorbars(sample[holds], means[holds], error, r"holds $\mu$", color="blue"),
        pz.errorbars(sample[~holds], means[~holds], error, "misses it", color="red", width=3),
        x=pz.Axis("sample", (0, SAMPLES + 1)),
        y=pz.Axis(r"$\bar{x} \pm z\sigma/\sqrt{n}$", (140, 200), unit="cm"),
    )
    return [plot, pz.Readout("covered", holds.mean(), r"hold $\mu$", fmt=".1%")]
