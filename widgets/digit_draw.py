"""Using a trained network: one forward pass turns a drawing into ten probabilities."""

import numpy as np

import pizarra as pz

from .models import Array
from .models.drawing import as_drawn, as_mnist
from .models.mnist_models import augmented_model, plain_model
from .models.network import Network, log_softmax


def read(picture: Array, model: Network) -> Array:
    a = picture.reshape(1, 784).astype(np.float32)
    for W, b in zip(model.W[:-1], model.b[:-1], strict=True):
        a = np.maximum(a @ W + b, 0)  # a = ReLU(aW + b)
    z = a @ model.W[-1] + model.b[-1]
    p: Array = np.exp(log_softmax(z))[0]  # pᵢ = exp(zᵢ) / Σⱼ exp(zⱼ)
    return p


# fmt: off
THREE = [[
    (0.32, 0.24), (0.39, 0.19), (0.48, 0.17), (0.57, 0.18), (0.63, 0.22), (0.65, 0.29),
    (0.62, 0.37), (0.55, 0.43), (0.45, 0.48), (0.56, 0.49), (0.64, 0.53), (0.68, 0.60),
    (0.68, 0.68), (0.64, 0.76), (0.56, 0.81), (0.46, 0.83), (0.37, 0.81), (0.30, 0.76),
]]
# fmt: on


@pz.widget
def digit_draw(
    drawing: pz.Strokes = pz.Pad(THREE, label="Draw a digit"),
    prepare: bool = pz.Toggle(True, label="Centre and scale"),
) -> pz.Figure:
    picture = as_mnist(drawing) if prepare else as_drawn(drawing)

    plots, readouts = [], []
    for name, title, model in (
        ("plain", "Plain model", plain_model()),
        ("augmented", "Augmented model", augmented_model()),
    ):
        p = read(picture, model) if drawing else np.zeros(10)
        answer, confidence = (p.argmax(), p.max()) if drawing else (None, None)
        plots.append(probabilities(p, pz.Text(title)))
        readouts += [
            pz.Readout(f"digit_{name}", answer, title),
            pz.Readout(f"p_{name}", confidence, fmt=".0%", shown=False),
        ]
    seen = pz.Gallery([picture], title="What they see", limits=(0, 1))
    return [pz.Stack(*plots), seen, *readouts]


def probabilities(p: Array, model: pz.Text) -> pz.Plot:
    digits, answer = np.arange(10), p.argmax()
    verdict = pz.Text("{model}: “{digit}”, {p:.0%}", model=model, digit=answer, p=p[answer])
    return pz.Plot(
        pz.bars(digits, p, color=["gold" if digit == answer else "grey" for digit in digits]),
        x=pz.Axis("digit", (-0.6, 9.6), ticks=list(range(10))),
        y=pz.Axis("p", (0, 1), ticks=[0, 0.5, 1], fmt=".0%"),
        title=verdict if p.any() else pz.Text("{model}: nothing drawn", model=model),
    )
