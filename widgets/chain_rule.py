"""The seven stages of training, on a network with seven parameters."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.activations import sigmoid
from .models.tiny_network import EXAMPLES, START, backward, forward, learn, mean_loss, unpack


def one_example(theta: Array, x: float, y: float, eta: float) -> tuple[float, float, Array]:
    """Stages 2 to 5: the output, its loss, and the next θ."""
    w1, u2, w2, u3 = unpack(theta)
    a2 = sigmoid(u2 + x * w1)  # forward
    a3 = float(sigmoid(u3 + a2 @ w2))
    loss = (a3 - y) ** 2 / 2  # the error
    d3 = (a3 - y) * a3 * (1 - a3)  # backward: δ = ∂L/∂z, and σ′ = a(1 − a)
    d2 = d3 * w2 * a2 * (1 - a2)
    gradient = np.concatenate([d2 * x, d2, d3 * a2, [d3]])  # for w1, u2, w2 and u3
    return a3, loss, theta - eta * gradient  # θ ← θ − η ∂L/∂θ


@pz.widget
def chain_rule(
    stage: int = pz.Slider(1, 7, 4, label="Stage", play=21),
    x: float = pz.Slider(-3.0, 3.0, 0.8, label="First example x"),
    eta: float = pz.Slider(0.1, 5.0, 1.0, label="Learning rate η"),
) -> pz.Figure:
    y = EXAMPLES[0][1]
    examples = [(x, y), *EXAMPLES[1:]]

    output, loss, updated = one_example(START, x, y, eta)
    loss_after = forward(updated, x, y).loss
    after_epoch = learn(updated, examples[1:], eta)

    remarks = [
        pz.Text("No two are alike, so that each hidden neuron can learn something of its own."),
        pz.Text("The input is {x:g}, and the right answer is {y:g}.", x=x, y=y),
        pz.Text("From left to right: add up, and apply σ. The network answers {a:.3f}.", a=output),
        pz.Text("L = ½ ({a:.4f} − {y:.0f})^2 = {loss:.4f}", a=output, y=y, loss=loss),
        pz.Text("From right to left: each δ, then each gradient. Only then do all seven move."),
        pz.Text("The new weights meet another example, and stages 2 to 5 are repeated."),
        pz.Text(
            "After all six examples their mean loss has gone from {before:.4f} to {after:.4f}.",
            before=mean_loss(START, examples) if stage == EPOCH else None,
            after=mean_loss(after_epoch, examples) if stage == EPOCH else None,
        ),
    ]
    theta, example = {NEXT: (updated, examples[1]), EPOCH: (after_epoch, examples[0])}.get(
        stage, (START, examples[0])
    )
    return [
        pz.Stack(
            drawing(stage, theta, updated, *example),
            pz.Words(*NESTED, lit=LINES_LIT.get(stage, [])),
        ),
        pz.Stack(
            pz.Words(*STAGES, title="The algorithm", lit=[stage - 1]),
            pz.Words(remarks[stage - 1], title="At this stage"),
        ),
        # The first three follow the drawing; the others are about the first example.
        pz.Readout("input", example[0], fmt="g", shown=False),
        pz.Readout("target", example[1], fmt="g", shown=False),
        pz.Readout("answer", forward(theta, *example).a3, "Output a^{(3)}", fmt=".3f"),
        pz.Readout("output", output, fmt=".4f", shown=False),
        pz.Readout("loss", loss, "First loss L", fmt=".4f"),
        pz.Readout("loss_after", loss_after, "L after one update", fmt=".4f"),
    ]


WEIGHTS, EXAMPLE, FORWARD, ERROR, BACKWARD, NEXT, EPOCH = range(1, 8)
STAGES = [
    "1. Small, distinct weights",
    "2. An example goes in",
    "3. Forward pass",
    "4. Measure the error",
    "5. Backward pass and update",
    "6. The next example",
    "7. All of them: an epoch",
]
# Each line wraps the one before it.
NESTED = [
    "a^{(1)} = x",
    "a_i^{(2)} = σ(u_i + w_{1i} x)",
    "a^{(3)} = σ(u + Σ_i w_{i1} σ(u_i + w_{1i} x))",
    "L = ½ (σ(u + Σ_i w_{i1} σ(u_i + w_{1i} x)) − y)^2",
]
LINES_LIT = {EXAMPLE: [0], FORWARD: [1, 2], ERROR: [3], BACKWARD: [1, 2, 3], NEXT: [0]}


def drawing(stage: int, theta: Array, updated: Array, x: float, y: float) -> pz.Diagram:
    """The network with what is known by this stage; a dash stands for the rest."""
    a2, a3, _ = forward(theta, x, y)
    delta2, delta3, _ = backward(theta, x, y)
    _, u2, _, u3 = unpack(theta)

    def neuron(name: str, u: float, a: float, delta: float, lit: bool) -> pz.Node:
        lines = [
            pz.Text("u = {u:.2f}", u=u),
            pz.Text("a = {a:.3f}", a=a if stage >= FORWARD else None),
            pz.Text("δ = {delta:.3f}", delta=delta if stage == BACKWARD else None),
        ]
        return pz.Node(name, lines, "lit" if lit else "plain")

    def edge(source: tuple[int, int], target: tuple[int, int], index: int) -> pz.Edge:
        words = "{w:.2f} → {new:.2f}" if stage == BACKWARD else "{w:.2f}"
        label = pz.Text(words, w=theta[index], new=updated[index])
        lit = stage in (WEIGHTS, BACKWARD, EPOCH)
        return pz.Edge(source, target, theta[index], label, "lit" if lit else "plain")

    x_known, y_known = (x, y) if stage >= EXAMPLE else (None, None)
    example = pz.Node(
        pz.Text("x = {x:g}", x=x_known),
        [pz.Text("y = {y:g}", y=y_known)],
        "lit" if stage in (EXAMPLE, NEXT) else "plain",
    )
    busy = stage in (FORWARD, BACKWARD)
    hidden = [neuron(name, u2[i], a2[i], delta2[i], busy) for i, name in enumerate(("h_1", "h_2"))]
    return pz.Diagram(
        [[example], hidden, [neuron("output", u3, a3, delta3, busy or stage == ERROR)]],
        [edge((0, 0), (1, i), i) for i in (0, 1)] + [edge((1, i), (2, 0), 4 + i) for i in (0, 1)],
        ["layer 1", "layer 2", "layer 3"],
        title=STAGES[stage - 1],
    )
