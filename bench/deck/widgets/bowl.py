"""The benchmark's small deck."""

import numpy as np

import pizarra as pz


@pz.widget
def bowl(centre: float = pz.Slider(-2.0, 2.0, 1.0)) -> pz.Figure:
    w = np.linspace(-4, 4, 100)
    return [pz.Plot(pz.line(w, (w - centre) ** 2)), pz.Readout("least", centre)]


@pz.exercise
def slope(w: float) -> float:
    """The derivative of w²."""
    return 2 * w  # blank


@slope.check
def is_twice(attempt: pz.Attempt) -> None:
    attempt.given(3).returns(6)


@pz.widget
def descent(eta: float = pz.Slider(0.0, 1.0, 0.1)) -> pz.Figure:
    path = [3.0]
    for _ in range(20):
        path.append(path[-1] - eta * slope(path[-1]))
    return [pz.Plot(pz.line(range(len(path)), path))]
