"""One forward pass through one neuron: z = w·x + b, then ŷ = σ(z)."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.activations import sigmoid

W = np.array([-0.04, 0.02, 0.55])  # for tenure, bill and calls
B = -0.5


def forward(x: Array) -> tuple[float, float]:
    z = round((W * x).sum() + B, 12)  # z = w·x + b, rounded so that 0 is exactly 0
    y_hat = float(sigmoid(z))  # ŷ = σ(z)
    return z, y_hat


@pz.widget
def neuron_forward(
    tenure: int = pz.Slider(0, 72, 24, unit="months", label="Tenure"),
    monthly: int = pz.Slider(20, 120, 80, unit="€", label="Monthly bill"),
    calls: int = pz.Slider(0, 10, 5, label="Support calls"),
) -> pz.Figure:
    x = np.array([tenure, monthly, calls])
    z, y_hat = forward(x)

    # A waterfall: each bar starts where the one above it ends.
    terms = np.append(W * x, B)
    rows, ends = np.array([4, 3, 2, 1]), terms.cumsum()
    names = {
        4: pz.Text("{w:.2f} × tenure", w=W[0]),
        3: pz.Text("{w:.2f} × bill", w=W[1]),
        2: pz.Text("{w:.2f} × calls", w=W[2]),
        1: pz.Text("bias b"),
        0: pz.Text("sum z"),
    }
    adding = pz.Plot(
        pz.vrule(0, dash="solid"),
        pz.segments(ends, rows, ends, rows - 1, color="ink", dash="dotted"),
        pz.bars(rows, terms, base=ends - terms, horizontal=True, width=0.6, fmt="+.2f"),
        pz.bars(0, z, color="ink", horizontal=True, width=0.6, fmt=".2f"),
        x=pz.Axis("contribution to z", (-6.5, 10.5)),
        y=pz.Axis("", (-0.6, 4.6), ticks=names),
        title="First, weigh and add",
    )
    squashing = pz.Plot(
        pz.hrule(0.5, "threshold"),
        pz.curve(sigmoid, color="ink"),
        pz.segments([z, z], [0, y_hat], [z, -8], [y_hat, y_hat], color="sepia", dash="dotted"),
        pz.point(z, y_hat, "leaves" if y_hat >= 0.5 else "stays", color="gold", size=8),
        x=pz.Axis("z", (-8, 8)),
        y=pz.Axis("probability of churn ŷ", (0, 1.04)),
        title="Then, squash",
    )
    return [
        adding,
        squashing,
        pz.Readout("z", z, "z = w·x + b", fmt=".2f"),
        pz.Readout("y_hat", y_hat, "ŷ = σ(z)", fmt=".3f"),
        pz.Readout("odds", np.exp(z), "Odds e^z"),
    ]
