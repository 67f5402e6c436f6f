"""Bayes' rule for a coin whose chance of heads, θ, is unknown."""

import numpy as np

import pizarra as pz

THETA = (np.arange(400) + 0.5) / 400


@pz.widget
def bayes(
    tosses: str = pz.Field("HHTHHHTH", label="tosses, as H and T"),
    strength: int = pz.Choice([1, 5, 20], 5, label=r"prior $\mathrm{Beta}(a, a)$"),
    between: tuple[float, float] = pz.Range(0.0, 1.0, (0.5, 0.8), label=r"$\theta$ between"),
) -> pz.Figure:
    heads, tails = tosses.upper().count("H"), tosses.upper().count("T")
    prior = (THETA * (1 - THETA)) ** (strength - 1)
    likelihood = THETA**heads * (1 - THETA) ** tails
    prior /= prior.mean()
    posterior = prior * likelihood / (prior * likelihood).mean()

    inside = (between[0] < THETA) & (between[1] > THETA)
    beliefs = pz.Plot(
        pz.band(THETA[inside], 0, posterior[inside], color="blue", alpha=0.25),
        pz.line(THETA, prior, r"prior $p(\theta)$", color="grey", dash="dashed"),
        pz.line(THETA, posterior, r"posterior $p(\theta \mid D)$", color="blue"),
        x=pz.Axis(r"chance of heads, $\theta$", (0, 1)),
        y="density",
        weight=2,
    )
    formula = pz.Text(r"$\theta^{{h}} (1 - \theta)^{{t}}$", h=heads, t=tails)
    evidence = pz.Plot(
        pz.line(THETA, likelihood / likelihood.max(), formula, color="gold"), y="$L / L_{max}$"
    )
    chance = pz.Readout("chance", posterior[inside].sum() / THETA.size, "shaded", fmt=".1%")
    return [pz.SharedX(evidence, beliefs), chance]
