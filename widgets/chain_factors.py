"""Each of the seven derivatives as a product: one factor for each link from the loss to it."""

from math import prod

import numpy as np

import pizarra as pz

from .models import Array
from .models.tiny_network import START, forward, unpack

EPSILON = 1e-5


def factors(x: float, y: float) -> dict[str, dict[str, float]]:
    """For each parameter θ, the factors whose product is ∂L/∂θ."""
    _, _, w2, _ = unpack(START)
    a2, a3, _ = forward(START, x, y)
    # From the loss backwards. Every chain begins as the output's does.
    to_output = {"(a^{(3)} − y)": a3 - y, "σ′(z^{(3)})": a3 * (1 - a3)}
    to_h1 = {**to_output, "w_{11}^{(2)}": w2[0], "σ′(z_1^{(2)})": a2[0] * (1 - a2[0])}
    to_h2 = {**to_output, "w_{21}^{(2)}": w2[1], "σ′(z_2^{(2)})": a2[1] * (1 - a2[1])}
    return {
        "u3": {**to_output, "1": 1},
        "w2_1": {**to_output, "a_1^{(2)}": a2[0]},
        "w2_2": {**to_output, "a_2^{(2)}": a2[1]},
        "u2_1": {**to_h1, "1": 1},
        "w1_1": {**to_h1, "x": x},
        "u2_2": {**to_h2, "1": 1},
        "w1_2": {**to_h2, "x": x},
    }


def nudged(direction: Array, x: float, y: float) -> float:
    """The same derivative with no calculus: (L(θ + ε) − L(θ − ε)) / 2ε."""
    up, down = (forward(START + sign * EPSILON * direction, x, y).loss for sign in (1, -1))
    return (up - down) / (2 * EPSILON)


NAMES = {
    "w1_1": "weight x → h₁",
    "w1_2": "weight x → h₂",
    "u2_1": "bias of h₁",
    "u2_2": "bias of h₂",
    "w2_1": "weight h₁ → output",
    "w2_2": "weight h₂ → output",
    "u3": "bias of the output",
}


@pz.widget
def chain_factors(
    parameter: str = pz.Choice(NAMES, label="Derivative for"),
    x: float = pz.Slider(-3.0, 3.0, 0.8, label="Input x"),
    y: float = pz.Slider(0.0, 1.0, 1.0, label="Right answer y"),
) -> pz.Figure:
    chains = factors(x, y)
    gradient = {name: prod(chain.values()) for name, chain in chains.items()}
    estimate = nudged(np.array([name == parameter for name in SYMBOLS]), x, y)

    def row(name: str) -> list[pz.Cell]:
        *links, source = chains[name].values()
        product = pz.Readout(f"g_{name}", gradient[name], fmt=".3f")
        cells: list[str | float | pz.Readout]
        cells = [SYMBOLS[name], *links, *[""] * (4 - len(links)), float(source), product]
        return [pz.Cell(cell, sets={"parameter": name}) for cell in cells]

    table = pz.Table(
        map(row, chains),
        ["θ", "a − y", "× σ′", "× w", "× σ′", "× source", "= ∂L/∂θ"],
        fmt=".3f",
        lit=[list(chains).index(parameter)],
    )
    formula = pz.Words(f"∂L/∂{SYMBOLS[parameter]} = {' · '.join(chains[parameter])}", lit=[0])
    return [
        pz.Stack(drawing(parameter), formula, table),
        pz.Readout("gradient", gradient[parameter], "By the chain rule", fmt=".6f"),
        pz.Readout("nudged", estimate, "By nudging", fmt=".6f"),
        pz.Readout("output", forward(START, x, y).a3, "Output a^{(3)}", fmt=".4f"),
    ]


# In the order of θ.
SYMBOLS = {
    "w1_1": "w_{11}^{(1)}",
    "w1_2": "w_{12}^{(1)}",
    "u2_1": "u_1^{(2)}",
    "u2_2": "u_2^{(2)}",
    "w2_1": "w_{11}^{(2)}",
    "w2_2": "w_{21}^{(2)}",
    "u3": "u^{(3)}",
}


def drawing(parameter: str) -> pz.Diagram:
    """The path from the loss back to the parameter, lit."""
    i = parameter[-1]
    path = {"u3": ["u3"], "w2": ["u3", f"w2_{i}"], "u2": ["u3", f"w2_{i}", f"u2_{i}"]}.get(
        parameter[:2], ["u3", f"w2_{i}", f"u2_{i}", parameter]
    )

    def node(label: str, bias: str) -> pz.Node:
        return pz.Node(label, (), "lit" if bias in path else "plain", {"parameter": bias})

    def edge(source: tuple[int, int], target: tuple[int, int], name: str) -> pz.Edge:
        if name in path:
            return pz.Edge(source, target, None, SYMBOLS[name], "lit", {"parameter": name})
        return pz.Edge(source, target, sets={"parameter": name})

    return pz.Diagram(
        [[pz.Node("x")], [node("h_1", "u2_1"), node("h_2", "u2_2")], [node("a^{(3)}", "u3")]],
        [
            edge((0, 0), (1, 0), "w1_1"),
            edge((0, 0), (1, 1), "w1_2"),
            edge((1, 0), (2, 0), "w2_1"),
            edge((1, 1), (2, 0), "w2_2"),
        ],
    )
