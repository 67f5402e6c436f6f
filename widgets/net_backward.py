"""Backpropagation on the 2→2→1 network, one step at a time: θ ← θ − ηg."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.activations import relu_prime
from .models.net_221 import NAMES, START, WIRES, Y, central_differences, forward

X = x1, x2 = 1.0, 2.0


def backward(theta: Array) -> tuple[Array, Array]:
    """For w₁…w₆ and b₁…b₃: the error δ at the destination, and the activation at the source."""
    w5, w6 = theta[4:6]
    z1, z2, a1, a2, _, y_hat, _ = forward(theta, x1, x2)
    d_out = y_hat - Y  # δ_out = ŷ − y
    d1 = d_out * w5 * relu_prime(z1)  # δ₁ = δ_out w₅ f′(z₁)
    d2 = d_out * w6 * relu_prime(z2)  # δ₂ = δ_out w₆ f′(z₂)
    delta = np.array([d1, d1, d2, d2, d_out, d_out, d1, d2, d_out])
    return delta, np.array([x1, x2, x1, x2, a1, a2, 1, 1, 1])  # a bias is the weight of a 1


def downhill(theta: Array, eta: float) -> Array:
    delta, source = backward(theta)
    g = delta * source
    moved: Array = theta - eta * g  # θ ← θ − ηg
    return moved


@pz.widget
def net_backward(
    eta: float = pz.Slider(0.01, 2.0, 0.1, step=0.01, label="Learning rate η"),
    step: tuple[float, ...] = pz.Button("Take a step", records="eta", repeat=10),
) -> pz.Figure:
    path = [START]
    for eta_then in step:
        path.append(downhill(path[-1], eta_then))
    theta, losses = path[-1], forward(np.transpose(path), *X).loss

    delta, source = backward(theta)
    g = delta * source
    theta_next = theta - eta * g
    loss_next = float(forward(theta_next, *X).loss)
    check = np.abs(g - central_differences(theta, *X)).max()

    t, symbols = len(step), [f"{name[0]}_{name[1]}" for name in NAMES]
    history = pz.Plot(
        pz.segments(t, losses[-1], t + 1, loss_next, dash="dashed", width=1.5),
        pz.line(np.arange(t + 1), losses, color="gold", dots=True),
        pz.point(t, losses[-1], color="gold"),
        pz.point(t + 1, loss_next, "next", hollow=True, size=5),
        x=pz.Axis("step", (0, max(12, t + 2))),
        y=pz.Axis("loss L", (0, 0.65)),
    )
    gradients = pz.Plot(
        pz.bars(range(9), g),
        pz.hrule(0, color="ink", dash="solid"),
        x=pz.Axis("", (-0.6, 8.6), ticks=dict(enumerate(symbols))),
        y=pz.Axis("gradient g", (-0.7, 0.4), ticks=[-0.6, -0.3, 0, 0.3]),
    )
    hidden = [
        pz.Node(name, emphasis="plain" if a > 0 else "dim")
        for name, a in zip(("h_1", "h_2"), source[4:6], strict=True)
    ]
    wiring = pz.Diagram(
        [[pz.Node("x_1"), pz.Node("x_2")], hidden, [pz.Node("ŷ")]],
        [pz.Edge(*wire, theta[i], symbols[i]) for i, wire in enumerate(WIRES)],
    )
    table = pz.Table(
        [
            [
                symbols[i],
                pz.Text("{delta:+.4f} × {source:.3f}", delta=delta[i], source=source[i]),
                pz.Readout(f"g_{name}", g[i], fmt=".3f"),
                theta[i],
                theta_next[i],
            ]
            for i, name in enumerate(NAMES)
        ],
        ["θ", "δ × source", "= g", "now", "θ − ηg"],
        fmt=".3f",
    )
    delta_1, delta_2, delta_out = delta[-3:]
    return [
        pz.Stack(history, gradients),
        pz.Stack(wiring, table),
        pz.Readout("loss", losses[-1], "Loss L", fmt=".4f"),
        pz.Readout("delta_out", delta_out, "δ_{out} = ŷ − y", fmt=".3f"),
        pz.Readout("delta_1", delta_1, "δ_1", fmt=".3f"),
        pz.Readout("delta_2", delta_2, "δ_2", fmt=".3f"),
        pz.Readout("check", check, "Numerical check", fmt=".0e"),
    ]
