"""Where a histogram's bins begin and end."""

import math

import numpy as np

from ..inputs import Column, Floats, common_kind, read
from ..options import count
from ..scales import checked_limits
from ..times import DAY

_USUAL, _MOST = 20, 10_000
_MOST_SINGLES = 60  # whole numbers that get a bin each, unless the author asks for fewer
_RULES = ("auto", "fd", "doane", "scott", "stone", "rice", "sturges", "sqrt")


def bin_edges(finite: Column, edges: object) -> Column:
    """`edges` are the edges themselves, how many bins, one of NumPy's rules, or None."""
    if isinstance(edges, str) and edges in _RULES:
        edges = len(np.histogram_bin_edges(finite.values, edges)) - 1
    if edges is None or np.isscalar(edges):
        bins = None if edges is None else count(edges, "edges", _MOST)
        return Column(_even(finite, bins), finite.kind)
    given = read(edges, "edges")
    cuts = given.values.squeeze()
    if cuts.ndim != 1 or len(cuts) < 2 or not (cuts[1:] >= cuts[:-1]).all():
        raise ValueError("edges must be two or more values in rising order, or a number of bins")
    return Column(cuts, common_kind([finite, given], "A histogram, with its edges,"))


def _even(finite: Column, bins: int | None) -> Floats:
    values, unit = finite.values, 1 if finite.kind == "number" else DAY
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    if values.size and max(-low, high) < 1e12 and not (values % unit).any():
        # Bins that held two whole numbers and one by turns would make a comb of flat data.
        span = round((high - low) / unit) + 1
        width = _whole_width(span, bins)
        if bins is None or width < 20:
            steps = np.arange(math.ceil(span / width) + 1, dtype=np.float64)
            return np.asarray(low + unit * (width * steps - 0.5))
    return np.linspace(*checked_limits((low, high), False, kind=finite.kind), (bins or _USUAL) + 1)


def _whole_width(span: int, bins: int | None) -> int:
    if bins is not None:
        return math.ceil(span / bins)
    if span <= _MOST_SINGLES:
        return 1
    usual = math.ceil(span / _USUAL)
    nearby = range(max(2, usual // 2, usual - 20), min(2 * usual, usual + 20))
    # The last bin should be as nearly full as the others.
    return min(nearby, key=lambda width: (-span % width / width, abs(width - usual)))
