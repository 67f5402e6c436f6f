"""A point takes the class that most of its k nearest neighbours have."""

import numpy as np
from numpy.typing import NDArray

import pizarra as pz

CENTRES = np.array([(-1.2, -0.7), (1.2, -0.7), (0, 1.1)])


def sample(rng: np.random.Generator, n: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    classes = np.arange(n, dtype=np.int64) % len(CENTRES)
    return rng.normal(CENTRES[classes], 0.8), classes


def vote(
    at: NDArray[np.float64], points: NDArray[np.float64], classes: NDArray[np.int64], k: int
) -> NDArray[np.intp]:
    distances = (points**2).sum(axis=1) - 2 * at @ points.T  # ‖a − p‖², less the same ‖a‖²
    nearest = classes[np.argpartition(distances, k - 1)[..., :k]]
    votes = [(nearest == c).sum(axis=-1) for c in range(len(CENTRES))]
    return np.asarray(np.argmax(votes, axis=0))


@pz.widget
def neighbours(
    k: int = pz.Slider(1, 45, 1, step=2, label="neighbours $k$"), seed: int = pz.Seed()
) -> pz.Figure:
    rng = np.random.default_rng(seed)
    (points, classes), (fresh, truth) = sample(rng, 60), sample(rng, 600)
    plot = pz.Plot(
        pz.regions(lambda x, y: vote(np.stack([x, y], axis=-1), points, classes, k)),
        pz.dots(points[:, 0], points[:, 1], "class", color=classes, size=4.5),
        x=pz.Axis("$x_1$", (-4, 4)),
        y=pz.Axis("$x_2$", (-3.5, 3.5)),
    )
    right = vote(fresh, points, classes, k) == truth
    return [plot, pz.Readout("accuracy", right.mean(), "right on new points", fmt=".1%")]
