"""Marching squares: the lines along which a grid of values crosses a level."""

import numpy as np

from .scales import Floats


def isolines(z: Floats, level: float) -> list[Floats]:
    """Chains of (column, row) points; a closed one ends where it starts."""
    width = z.shape[1]
    above = z > level
    across, down = above[:, :-1] != above[:, 1:], above[:-1] != above[1:]
    # Each cell's sides, clockwise from the top. An edge's number is twice its first corner's
    # index, plus one if it runs downwards.
    sides = [across[:-1], down[:, 1:], across[1:], down[:, :-1]]
    rows, columns = np.divmod(np.flatnonzero(sides[0] | sides[1] | sides[2]), width - 1)
    cells, side = np.nonzero(np.array([crossed[rows, columns] for crossed in sides]).T)
    edges = 2 * (rows * width + columns)[cells] + np.array([0, 3, 2 * width, 1])[side]
    points = _crossings(z, level, edges)
    return [points[chain] for chain in _chains(edges)]


def _chains(edges: np.ndarray) -> list[list[int]]:
    """Places in `edges`, in the order of a walk along each line.

    A cell is crossed on two sides or on four, so a line that enters at place i leaves at i ^ 1.
    An edge between two cells is listed by both, and one on the border by one.
    """
    order = edges.argsort(kind="stable")
    shared = np.flatnonzero(np.diff(edges[order]) == 0)
    twins = np.full(len(edges), -1)
    twins[order[shared]], twins[order[shared + 1]] = order[shared + 1], order[shared]

    twin, walked, chains = twins.tolist(), [False] * (len(edges) // 2), []
    # Open lines start on the border. What is left then is closed, and may start anywhere.
    for place in np.flatnonzero(twins < 0).tolist() + twins[::2].tolist():
        chain = [place]
        while place >= 0 and not walked[place // 2]:
            walked[place // 2] = True
            chain.append(place ^ 1)
            place = twin[place ^ 1]
        if len(chain) > 1:
            chains.append(chain)
    return chains


def _crossings(z: Floats, level: float, edges: np.ndarray) -> Floats:
    corner, downwards = np.divmod(edges, 2)
    row, column = np.divmod(corner, z.shape[1])
    first, second = z[row, column], z[row + downwards, column + 1 - downwards]
    share = (level - first) / (second - first)
    share = np.where(np.isfinite(share), share, 0.5)
    return np.column_stack([column + share * (1 - downwards), row + share * downwards])
