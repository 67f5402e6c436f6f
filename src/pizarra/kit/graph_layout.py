"""Places a graph's nodes so that distances on the page follow those along its edges."""

from functools import lru_cache

import numpy as np

from .inputs import Floats

_ROUNDS = 120


@lru_cache(maxsize=16)  # most sliders change what is lit, and not the graph
def places(count: int, pairs: tuple[tuple[int, int], ...]) -> Floats:
    """A row for each node, by stress majorisation. The longer way runs across, from the first."""
    distance = _distances(count, pairs)
    weight = np.divide(1, distance**2, out=np.zeros_like(distance), where=distance > 0)
    solver = np.linalg.pinv(np.diag(weight.sum(axis=1)) - weight, hermitian=True, rtol=1e-10)

    def settled(at: Floats) -> tuple[float, Floats]:
        for _ in range(_ROUNDS):
            apart = np.abs(at[:, None] - at) + 1e-9
            pull = weight * distance / apart
            at = solver @ (pull.sum(axis=1) * at - pull @ at)
        return round(float((weight * (apart - distance) ** 2).sum()), 3), at

    # Each start has two far nodes for its axes, and a ring to part nodes that are alike.
    ring = 0.3 * np.exp(2.4j * np.arange(count))
    starts = []
    for origin in sorted({0, count // 2, count - 1}):
        first = distance[origin].argmax()
        second = distance[first].argmax()
        third = np.minimum(distance[first], distance[second]).argmax()
        starts.append(distance[second] - distance[first] + 1j * distance[third] + ring)
    at = min(map(settled, starts), key=lambda pair: pair[0])[1]
    spread = (at**2).sum()  # whose angle is twice that of the longer way
    if abs(spread) > 0.02 * (np.abs(at) ** 2).sum():
        at = at * np.exp(-0.5j * np.angle(spread))
    elif pairs:
        at = at * np.exp(-1j * np.angle(at[pairs[0][1]] - at[pairs[0][0]]))
    return np.column_stack([at.real * (-1 if at.real[0] > 1e-6 else 1), at.imag])


def _distances(count: int, pairs: tuple[tuple[int, int], ...]) -> Floats:
    """In edges (Floyd and Warshall). Parts that are not joined stand a little way apart."""
    distance = np.full((count, count), np.inf)
    for a, b in pairs:
        distance[a, b] = distance[b, a] = 1
    np.fill_diagonal(distance, 0)
    for k in range(count):
        distance = np.minimum(distance, distance[:, k, None] + distance[k])
    is_joined = np.isfinite(distance)
    return np.where(is_joined, distance, 0.7 * distance[is_joined].max() + 1)
