"""Lines, curves, segments and rules."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .. import svg
from ..scales import Floats
from ..svg import Box, Color, Dash
from ..text import Label, escape
from .base import Canvas, Mark, Style, columns, floats

_ANCHORS = np.array([1.0, 0.92, 0.84, 0.74, 0.62, 0.5, 0.38, 0.26, 0.14, 0.04])
_MOST_CACHED = 5000  # points in a line


def line(
    x: ArrayLike,
    y: ArrayLike,
    label: Label = "",
    *,
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
    dots: bool = False,
) -> Mark:
    """Points joined in order. `dots` also marks each one, as for the steps of a path."""
    xs, ys = columns(x, y)

    def draw(canvas: Canvas, mark: Mark) -> str:
        return _draw_line(canvas, mark, xs, ys, width, dots)

    return Mark(draw, xs, ys, label, _style(color, dash), _swatch)


def curve(
    f: Callable[[Floats], ArrayLike],
    label: Label = "",
    *,
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
) -> Mark:
    """The graph of `f` from one side of the plot to the other. It does not move the axes."""

    def draw(canvas: Canvas, mark: Mark) -> str:
        xs = canvas.x.spread(161)
        return _draw_line(canvas, mark, xs, columns(xs, f(xs))[1], width, dots=False)

    return Mark(draw, label=label, style=_style(color, dash), swatch=_swatch)


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    label: Label = "",
    *,
    color: Color = "grey",
    dash: Dash = "solid",
    width: float = 1.0,
    arrow: bool = False,
) -> Mark:
    """Separate strokes from (x0, y0) to (x1, y1), such as residuals; `arrow` gives them heads."""
    ends = columns(x0, y0, x1, y1)

    def draw(canvas: Canvas, mark: Mark) -> str:
        pixels = *canvas.pixels(*ends[:2]), *canvas.pixels(*ends[2:])
        visible = svg.clip_segments(pixels, canvas.frame)
        canvas.placer.avoid_segments(visible)
        canvas.label(mark.label, color, visible[2, :8], visible[3, :8])
        outline = svg.repeated("M%.1f %.1f %.1f %.1f", *visible)
        heads = _arrowheads(visible, color) if arrow else ""
        return _stroke(outline, mark.look, width) + heads

    x, y = np.concatenate(ends[::2]), np.concatenate(ends[1::2])
    return Mark(draw, x, y, label, Style(color, dash), _swatch)


def vrule(
    x: float, label: Label = "", *, color: Color = "grey", dash: Dash = "dashed", drags: str = ""
) -> Mark:
    """A vertical line. `drags` names a slider that dragging the line sets."""
    return _rule("x", x, label, Style(color, dash), drags)


def hrule(
    y: float, label: Label = "", *, color: Color = "grey", dash: Dash = "dashed", drags: str = ""
) -> Mark:
    """A horizontal line. `drags` names a slider that dragging the line sets."""
    return _rule("y", y, label, Style(color, dash), drags)


def _rule(axis: str, value: float, label: Label, style: Style, drags: str) -> Mark:
    def draw(canvas: Canvas, mark: Mark) -> str:
        frame = canvas.frame
        canvas.not_finite |= not np.isfinite(value)
        if axis == "x":
            x, y = columns(canvas.x(value), frame.bottom - _ANCHORS * 0.96 * frame.height)
            ends = columns(x[0], frame.top, x[0], frame.bottom)
        else:
            x, y = columns(frame.left + _ANCHORS * 0.96 * frame.width, canvas.y(value))
            ends = columns(frame.left, y[0], frame.right, y[0])
        if label:
            canvas.describe(label, "{name}: {value}", value=value)
        visible = svg.clip_segments(ends, frame.grown(0.5))
        if not visible.size:
            return ""
        canvas.placer.avoid_segments(visible)
        canvas.label(mark.label, style.color, x, y)
        outline = svg.joined(visible)
        if drags:
            canvas.placer.reserve(Box(x[5], y[5], x[5], y[5]).grown(11))
            grip = svg.path(svg.symbols(x[5:6], y[5:6], "circle", 8), f"grip {style.color}")
            target = svg.path(outline, "target")
            canvas.on_top.append(
                f'<g data-drags="{escape(drags)}" data-axes="{axis}">{target}{grip}</g>'
            )
        return _stroke(outline, style, 2 if drags else 1.4)

    if axis == "x":
        return Mark(draw, x=floats(value), label=label, style=style)
    return Mark(draw, y=floats(value), label=label, style=style)


def _draw_line(canvas: Canvas, mark: Mark, xs: Floats, ys: Floats, width: float, dots: bool) -> str:
    if not len(xs):
        return ""
    style, frame = mark.look, canvas.frame.grown(0.5)
    canvas.describe(
        mark.label, "{name}: from ({a}; {b}) to ({c}; {d})", a=xs[0], b=ys[0], c=xs[-1], d=ys[-1]
    )
    x, y = canvas.pixels(xs, ys)
    route = _route if len(xs) <= _MOST_CACHED else _route.__wrapped__
    visible, outline, anchors = route(x.tobytes(), y.tobytes(), frame, bool(mark.label))
    casing = (
        svg.path(outline, "casing", f' stroke-width="{width + 2.5:g}"') if canvas.shaded else ""
    )
    ink = casing + _stroke(outline, style, width)
    canvas.placer.avoid_segments(visible)
    canvas.label(mark.label, style.color, *anchors)
    if dots or len(xs) == 1:
        inside = frame.holds(x, y)
        ink += svg.path(
            svg.symbols(x[inside], y[inside], style.shape, width + 0.6), f"fill {style.color}"
        )
    return ink


@lru_cache(maxsize=32)
def _route(xs: bytes, ys: bytes, frame: Box, labelled: bool) -> tuple[Floats, str, Floats]:
    """A line's visible segments, their path data, and places along them for a label.

    Cached, because a slider seldom moves every line of a figure.
    """
    x, y = np.frombuffer(xs), np.frombuffer(ys)
    visible = svg.clip_segments((x[:-1], y[:-1], x[1:], y[1:]), frame)
    anchors = np.empty((2, 0))
    if visible.size and labelled:
        along = np.cumsum(np.hypot(*(visible[2:] - visible[:2])))
        index = np.minimum(np.searchsorted(along, _ANCHORS * along[-1]), len(along) - 1)
        start, end = visible[:2, index], visible[2:, index]
        back = (along[index] - _ANCHORS * along[-1]) / (np.hypot(*(end - start)) + 1e-9)
        anchors = end + back * (start - end)
    return visible, svg.joined(visible), anchors


def _arrowheads(visible: Floats, color: Color) -> str:
    x0, y0, x1, y1 = visible
    angle, size = np.arctan2(y1 - y0, x1 - x0), np.minimum(11, np.hypot(x1 - x0, y1 - y0))
    barbs = [(x1 - size * np.cos(angle + t), y1 - size * np.sin(angle + t)) for t in (0.4, -0.4)]
    outline = svg.repeated("M%.1f %.1f %.1f %.1f %.1f %.1fz", x1, y1, *barbs[0], *barbs[1])
    return svg.path(outline, f"fill {color}")


def _style(color: Color | None, dash: Dash | None) -> Style | None:
    return Style(color or "ink", dash or "solid") if color or dash else None


def _stroke(outline: str, style: Style, width: float) -> str:
    return svg.path(outline, f"stroke {style.classes()}", f' stroke-width="{width:g}"')


def _swatch(style: Style, x: float, y: float) -> str:
    return _stroke(f"M{x - 10:.1f} {y:.1f}h20", style, 2.5)
