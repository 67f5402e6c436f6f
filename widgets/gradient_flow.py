"""Send a gradient back through a deep random network, and measure how much of it arrives."""

from functools import cache, lru_cache

import numpy as np

import pizarra as pz

from .models import Array, read_only
from .models.activations import ACTIVATIONS
from .models.mulberry import normals, seeds

WIDTH, DEEPEST, NETWORKS = 20, 30, 10


def gradient_norms(activation: str, W: Array, x: Array, g: Array) -> Array:
    """‖δ‖ in each layer, first to last, as a mean over the networks n."""
    f, f_prime = ACTIVATIONS[activation]
    a, z = x, []
    for W_l in W:
        z.append(np.einsum("nij,nj->ni", W_l, a))  # zₗ = Wₗ aₗ₋₁
        a = f(z[-1])  # aₗ = f(zₗ)
    delta = [g]
    for k in reversed(range(len(W) - 1)):
        # δₗ = (Wₗ₊₁ᵀ δₗ₊₁) ⊙ f′(zₗ)
        delta.insert(0, np.einsum("nij,ni->nj", W[k + 1], delta[0]) * f_prime(z[k]))
    return np.asarray(np.linalg.norm(delta, axis=2).mean(axis=1))


@lru_cache(maxsize=2)
def draws(networks: int, seed: int) -> tuple[Array, ...]:
    """For each network: weights from N(0, 1/20), an input, and a gradient of length 1."""
    for_weights, for_inputs, for_gradients = seeds(seed, 3)
    W = normals(for_weights, DEEPEST * networks, WIDTH**2) / np.sqrt(WIDTH)
    x, g = normals(for_inputs, networks, WIDTH), normals(for_gradients, networks, WIDTH)
    g /= np.linalg.norm(g, axis=1, keepdims=True)
    return read_only(W.reshape(DEEPEST, networks, WIDTH, WIDTH), x, g)


@pz.widget
def gradient_flow(
    depth: int = pz.Slider(2, DEEPEST, 10, label="Layers"),
    gain: float = pz.Slider(0.5, 3.0, 1.0, step=0.01, stops={"√2": 2**0.5}, label="Weight gain"),
    seed: int = pz.Seed(9, label="New networks"),
) -> pz.Figure:
    W, x, g = draws(NETWORKS, seed)
    norms = {name: gradient_norms(name, gain * W[:depth], x, g) for name in LOOKS}
    ratios = {name: norm[0] / norm[-1] for name, norm in norms.items()}
    drift = max(ratios["relu"], 1 / ratios["relu"])  # exploding is no better than vanishing

    layers = np.arange(1, depth + 1)
    experiment = pz.Plot(
        pz.hrule(1, dash="dotted"),
        # Drawn from the output, as the gradient travels, so that each label sits where it arrives.
        *(
            pz.line(
                layers[::-1], norms[name][::-1], label, color=color, dash=dash, dots=name == "relu"
            )
            for name, (label, color, dash) in LOOKS.items()
        ),
        x=pz.Axis("layer (the gradient travels leftwards)", (1, depth), ticks=layer_ticks(depth)),
        y=pz.Axis("size of the gradient ‖δ‖", (1e-8, 1e4), log=True),
    )
    return [
        experiment,
        pz.Stack(*map(function_and_slope, LOOKS)),
        *(
            pz.Readout(f"ratio_{name}", ratios[name], ratio_label(label))
            for name, (label, _, _) in LOOKS.items()
        ),
        pz.Readout("drift_relu", drift, "ReLU's drift"),
    ]


LOOKS: dict[str, tuple[str, pz.Color, pz.Dash]] = {
    "sigmoid": ("sigmoid", "ink", "solid"),
    "tanh": ("tanh", "blue", "dashdot"),
    "relu": ("ReLU", "gold", "solid"),
}
HEIGHTS = {"sigmoid": (-0.1, 1.1), "tanh": (-1.2, 1.2), "relu": (-0.2, 2.2)}


def ratio_label(label: str) -> pz.Text:
    return pz.Text("First/last: {activation}", activation=pz.Text(label))


def layer_ticks(depth: int) -> list[int]:
    return list(range(1, depth + 1)) if depth <= 12 else [1, *range(5, depth + 1, 5)]


@cache
def function_and_slope(name: str) -> pz.Plot:
    (f, f_prime), (label, color, _) = ACTIVATIONS[name], LOOKS[name]
    return pz.Plot(
        pz.curve(f, "f", color=color),
        pz.curve(f_prime, "f′", color=color, dash="dashed", width=1.8),
        x=pz.Axis("", (-4, 4), ticks={-4: "−4", 0: "z = 0", 4: "4"}),
        y=pz.Axis(label, HEIGHTS[name], ticks=[-1, 0, 1, 2]),
    )
