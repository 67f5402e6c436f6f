"""A vector field."""

import numpy as np

from .. import svg
from ..inputs import Floats
from ..options import flag, measure
from ..scales import Scale
from ..svg import Color
from ..text import Label, checked_label
from .base import Canvas, Mark, Style, faded, style_of
from .fields import Field
from .functions import Function
from .lines import arrowheads

_LONGEST = 0.85  # of the way to the next arrow
_USUAL = 0.9  # the share of arrows that are no longer than that; a pole must not shrink the rest


def arrows(
    f: Field,
    label: Label = "",
    *,
    color: Color = "grey",
    spacing: float = 30,
    uniform: bool = False,
    alpha: float | None = None,
) -> Mark:
    """The field `f(x, y)`, which returns a pair, as arrows `spacing` pixels apart.

    Their lengths are in proportion, unless they are `uniform`.
    """
    function, label = Function(f, "arrows", ("x", "y"), parts=2), checked_label(label)
    spacing, uniform = measure(spacing, "spacing", least=8), flag(uniform, "uniform")

    def draw(canvas: Canvas, mark: Mark) -> str:
        function.require_numbers(canvas.x, canvas.y)
        x, y = (grid.ravel() for grid in np.meshgrid(_spaced(canvas.x), _spaced(canvas.y)))
        u, v = function(x, y)
        step = np.array([u * _stretch(canvas.x, x), v * _stretch(canvas.y, y)])
        length = np.hypot(*step)
        is_drawn = np.isfinite(length) & (length > 0)
        canvas.not_finite |= not np.isfinite(length).all()
        canvas.describe(label, "{name}: {count} arrows", count=int(is_drawn.sum()))
        if not is_drawn.any():
            return ""
        middle, length = np.array([canvas.x(x), canvas.y(y)])[:, is_drawn], length[is_drawn]
        usual = 0 if uniform else np.sort(length)[int(_USUAL * len(length))]
        half = step[:, is_drawn] / np.maximum(length, usual) * _LONGEST * spacing / 2
        return _drawn(np.concatenate([middle - half, middle + half]), mark.look)

    def _spaced(scale: Scale) -> Floats:
        count = max(2, int(abs(scale.pixels[1] - scale.pixels[0]) / spacing))
        return scale.at((np.arange(count) + 0.5) / count)

    mark = Mark(draw, label=label, style=style_of(color), swatch=_swatch, direct=False, kind="Map")
    return faded(mark, alpha)


def _stretch(scale: Scale, at: Floats) -> Floats | float:
    """Pixels to a unit, so that an arrow is tangent to the path that follows the field."""
    (first, last), (low, high) = scale.pixels, scale.limits
    return (last - first) / (at * np.log(high / low) if scale.log else high - low)


def _drawn(ends: Floats, style: Style) -> str:
    """A shaft stops short, or it would blunt its head."""
    shafts = svg.repeated("M%.1f %.1f %.1f %.1f", *ends[:2], *(0.3 * ends[:2] + 0.7 * ends[2:]))
    ink = svg.path(shafts, f"stroke {style.color}", ' stroke-width="1.3"')
    return ink + arrowheads(ends, style.color, most=0.36)


def _swatch(style: Style, x: float, y: float) -> str:
    return _drawn(np.array([[x - 10], [y], [x + 10], [y]]), style)
