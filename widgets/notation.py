"""One neuron's sum, index by index: aᵢ⁽ᵏ⁾ = σ(uᵢ⁽ᵏ⁾ + Σⱼ aⱼ⁽ᵏ⁻¹⁾ wⱼᵢ⁽ᵏ⁻¹⁾).

Layers and neurons count from 1, as on the slides, so each index loses 1 on its way into an array.
"""

from itertools import product

import numpy as np

import pizarra as pz

from .models import Array
from .models.activations import sigmoid
from .models.mulberry import uniforms

N = {1: 3, 2: 4, 3: 3, 4: 2}  # how many neurons each layer has
W = {k: np.round(2 * uniforms(k, N[k], N[k + 1]) - 1, 1) for k in (1, 2, 3)}  # leaving layer k
U = {k: np.round(uniforms(10 + k, 1, N[k])[0] - 0.5, 1) for k in (2, 3, 4)}
X = np.array([0.5, -1.0, 2.0])


def forward(x: Array) -> tuple[dict[int, Array], dict[int, Array]]:
    a, z = {1: x}, {}
    for k in (2, 3, 4):
        z[k] = U[k] + a[k - 1] @ W[k - 1]  # zᵢ⁽ᵏ⁾ = uᵢ⁽ᵏ⁾ + Σⱼ aⱼ⁽ᵏ⁻¹⁾ wⱼᵢ⁽ᵏ⁻¹⁾, for every i
        a[k] = sigmoid(z[k])  # aᵢ⁽ᵏ⁾ = σ(zᵢ⁽ᵏ⁾)
    return a, z


@pz.widget
def notation(
    layer: int = pz.Slider(2, 4, 3, label="Layer k"),
    neuron: int = pz.Slider(1, 4, 2, label="Neuron i"),
    source: int = pz.Slider(0, 4, 0, label="Weight from neuron j", stops={"all": 0}),
) -> pz.Figure:
    a, z = forward(X)
    k, i, j = layer, min(neuron, N[layer]), min(source, N[layer - 1])
    w = W[k - 1][:, i - 1]

    terms = [
        (
            pz.Cell(pz.Text("{a} · {w}", a=a_(m, k - 1), w=w_(m, i, k - 1)), sets={"source": m}),
            pz.Text("{a:.3f} × {w:.1f}", a=a[k - 1][m - 1], w=w[m - 1]),
            a[k - 1][m - 1] * w[m - 1],
        )
        for m in range(1, N[k - 1] + 1)
    ]
    total = pz.Readout("z", z[k][i - 1], fmt=".3f")
    activation = pz.Readout("a", a[k][i - 1], fmt=".3f")
    working = pz.Table(
        [
            [pz.Text("u_{{i}}^{({k})}", i=i, k=k), "bias", U[k][i - 1]],
            *terms,
            [pz.Text("z_{{i}}^{({k})}", i=i, k=k), "their sum", total],
            [a_(i, k), "σ(z)", activation],
        ],
        fmt=".3f",
        lit=[j or N[k - 1] + 2],
    )
    formula = pz.Text(
        "{a} = σ(u_{{i}}^{({k})} + Σ_j a_j^{({before})} w_{j{i}}^{({before})})",
        a=a_(i, k),
        i=i,
        k=k,
        before=k - 1,
    )
    sentences = [formula, reading(k, i, j)]
    if (i, j) != (neuron, source):
        short = k if i != neuron else k - 1
        sentences.append(pz.Text("Layer {k} has only {n} neurons.", k=short, n=N[short]))
    parameters = sum(p.size for p in [*W.values(), *U.values()])
    return [
        drawing(k, i, j),
        pz.Stack(pz.Words(*sentences, lit=[0]), working),
        pz.Readout("terms", N[k - 1], "Terms in the sum, n_{k−1}"),
        pz.Readout("weight", w[j - 1] if j else None, "Chosen weight", fmt=".1f"),
        pz.Readout("parameters", parameters, "Parameters in all"),
    ]


def a_(i: int, k: int) -> pz.Text:
    return pz.Text("a_{{i}}^{({k})}", i=i, k=k)


def w_(j: int, i: int, k: int) -> pz.Text:
    return pz.Text("w_{{j}{i}}^{({k})}", j=j, i=i, k=k)


def reading(k: int, i: int, j: int) -> pz.Text:
    if not j:
        return pz.Text("{a} is the output of neuron {i} of layer {k}.", a=a_(i, k), i=i, k=k)
    words = "{w} leaves neuron {j} of layer {before} and reaches neuron {i} of layer {k}."
    return pz.Text(words, w=w_(j, i, k - 1), j=j, before=k - 1, i=i, k=k)


def drawing(k: int, i: int, j: int) -> pz.Diagram:
    def node(layer: int, neuron: int) -> pz.Node:
        # An input has no sum of its own, so a click on it picks its weight into layer 2.
        sets = {"layer": layer, "neuron": neuron, "source": 0}
        return pz.Node(
            a_(neuron, layer),
            emphasis="lit" if (layer, neuron) in [(k, i), (k - 1, j)] else "plain",
            sets=sets if layer > 1 else {"layer": 2, "source": neuron},
        )

    def edge(layer: int, source: int, neuron: int) -> pz.Edge:
        in_the_sum = (layer, neuron) == (k, i)
        lit = in_the_sum and j in (0, source)
        return pz.Edge(
            (layer - 2, source - 1),
            (layer - 1, neuron - 1),
            label=w_(source, neuron, layer - 1) if lit and j else "",
            emphasis="lit" if lit else "plain" if in_the_sum else "dim",
            sets={"layer": layer, "neuron": neuron, "source": source},
        )

    numbers = {layer: range(1, n + 1) for layer, n in N.items()}
    return pz.Diagram(
        [[node(layer, neuron) for neuron in numbers[layer]] for layer in N],
        [edge(to, *ends) for to in (2, 3, 4) for ends in product(numbers[to - 1], numbers[to])],
        [pz.Text("layer {k}", k=layer) for layer in N],
    )
