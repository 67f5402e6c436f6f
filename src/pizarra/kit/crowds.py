"""Which of very many points can be seen. The others would only make the page heavy."""

import numpy as np

from .inputs import Floats

MANY = 10_000  # up to so many, every one is written
_COLUMN = 0.5  # pixels


def turning_points(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A line that inks the same pixels. While it stays in one column or row, only its ends and
    its extremes there show."""
    if len(x) > MANY:
        x, y = _extremes(x, y)
        y, x = _extremes(y, x)
    return x, y


def _extremes(across: Floats, along: Floats) -> tuple[Floats, Floats]:
    column = np.floor(across / _COLUMN)
    is_first = np.concatenate([[True], column[1:] != column[:-1]])
    first = np.flatnonzero(is_first)
    last = np.append(first[1:], len(column)) - 1
    rising = np.lexsort((along, is_first.cumsum()))
    kept = np.zeros(len(column), bool)
    kept[np.concatenate([first, last, rising[first], rising[last]])] = True
    return across[kept], along[kept]


def topmost(*places: Floats) -> tuple[np.ndarray, np.ndarray]:
    """Among things whose `places` all have the same whole parts, the last lies over the rest.
    Gives the index of each such one, in order, and how many it stands for."""
    count = len(places[0])
    if count <= MANY:
        return np.arange(count), np.ones(count, int)
    cells = np.floor(places)
    order = np.lexsort(cells)
    cells = cells[:, order]
    last = np.flatnonzero(np.append((cells[:, 1:] != cells[:, :-1]).any(axis=0), True))
    as_given = np.argsort(order[last])
    return order[last][as_given], np.diff(last, prepend=-1)[as_given]


def topmost_dots(x: Floats, y: Floats, radii: Floats | float) -> tuple[np.ndarray, np.ndarray]:
    """`topmost`, in cells that a dot covers wherever in them it is, so that no gap opens."""
    size = np.broadcast_to(np.maximum(np.floor(radii), 1), x.shape)
    side = np.maximum(size * 0.7, 1)
    return topmost(x / side, y / side, size)


def longest_bars(sides: Floats, ends: Floats) -> np.ndarray:
    """The indices of the bars that no other hides, by going further from the same base."""
    lengths = ends[1] - ends[0]
    order = np.argsort(np.abs(lengths))
    seen, _ = topmost(*sides[:, order] / _COLUMN, ends[0, order], np.sign(lengths[order]))
    return np.asarray(np.sort(order[seen]))
