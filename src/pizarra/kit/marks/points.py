"""Dots, single labelled points, free labels and draggable handles."""

import numpy as np

from .. import svg
from ..inputs import Data, columns, single
from ..options import control_name, flag, measure
from ..svg import Box, Color, Shape
from ..text import Label, Text, checked_content, checked_label, escape
from .base import Canvas, Mark, Style, style_of


def dots(
    x: Data,
    y: Data,
    label: Label = "",
    *,
    color: Color | None = None,
    shape: Shape | None = None,
    size: float = 3.6,
    hollow: bool = False,
    picks: str = "",
    rows: Data | None = None,
) -> Mark:
    """A scatter. A click sets the slider `picks` to the dot's index, or its entry in `rows`."""
    across, up, *sets_to = columns(x=x, y=y, **({} if rows is None else {"rows": rows}))
    xs, ys = across.values, up.values
    label, picks = checked_label(label), control_name(picks, "picks")
    if isinstance(size, list | tuple) or np.size(size) > 1:
        raise TypeError("dots have one size; for several, draw one mark for each")
    size, hollow = measure(size, "size"), flag(hollow, "hollow")

    def symbol(style: Style, outline: str) -> str:
        return svg.path(outline, f"dots {style.classes()}" + (" hollow" if hollow else ""))

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(xs, ys)
        px, py = px[inside], py[inside]
        canvas.placer.avoid(px, py)
        canvas.describe(label, "{name}: {count} points", count=len(xs))
        if picks:
            values = sets_to[0].values if sets_to else np.arange(len(xs), dtype=float)
            sets = svg.sets_attribute({picks: "ROW"}).replace("%", "%%").replace("=ROW", "=%.12g")
            target = f'<circle class="spot" cx="%.1f" cy="%.1f" r="{size + 3:g}"{sets}/>'
            canvas.on_top.append(svg.repeated(target, px, py, values[inside]))
        return symbol(mark.look, svg.symbols(px, py, mark.look.shape, size))

    def swatch(style: Style, x: float, y: float) -> str:
        return symbol(style, svg.symbols(np.array([x]), np.array([y]), style.shape, 4.5))

    style = None if color is None and shape is None else style_of(color, shape=shape)
    family = "rings" if hollow else "dots"
    return Mark(draw, across, up, label, style, swatch, family, color is None, direct=False)


def point(
    x: float,
    y: float,
    label: Label = "",
    *,
    color: Color = "ink",
    shape: Shape = "circle",
    size: float = 6.0,
    hollow: bool = False,
) -> Mark:
    """One point that matters, with its label beside it. Hollow, it rings what is beneath."""
    style = style_of(color, shape=shape)
    paint = f"point {style.classes()}" + (" hollow" if flag(hollow, "hollow") else "")
    return _single(x, y, label, style, measure(size, "size"), paint)


def handle(x: float, y: float, label: Label = "", *, drags: str, color: Color = "ink") -> Mark:
    """A point to drag. `drags` names the `Point` control that it sets."""
    style = style_of(color)
    return _single(x, y, label, style, 8, f"grip {style.classes()}", control_name(drags, "drags"))


def annotation(x: float, y: float, label: Label, *, color: Color = "ink") -> Mark:
    """Words at a place, moved aside if they would cover something."""
    across, up, style = single(x, "x"), single(y, "y"), style_of(color)
    content = checked_content(label, "label")
    label = content if isinstance(content, Label) else Text("{value}", value=content)

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(across.values, up.values)
        if inside[0]:
            sides = np.array([(0, 0), (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1)], float)
            canvas.label(label, style.color, px, py, gap=0, sides=sides)
        canvas.facts.append(label)
        return ""

    return Mark(draw, across, up, style=style)


def _single(
    x: float, y: float, label: Label, style: Style, size: float, paint: str, drags: str = ""
) -> Mark:
    across, up, label = single(x, "x"), single(y, "y"), checked_label(label)

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(across.values, up.values)
        at = canvas.x.spoken(across.values[0]), canvas.y.spoken(up.values[0])
        canvas.describe(label or "point", "{name}: ({x}; {y})", x=at[0], y=at[1])
        if not inside[0]:
            return ""
        radius = size * (1.5 if style.shape == "star" else 1.1)
        canvas.placer.reserve(Box(px[0], py[0], px[0], py[0]).grown(radius * 0.7))
        canvas.label(label, style.color, px, py, gap=radius + 3)
        ink = svg.path(svg.symbols(px, py, style.shape, size), paint)
        if drags:
            target = f'<circle class="halo" cx="{px[0]:.1f}" cy="{py[0]:.1f}" r="23"/>'
            ink = f'<g data-drags="{escape(drags)}" data-axes="xy">{target}{ink}</g>'
        canvas.on_top.append(ink)
        return ""

    return Mark(draw, across, up, label, style)
