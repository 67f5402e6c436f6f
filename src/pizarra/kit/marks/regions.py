"""A classifier's answers, as a wash of each class's colour."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .. import svg
from ..inputs import listed
from ..isolines import isolines
from ..svg import Box
from ..text import Label, checked_label
from .areas import wash_swatch
from .base import Canvas, Mark, Style, faded, key_entry
from .fields import Field
from .functions import Function
from .series import CLASSES, are_classes

_GRID = 120


def regions(f: Field, labels: Sequence[Label] = (), *, alpha: float | None = None) -> Mark:
    """Where `f(x, y)` is 0, 1, 2…, in the colours that `dots` gives those classes."""
    function = Function(f, "regions", ("x", "y"))
    names = [checked_label(name) for name in listed(labels, "labels", '["cat", "dog"]')]
    if len(names) > len(CLASSES):
        raise ValueError(f"regions tells up to {len(CLASSES)} classes apart, not {len(names):,}")

    def draw(canvas: Canvas, mark: Mark) -> str:
        function.require_numbers(canvas.x, canvas.y)
        z = function(*np.meshgrid(canvas.x.spread(_GRID), canvas.y.spread(_GRID)[::-1]))
        known = z[np.isfinite(z)]
        if known.size and not are_classes(known):
            problem = f"that gives a class from 0 to {len(CLASSES) - 1}; for amounts, use heatmap"
            raise function.fault(ValueError(f"{function.usage} {problem}"))
        canvas.not_finite |= known.size < z.size
        canvas.shaded = True
        washes = _washes(z.tobytes(), canvas.frame)
        canvas.describe("shade", "{name}: {count} classes", count=len(washes))
        return "".join(washes)

    key = (key_entry(name, CLASSES[k], wash_swatch) for k, name in enumerate(names))
    return Mark(draw, parts=(faded(Mark(draw, style=Style(), kind="Map"), alpha), *key))


@lru_cache(maxsize=8)
def _washes(samples: bytes, frame: Box) -> list[str]:
    z = np.frombuffer(samples).reshape(_GRID, _GRID)
    cell = np.array([frame.width, frame.height]) / (_GRID - 1)
    washes = []
    for k, style in enumerate(CLASSES):
        if (z == k).any():
            # Blurred, the grid's stairs become a slope. The empty border closes every outline.
            inside = np.pad((z == k).astype(float), 2, "edge")
            inside = inside[:-2] + 2 * inside[1:-1] + inside[2:]
            inside = inside[:, :-2] + 2 * inside[:, 1:-1] + inside[:, 2:]
            chains = (frame[:2] + (c - 2) * cell for c in isolines(np.pad(inside, 1), 7.99))
            outline = "".join(svg.polyline(*chain.T) for chain in chains)
            washes.append(svg.path(outline, f"band {style.color}", ' fill-rule="evenodd"'))
    return washes
