"""Written as in a notebook: only the decorator and the arguments are Pizarra's."""

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

import pizarra as pz


@pz.widget
def likelihood(mu=pz.Slider(-1.0, 4.0, 0.5, label="μ"), n=pz.Slider(2, 40, 12)):
    sample = np.random.default_rng(1).normal(1.5, 1, n)
    x = np.linspace(-3, 6, 200)
    means = np.linspace(-1, 4, 200)
    log_likelihood = stats.norm.logpdf(sample[:, None], means).sum(axis=0)
    here = stats.norm.logpdf(sample, mu).sum()

    _, (left, right) = plt.subplots(1, 2, figsize=(12, 4))
    left.plot(x, stats.norm.pdf(x, mu))
    left.vlines(sample, 0, stats.norm.pdf(sample, mu), color="gray")
    left.plot(sample, np.zeros(n), "ko")
    left.set(xlabel="$x$", ylabel=r"$p(x \mid \mu)$", title="The density at each observation")
    right.plot(means, log_likelihood)
    right.plot(mu, here, "ro")
    right.axvline(sample.mean(), color="k", linestyle="--", label=r"$\bar{x}$")
    right.set(xlabel=r"$\mu$", ylabel=r"$\log L(\mu)$", title="The log-likelihood")
    right.legend()
    plt.tight_layout()
    plt.show()
    print(f"log L = {here:.2f}")


@pz.widget
def coin(heads=pz.Slider(0, 40, 7), tails=pz.Slider(0, 40, 3), prior=pz.Slider(1, 30, 5)):
    theta = np.linspace(0, 1, 300)
    posterior = stats.beta(prior + heads, prior + tails)
    low, high = posterior.interval(0.95)

    plt.figure(figsize=(8, 5))
    plt.plot(theta, stats.beta.pdf(theta, prior, prior), "k--", label="Prior")
    plt.plot(theta, stats.beta.pdf(theta, heads + 1, tails + 1), "r", label="Likelihood, scaled")
    plt.plot(theta, posterior.pdf(theta), label="Posterior")
    inside = (theta > low) & (theta < high)
    plt.fill_between(theta, posterior.pdf(theta), where=inside, alpha=0.2)
    plt.xlabel(r"$\theta$, the chance of heads")
    plt.ylabel("Density")
    plt.title(rf"With probability 0.95, ${low:.2f} < \theta < {high:.2f}$")
    plt.legend()
