"""Figures as lecturers write them, with no thought for speed. Each has one slider, `k`."""

import matplotlib.pyplot as plt
import numpy as np

import pizarra as pz

K = pz.Slider(1.0, 5.0, 2.0)


@pz.widget
def damped(k=K):
    t = np.linspace(0, 10, 500)
    plt.plot(t, np.exp(-t / k) * np.cos(3 * t), label="displacement")
    plt.plot(t, np.exp(-t / k), "--", label="envelope")
    plt.xlabel("time (s)")
    plt.title(f"Decay time {k:.2f} s")
    plt.grid(True)
    plt.legend()


@pz.widget
def sample(k=K):
    x = np.random.default_rng(0).gamma(k, size=3000)
    plt.hist(x, bins=40, density=True, alpha=0.6)
    plt.axvline(x.mean(), color="k")
    plt.ylabel("density")


@pz.widget
def shares(k=K):
    plt.bar(["coal", "gas", "wind", "sun", "water"], np.arange(1, 6) ** (k / 3), yerr=0.2)
    plt.ylabel("TWh")


@pz.widget
def cloud(k=K):
    x, y = np.random.default_rng(1).normal(size=(2, 1000))
    plt.scatter(x, k * x + y, c=y, s=12)
    plt.colorbar(label="residual")


@pz.widget
def ripples(k=K):
    x, y = np.mgrid[-3:3:150j, -3:3:150j]
    plt.imshow(np.sin(k * np.hypot(x, y)), extent=(-3, 3, -3, 3), cmap="RdBu")
    plt.colorbar()


@pz.widget
def bowl(k=K):
    x, y = np.mgrid[-2:2:60j, -2:2:60j]
    plt.contourf(x, y, x**2 + k * y**2 + x * y, levels=12)
    plt.plot([1.5, 0.4, 0.1], [1.5, -0.3, 0], "wo-")


@pz.widget
def bode(k=K):
    w = np.logspace(-1, 2, 300)
    h = 1 / (1 - w**2 + 1j * w / k)
    _, (gain, phase) = plt.subplots(2, sharex=True)
    gain.loglog(w, abs(h))
    phase.semilogx(w, np.angle(h, deg=True))
    phase.set_xlabel(r"$\omega$")


@pz.widget
def harmonics(k=K):
    t = np.linspace(0, 1, 200)
    figure, grid = plt.subplots(2, 3, figsize=(10, 5))
    for n, axes in enumerate(grid.flat, 1):
        axes.plot(t, np.sin(k * n * t))
        axes.set_title(f"n = {n}")
    figure.tight_layout()


@pz.widget
def saddle(k=K):
    x, y = np.mgrid[-1:1:25j, -1:1:25j]
    plt.figure().add_subplot(projection="3d").plot_surface(x, y, x**2 - k * y**2, cmap="viridis")
