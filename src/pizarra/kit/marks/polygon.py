"""Closed shapes."""

import numpy as np

from .. import svg
from ..inputs import Data, columns, is_grid, read
from ..options import flag, measure
from ..svg import Color, Dash
from ..text import Label, checked_label
from .areas import wash_swatch
from .base import UPON, Canvas, Mark, faded, style_of


def polygon(
    x: Data,
    y: Data,
    label: Label = "",
    *,
    color: Color | None = None,
    dash: Dash = "solid",
    width: float = 2.0,
    hollow: bool = False,
    alpha: float | None = None,
) -> Mark:
    """The shape with these corners, in order: an outline, and a wash unless it is `hollow`."""
    if any(is_grid(read(given, name).values) for name, given in (("x", x), ("y", y))):
        raise ValueError("A polygon takes one column for each of x and y; draw one for each shape")
    across, up = columns(x=x, y=y)
    label, width, hollow = checked_label(label), measure(width, "width"), flag(hollow, "hollow")

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py = canvas.pixels(across.values, up.values)
        known = ~np.isnan(px + py)
        px, py, frame = px[known].clip(-1e5, 1e5), py[known].clip(-1e5, 1e5), canvas.frame
        canvas.describe(label, "{name}: {count} corners", count=len(px))
        if not len(px):
            return ""
        is_beside = px.max() < frame.left or px.min() > frame.right
        if is_beside or py.max() < frame.top or py.min() > frame.bottom:
            canvas.miss(across.values, up.values)
        canvas.placer.avoid_segments(
            svg.clipped((px, py, np.roll(px, 1), np.roll(py, 1)), frame)[0]
        )
        middle = px.clip(frame.left, frame.right).mean(), py.clip(frame.top, frame.bottom).mean()
        canvas.label(mark.label, mark.look.color, *middle, gap=0, sides=UPON)
        outline = svg.polyline(px, py) + "z"
        wash = "" if hollow else svg.path(outline, f"band {mark.look.color}")
        edge = f' stroke-width="{width:g}"'
        return wash + (svg.path(outline, f"stroke {mark.look.classes()}", edge) if width else "")

    style = style_of(color, dash, usual="gold")
    mark = Mark(draw, across, up, label, style, wash_swatch, "band", color is None)
    return faded(mark, alpha)
