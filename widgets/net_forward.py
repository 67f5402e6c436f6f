"""A forward pass through the 2→2→1 network, in the order of a calculation by hand."""

from pizarra import (
    Axis,
    Diagram,
    Edge,
    Figure,
    Node,
    Plot,
    Readout,
    Slider,
    Stack,
    Table,
    Text,
    curve,
    point,
    vrule,
    widget,
)

from .models.net_221 import START, WIRES, forward


@widget
def net_forward(
    x1: float = Slider(-3.0, 3.0, 1.0, step=0.1, label="Input x_1"),
    x2: float = Slider(-3.0, 3.0, 2.0, step=0.1, label="Input x_2"),
) -> Figure:
    w1, w2, w3, w4, w5, w6, b1, b2, b3 = START
    z1, z2, a1, a2, z_out, y_hat, loss = map(float, forward(START, x1, x2))
    # The x₁ at which each hidden unit's z crosses zero: the corners of the curve.
    corner1, corner2 = -(w2 * x2 + b1) / w1, -(w4 * x2 + b2) / w3

    off = [(1, unit) for unit, a in enumerate([a1, a2]) if round(a, 12) == 0]
    graph = Diagram(
        [
            [Node("x_1", [Text("{x:.2f}", x=x1)]), Node("x_2", [Text("{x:.2f}", x=x2)])],
            [hidden("h_1", z1, a1, (1, 0) in off), hidden("h_2", z2, a2, (1, 1) in off)],
            [Node("output", [Text("z = {z:.2f}", z=z_out), Text("ŷ = {y:.3f}", y=y_hat)], "lit")],
        ],
        [
            Edge(source, target, w, Text("{w:.1f}", w=w), "dim" if source in off else "plain")
            for (source, target), w in zip(WIRES, START[:6], strict=True)
        ],
        weight=1.15,
        aspect=1.6,
    )
    response = Plot(
        vrule(corner1, "h_1 switches", dash="dotted"),
        vrule(corner2, "h_2 switches", dash="dotted"),
        curve(lambda x: forward(START, x, x2).y_hat, color="ink"),
        point(x1, y_hat, color="gold", size=7),
        x=Axis("x_1", (-3, 3)),
        y=Axis("ŷ", (0.35, 0.8)),
        cropped=True,
        aspect=2,
    )
    by_hand = Table(
        [
            ["z_1", written_sum(w1, x1, w2, x2, b1), Readout("z1", z1, fmt=".2f")],
            ["z_2", written_sum(w3, x1, w4, x2, b2), Readout("z2", z2, fmt=".2f")],
            ["a_1", Text("max(0, {z:.2f})", z=z1), Readout("a1", a1, fmt=".2f")],
            ["a_2", Text("max(0, {z:.2f})", z=z2), Readout("a2", a2, fmt=".2f")],
            ["z_{out}", written_sum(w5, a1, w6, a2, b3), Readout("z_out", z_out, fmt=".3f")],
            ["ŷ", Text("σ({z:.3f})", z=z_out), y_hat],
            ["L", Text("−ln {y:.3f}", y=y_hat), loss],
        ],
        fmt=".3f",
        lit=[2 + unit for _, unit in off],
        weight=0.82,
    )
    return [
        graph,
        Stack(response, by_hand),
        Readout("y_hat", y_hat, "Prediction ŷ", fmt=".3f"),
        Readout("loss", loss, "Loss L", fmt=".3f"),
        Readout("units_on", 2 - len(off), "Hidden units on"),
    ]


def hidden(name: str, z: float, a: float, off: bool) -> Node:
    values = [Text("z = {z:.2f}", z=z), Text("a = {a:.2f}", a=a)]
    return Node(name, values, "dim" if off else "plain")


def written_sum(w: float, x: float, v: float, y: float, bias: float) -> Text:
    """w·x + v·y + bias as on paper, with each negative factor in brackets."""
    first, second = (Text("({n:.2f})" if n < 0 else "{n:.2f}", n=n) for n in (x, y))
    v_term, b_term = (Text("− {n:.1f}" if n < 0 else "+ {n:.1f}", n=abs(n)) for n in (v, bias))
    return Text("{w:.1f} × {x} {v} × {y} {b}", w=w, x=first, v=v_term, y=second, b=b_term)
