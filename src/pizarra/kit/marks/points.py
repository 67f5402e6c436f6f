"""Single labelled points, free labels and draggable handles."""

from .. import svg
from ..inputs import single
from ..options import control_name, flag, measure
from ..svg import Box, Color, Shape
from ..text import Label, Text, checked_content, checked_label, escape
from .base import UPON, Canvas, Mark, Style, faded, style_of
from .categories import categorical


@categorical
def point(
    x: float,
    y: float,
    label: Label = "",
    *,
    color: Color = "ink",
    shape: Shape = "circle",
    size: float = 6.0,
    hollow: bool = False,
    alpha: float | None = None,
) -> Mark:
    """One point that matters, with its label beside it. Hollow, it rings what is beneath."""
    style = style_of(color, shape=shape)
    paint = f"point {style.classes()}" + (" hollow" if flag(hollow, "hollow") else "")
    return faded(_single(x, y, label, style, measure(size, "size"), paint), alpha)


def handle(x: float, y: float, label: Label = "", *, drags: str, color: Color = "ink") -> Mark:
    """A point to drag, or to place with a click. `drags` names the `Point` control that it sets."""
    style = style_of(color)
    return _single(x, y, label, style, 8, f"grip {style.classes()}", control_name(drags, "drags"))


@categorical
def annotation(x: float, y: float, label: Label, *, color: Color = "ink") -> Mark:
    """Words at a place, moved aside if they would cover something."""
    across, up, style = single(x, "x"), single(y, "y"), style_of(color)
    content = checked_content(label, "label")
    label = content if isinstance(content, Label) else Text("{value}", value=content)

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(across.values, up.values)
        if inside[0]:
            canvas.label(label, style.color, px, py, gap=0, sides=UPON)
        canvas.facts.append(label)
        return ""

    return Mark(draw, across, up, style=style, drapes=True)


def _single(
    x: float, y: float, label: Label, style: Style, size: float, paint: str, drags: str = ""
) -> Mark:
    across, up, label = single(x, "x"), single(y, "y"), checked_label(label)

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(across.values, up.values)
        at = canvas.x.spoken(across.values[0]), canvas.y.spoken(up.values[0])
        canvas.describe(label or "point", "{name}: ({x}; {y})", x=at[0], y=at[1])
        grip = f'<g data-drags="{escape(drags)}" data-axes="xy">'
        canvas.takes_clicks |= bool(drags)
        if not inside[0]:
            canvas.on_top += [f"{grip}</g>"] if drags else []  # a click brings it back
            return ""
        radius = size * (1.5 if style.shape == "star" else 1.1)
        canvas.placer.reserve(Box(px[0], py[0], px[0], py[0]).grown(radius * 0.7))
        canvas.label(label, style.color, px, py, gap=radius + 3)
        ink = svg.path(svg.symbols(px, py, style.shape, size), paint)
        if drags:
            target = f'<circle class="halo" cx="{px[0]:.1f}" cy="{py[0]:.1f}" r="23"/>'
            ink = f"{grip}{target}{ink}</g>"
        canvas.on_top.append(ink)
        return ""

    return Mark(draw, across, up, label, style, drapes=not drags, drags=drags)
