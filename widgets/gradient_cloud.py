"""Each mini-batch gives its own gradient ĝ. Any one is off, but on average they are g."""

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.mulberry import integers

N, BATCHES, SEED = 256, 366, 9


def batch_gradients(batch: int) -> tuple[Array, Array]:
    """At θ = (0, 0): g, and a ĝ for each day of the year, from customers drawn with replacement."""
    customers = samples.telco(N, SEED)
    x, y = samples.standardize(customers.tenure), customers.spend
    each = np.column_stack([-2 * y * x, -2 * y])  # one gradient for each customer
    return each.mean(axis=0), each[integers(SEED, BATCHES, batch, below=N)].mean(axis=1)


@pz.widget
def gradient_cloud(
    number: int = pz.Slider(1, BATCHES, 1, label="Your batch's number"),
    batch: int = pz.Slider(1, 64, 4, step=2, log=True, label="Batch size B"),
    everyones_number: tuple[int, ...] = pz.Everyone("number"),
) -> pz.Figure:
    g, g_hats = batch_gradients(batch)
    own = g_hats[number - 1]
    # Alone, the cloud is of all the batches. In a hall, it is of those that the students chose.
    cloud = g_hats[np.array(everyones_number) - 1] if everyones_number else g_hats
    mean = cloud.mean(axis=0)

    plot = pz.Plot(
        pz.dots(*cloud.T, color="blue", size=5 if everyones_number else 3, alpha=0.45),
        pz.line([0, own[0]], [0, own[1]], color="gold", width=2.5),
        pz.line([0, g[0]], [0, g[1]], color="ink", width=2.5),
        pz.point(own[0], own[1], "your ĝ", color="gold", size=8),
        pz.point(g[0], g[1], "true g", shape="star"),
        x=pz.Axis("∂L/∂w", (-330, 270)),
        y=pz.Axis("∂L/∂b", (-240, 20)),
    )
    size = np.linalg.norm(g)
    return [
        plot,
        pz.Readout("error", np.linalg.norm(own - g) / size, "Your error", fmt=".0%"),
        pz.Readout("count", len(cloud), "Batches in the cloud"),
        pz.Readout("mean_error", np.linalg.norm(mean - g) / size, "Error of their mean", fmt=".1%"),
    ]
