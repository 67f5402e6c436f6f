"""A forward pass through the 2→2→1 network, in the order of a calculation by hand."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.activations import relu, sigmoid
from .models.net_221 import START, WIRES

w1, w2, w3, w4, w5, w6, b1, b2, b3 = START


def forward(x1: Array | float, x2: float) -> tuple[Array, ...]:
    z1 = w1 * x1 + w2 * x2 + b1
    z2 = w3 * x1 + w4 * x2 + b2
    a1, a2 = relu(z1), relu(z2)  # max(0, z)
    z_out = w5 * a1 + w6 * a2 + b3
    y_hat = sigmoid(z_out)
    return z1, z2, a1, a2, z_out, y_hat


@pz.widget
def net_forward(
    x1: float = pz.Slider(-3.0, 3.0, 1.0, step=0.1, label="Input x_1"),
    x2: float = pz.Slider(-3.0, 3.0, 2.0, step=0.1, label="Input x_2"),
) -> pz.Figure:
    z1, z2, a1, a2, z_out, y_hat = map(float, forward(x1, x2))
    loss = -np.log(y_hat)  # cross-entropy, for y = 1
    # The x₁ at which each hidden unit's z crosses zero: the corners of the curve.
    corner1, corner2 = -(w2 * x2 + b1) / w1, -(w4 * x2 + b2) / w3

    off = [(1, unit) for unit, a in enumerate([a1, a2]) if round(a, 12) == 0]
    output = [pz.Text("z = {z:.3f}", z=z_out), pz.Text("ŷ = {y:.3f}", y=y_hat)]
    graph = pz.Diagram(
        [
            [pz.Node(name, [pz.Text("{x:g}", x=x)]) for name, x in (("x_1", x1), ("x_2", x2))],
            [hidden("h_1", z1, a1, (1, 0) in off), hidden("h_2", z2, a2, (1, 1) in off)],
            [pz.Node("output", output, "lit")],
        ],
        [
            pz.Edge(source, target, w, pz.Text("{w:.1f}", w=w), "dim" if source in off else "plain")
            for (source, target), w in zip(WIRES, START[:6], strict=True)
        ],
    )
    response = pz.Plot(
        pz.vrule(corner1, "h_1 switches", dash="dotted"),
        pz.vrule(corner2, "h_2 switches", dash="dotted"),
        pz.curve(lambda x: forward(x, x2)[-1], color="ink"),
        pz.point(x1, y_hat, color="gold", size=7),
        x=pz.Axis("x_1", (-3, 3)),
        y=pz.Axis("ŷ", (0.35, 0.8)),
        cropped=True,
    )
    by_hand = pz.Table(
        [
            ["z_1", written_sum(w1, x1, w2, x2, b1), pz.Readout("z1", z1, fmt=".2f")],
            ["z_2", written_sum(w3, x1, w4, x2, b2), pz.Readout("z2", z2, fmt=".2f")],
            ["a_1", pz.Text("max(0, {z:.2f})", z=z1), pz.Readout("a1", a1, fmt=".2f")],
            ["a_2", pz.Text("max(0, {z:.2f})", z=z2), pz.Readout("a2", a2, fmt=".2f")],
            ["z_{out}", written_sum(w5, a1, w6, a2, b3), pz.Readout("z_out", z_out, fmt=".3f")],
            ["ŷ", pz.Text("σ({z:.3f})", z=z_out), y_hat],
            ["L", pz.Text("−ln {y:.4f}", y=y_hat), loss],
        ],
        fmt=".3f",
        lit=[2 + unit for _, unit in off],
    )
    return [
        graph,
        pz.Stack(response, by_hand),
        pz.Readout("y_hat", y_hat, "Prediction ŷ", fmt=".3f"),
        pz.Readout("loss", loss, "Loss L", fmt=".3f"),
        pz.Readout("units_on", 2 - len(off), "Hidden units on"),
    ]


def hidden(name: str, z: float, a: float, off: bool) -> pz.Node:
    values = [pz.Text("z = {z:.2f}", z=z), pz.Text("a = {a:.2f}", a=a)]
    return pz.Node(name, values, "dim" if off else "plain")


def written_sum(w: float, x: float, v: float, y: float, bias: float) -> pz.Text:
    """w·x + v·y + bias as on paper, with each negative factor in brackets."""
    first, second = (pz.Text("({n:g})" if n < 0 else "{n:g}", n=round(n, 6)) for n in (x, y))
    v_term, b_term = (pz.Text("− {n:.1f}" if n < 0 else "+ {n:.1f}", n=abs(n)) for n in (v, bias))
    return pz.Text("{w:.1f} × {x} {v} × {y} {b}", w=w, x=first, v=v_term, y=second, b=b_term)
