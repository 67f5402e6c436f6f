"""A grid search and gradient descent look for the same weights. We count what each one spends."""

from collections.abc import Callable
from functools import cache

import numpy as np

import pizarra as pz

from .models import Array
from .models.mulberry import normals
from .models.optimisers import SGD, descend

REACH = 2.0  # the grid tries each weight from −2 to 2
STEP_COST = 3  # in evaluations of the loss: one pass forward, and about two for the gradient
ETA, STEPS = 0.15, 60


def grid_search(loss: Callable[[Array], Array], ticks: Array, n: int) -> tuple[Array, Array]:
    """All vⁿ combinations of v ticks, and the lowest loss so far as each is tried."""
    grid = np.stack(np.meshgrid(*[ticks] * n, indexing="ij"), axis=-1).reshape(-1, n)
    return grid, np.minimum.accumulate(loss(grid))


def descent(gradient: Callable[[Array], Array], n: int) -> tuple[Array, Array]:
    """The path from a corner of the grid, and the evaluations spent by each step."""
    path = descend(gradient, np.full(n, -REACH), SGD(ETA), STEPS)  # θ ← θ − η∇L
    return path, 1 + STEP_COST * np.arange(STEPS + 1)


@pz.widget
def grid_race(
    weights: str = pz.Choice(["2", "3"], label="Weights to find"),
    values: int = pz.Slider(2, 40, 15, label="Values per weight"),
) -> pz.Figure:
    n = int(weights)
    best, moments = problem(n)

    def excess(w: Array) -> Array:
        """The mean squared error of each row of w, less the lowest possible."""
        return np.asarray(np.einsum("...i,...i", (w - best) @ moments, w - best))

    ticks = np.linspace(-REACH, REACH, values)
    grid, best_so_far = grid_search(excess, ticks, n)
    winner = grid[best_so_far.argmin()]
    path, spent = descent(lambda w: 2 * moments @ (w - best), n)
    to_draw_level = spent[np.argmax(excess(path) <= best_so_far[-1])]

    def seen_from_above(w1: Array, w2: Array) -> Array:
        return excess(np.stack(np.broadcast_arrays(w1, w2, *best[2:]), axis=-1))

    search = pz.Plot(
        pz.contours(seen_from_above, np.geomspace(0.1, 25.6, 9)),
        pz.dots(*np.meshgrid(ticks, ticks), color="grey", size=min(2.5, 40 / values)),
        pz.line(path[:, 0], path[:, 1], "descent", color="gold", dots=True),
        pz.point(best[0], best[1], shape="star"),
        pz.dots(winner[0], winner[1], "best of the grid", shape="square", size=8, hollow=True),
        x=pz.Axis("weight w_1", (-2.2, 2.2)),
        y=pz.Axis("weight w_2", (-2.2, 2.2), ticks=range(-2, 3)),
        equal=True,
        legend=True,
    )
    records = np.flatnonzero(np.diff(best_so_far, prepend=np.inf))
    stairs = np.repeat([*records + 1, len(grid)], 2)[1:-1], np.repeat(best_so_far[records], 2)
    race = pz.Plot(
        pz.line(*stairs, "grid", color="ink", dash="dashed"),
        pz.point(len(grid), best_so_far[-1], shape="square", size=5),
        pz.line(spent, excess(path), "descent", color="gold"),
        x=pz.Axis("evaluations of the loss", (1, 1e5), log=True),
        y=pz.Axis("best loss, above the minimum", (1e-5, 100), log=True),
    )
    return [
        search,
        race,
        pz.Readout("evaluations_grid", len(grid), "The grid spends"),
        pz.Readout("evaluations_descent", to_draw_level, "Descent matches it in"),
        pz.Readout("advantage", len(grid) / to_draw_level, "Grid ÷ descent", fmt=".1f"),
        pz.Readout("excess_grid", best_so_far[-1], "The grid misses by"),
    ]


@cache
def problem(n: int) -> tuple[Array, Array]:
    """ŷ = w·x on 100 examples with n correlated inputs: the best w, and the mean of xxᵀ."""
    draws = normals(9, 100, 5)
    x = draws[:, :n] + 0.8 * draws[:, 3:4]
    y = x @ np.array([1.3, -0.8, 0.5])[:n] + 0.3 * draws[:, 4]
    return np.linalg.solve(x.T @ x, x.T @ y), x.T @ x / len(y)
