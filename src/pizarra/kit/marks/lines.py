"""Lines, curves, segments and rules."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from .. import svg
from ..crowds import topmost
from ..inputs import (
    NOTHING,
    Column,
    Data,
    Floats,
    aligned,
    columns,
    is_grid,
    joined,
    listed,
    read,
    single,
)
from ..options import control_name, flag, measure, one_of
from ..svg import Box, Color, Dash
from ..text import Label, Text, as_text, checked_label, escape
from .base import BEYOND, Canvas, Mark, Style, faded, style_of
from .categories import categorical
from .functions import Function, graph, reach

Where: TypeAlias = Literal["post", "pre", "mid"]

_ANCHORS = np.array([1.0, 0.92, 0.84, 0.74, 0.62, 0.5, 0.38, 0.26, 0.14, 0.04])
_MOST_CACHED = 5000  # points in a line
_FIELD = 20  # so many arrows are short, and would be all head
_MOST_COLUMNS = 1000


class _Route(NamedTuple):
    visible: Floats  # segments
    outline: str
    anchors: Floats  # places for a label
    alone: np.ndarray  # the points with no neighbour to join
    hidden: np.ndarray  # the points of stretches that never enter the frame


@categorical
def line(
    x: Data,
    y: Data,
    label: Label | Sequence[Label] = "",
    *,
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
    dots: bool = False,
    alpha: float | None = None,
) -> Mark:
    """Points joined in order. `dots` also marks each one, as for the steps of a path.

    Each column of a two-dimensional `x` or `y` is a line, and may have its own label.
    """
    style, width, dots = _style(color, dash), measure(width, "width"), flag(dots, "dots")

    def strand(across: Column, up: Column, label: object) -> Mark:
        across, up = aligned({"x": across, "y": up})

        def draw(canvas: Canvas, mark: Mark) -> str:
            return _draw_line(canvas, mark, across.values, up.values, width, dots)

        mark = Mark(draw, across, up, checked_label(label), style, _swatch, "line", color is None)
        return faded(mark._replace(drapes=True), alpha)

    across, up = read(x, "x"), read(y, "y")
    if not (is_grid(across.values) or is_grid(up.values)):
        return strand(
            across, up, label[0] if isinstance(label, list) and len(label) == 1 else label
        )
    pairs = _by_column(across, up)
    labels = _column_labels(label, len(pairs), alike=color is not None)
    parts = tuple(strand(*pair, name) for pair, name in zip(pairs, labels, strict=True))
    return Mark(lambda canvas, mark: "", parts=parts)


@categorical
def steps(
    x: Data,
    y: Data,
    label: Label = "",
    *,
    where: Where = "post",
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
    alpha: float | None = None,
) -> Mark:
    """A staircase. Each `y` holds after its `x`; with "pre", before it; with "mid", around it."""
    (xs, x_kind), (ys, y_kind) = columns(x=x, y=y)
    share = {"post": 1, "pre": 0, "mid": 0.5}[one_of(where, Where, "where")]
    jumps = xs[:-1] * (1 - share) + xs[1:] * share
    across = Column(np.concatenate([xs[:1], jumps.repeat(2), xs[-1:]]), x_kind)
    up, label = Column(ys.repeat(2), y_kind), checked_label(label)
    mark = line(across, up, label, color=color, dash=dash, width=width, alpha=alpha)
    return mark._replace(x=Column(xs, x_kind))


def curve(
    f: Callable[[Any], object],
    label: Label = "",
    *,
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
    alpha: float | None = None,
) -> Mark:
    """The graph of `f` from one side of the plot to the other."""
    function, width = Function(f, "curve", ("x",)), measure(width, "width")

    def draw(canvas: Canvas, mark: Mark) -> str:
        xs, ys, poles = graph(function, canvas.x, canvas.y)
        return _draw_line(canvas, mark, xs, ys, width, dots=False, breaks=poles)

    label, style = checked_label(label), _style(color, dash)
    mark = Mark(draw, NOTHING, NOTHING, label, style, _swatch, "line", color is None)
    return faded(mark._replace(reach=partial(reach, function)), alpha)


def segments(
    x0: Data,
    y0: Data,
    x1: Data,
    y1: Data,
    label: Label = "",
    *,
    color: Color | None = None,
    dash: Dash = "solid",
    width: float = 1.0,
    arrow: bool = False,
    alpha: float | None = None,
) -> Mark:
    """Separate strokes from (x0, y0) to (x1, y1), such as residuals; `arrow` gives them heads."""
    given = columns(x0=x0, y0=y0, x1=x1, y1=y1)
    ends = [column.values for column in given]
    width, arrow = measure(width, "width"), flag(arrow, "arrow")

    def draw(canvas: Canvas, mark: Mark) -> str:
        pixels = *canvas.pixels(*ends[:2]), *canvas.pixels(*ends[2:])
        visible, kept = svg.clipped(pixels, canvas.frame)
        if not kept.all():
            canvas.miss(ends[2][~kept], ends[3][~kept])
        canvas.placer.avoid_segments(visible)
        canvas.label(mark.label, mark.look.color, visible[2, :8], visible[3, :8])
        outline = svg.strokes("M%.1f %.1f %.1f %.1f", visible)
        heads = (
            arrowheads(visible, mark.look.color, 0.5 if visible.shape[1] > _FIELD else 1)
            if arrow
            else ""
        )
        return _stroke(outline, mark.look, width) + heads

    x, y = joined(*given[::2], name="x"), joined(*given[1::2], name="y")
    style = style_of(color, dash, usual="grey")
    mark = Mark(draw, x, y, checked_label(label), style, _swatch, "line", color is None)
    return faded(mark, alpha)


def vrule(
    x: float,
    label: Label = "",
    *,
    color: Color = "grey",
    dash: Dash = "dashed",
    drags: str = "",
    alpha: float | None = None,
) -> Mark:
    """A vertical line. `drags` names a slider that dragging the line sets."""
    return faded(_rule("x", x, label, style_of(color, dash), drags), alpha)


def hrule(
    y: float,
    label: Label = "",
    *,
    color: Color = "grey",
    dash: Dash = "dashed",
    drags: str = "",
    alpha: float | None = None,
) -> Mark:
    """A horizontal line. `drags` names a slider that dragging the line sets."""
    return faded(_rule("y", y, label, style_of(color, dash), drags), alpha)


def _rule(axis: str, given: float, label: Label, style: Style, drags: str) -> Mark:
    at, label, drags = single(given, axis), checked_label(label), control_name(drags, "drags")
    value = given if type(given) is int and np.isfinite(at.values[0]) else float(at.values[0])

    def draw(canvas: Canvas, mark: Mark) -> str:
        frame, scale = canvas.frame, canvas.x if axis == "x" else canvas.y
        canvas.not_finite |= not np.isfinite(at.values[0])
        pixel = scale(at.values).repeat(len(_ANCHORS))
        if axis == "x":
            x, y = pixel, frame.bottom - _ANCHORS * 0.96 * frame.height
            ends = [x[0], frame.top, x[0], frame.bottom]
        else:
            x, y = frame.left + _ANCHORS * 0.96 * frame.width, pixel
            ends = [frame.left, y[0], frame.right, y[0]]
        if label:
            canvas.describe(label, "{name}: {value}", value=scale.spoken(value))
        if not frame.grown(0.5).holds(x[5:6], y[5:6])[0]:
            canvas.unseen[BEYOND] += bool(np.isfinite(at.values[0]))
            return ""
        visible = np.array(ends)[:, None]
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
        return Mark(draw, x=at, label=label, style=style)
    return Mark(draw, y=at, label=label, style=style)


def _by_column(across: Column, up: Column) -> list[tuple[Column, Column]]:
    x, y = across.values.squeeze(), up.values.squeeze()
    grid, other = (x, y) if x.ndim > y.ndim else (y, x)
    if other.ndim == 1 and len(other) != len(grid):
        x, y, grid = x.T, y.T, grid.T  # only its rows are as long as the other
    if grid.ndim > 2 or other.shape != grid.shape[: other.ndim] or grid.shape[1] > _MOST_COLUMNS:
        raise ValueError(
            f"x and y must have one length, and up to {_MOST_COLUMNS:,} columns, one for each "
            f"line; their shapes are {across.values.shape} and {up.values.shape}"
        )
    return [
        (
            Column(x[:, k] if x.ndim == 2 else x, across.kind),
            Column(y[:, k] if y.ndim == 2 else y, up.kind),
        )
        for k in range(grid.shape[1])
    ]


def _column_labels(label: object, count: int, alike: bool) -> list[Label]:
    if label is None or isinstance(label, Label):
        name = checked_label(label)
        if alike or not name:
            return [name if k == 0 else "" for k in range(count)]
        return [Text("{name} {k}", name=as_text(name), k=k + 1) for k in range(count)]
    labels = listed(label, "label", '["first", "second"]')
    if len(labels) != count:
        raise ValueError(f"There are {count} columns to draw; give one label, or one for each")
    return labels


def _draw_line(
    canvas: Canvas,
    mark: Mark,
    xs: Floats,
    ys: Floats,
    width: float,
    dots: bool,
    breaks: np.ndarray | None = None,
) -> str:
    """`breaks` are for a curve, whose points are not data: places before which the pen lifts."""
    if not len(xs):
        return ""
    style, frame = mark.look, canvas.frame.grown(0.5)
    a, c = canvas.x.spoken(xs[0]), canvas.x.spoken(xs[-1])
    b, d = canvas.y.spoken(ys[0]), canvas.y.spoken(ys[-1])
    canvas.describe(mark.label, "{name}: from ({a}; {b}) to ({c}; {d})", a=a, b=b, c=c, d=d)
    xs, ys, knots = canvas.along(xs, ys)
    x, y = canvas.pixels(xs, ys)
    if breaks is not None and breaks.size:
        x, y = np.insert(x, breaks, np.nan), np.insert(y, breaks, np.nan)
    route = _route if len(xs) <= _MOST_CACHED else _route.__wrapped__
    visible, outline, anchors, alone, hidden = route(
        x.tobytes(), y.tobytes(), frame, bool(mark.label)
    )
    if breaks is not None:
        canvas.unseen[BEYOND] += not visible.size and bool(np.isfinite(ys).any())
    elif (canvas.x.log and not xs.all()) or (canvas.y.log and not ys.all()) or hidden.size:
        lost = canvas.on_log(xs, ys, np.equal)
        lost[hidden] = True
        canvas.miss(xs[lost], ys[lost])
    casing = (
        svg.path(outline, "casing", f' stroke-width="{width + 2.5:g}"') if canvas.shaded else ""
    )
    ink = casing + _stroke(outline, style, width)
    canvas.placer.avoid_segments(visible)
    canvas.label(mark.label, style.color, *anchors)
    if dots or alone.size:
        x, y = (x[knots], y[knots]) if dots else (x, y)
        inside = frame.holds(x, y) if dots else alone
        ink += svg.path(
            svg.symbols(x[inside], y[inside], style.shape, width + 0.6), f"fill {style.color}"
        )
    return ink


@lru_cache(maxsize=32)
def _route(xs: bytes, ys: bytes, frame: Box, labelled: bool) -> _Route:
    """Cached, because a slider seldom moves every line of a figure."""
    x, y = np.frombuffer(xs), np.frombuffer(ys)
    visible, kept = svg.clipped((x[:-1], y[:-1], x[1:], y[1:]), frame)
    alone = hidden = np.empty(0, int)
    if not visible.size or (len(kept) > visible.shape[1] and np.isnan(x + y).any()):
        stretch = np.isnan(x + y).cumsum()
        is_seen = np.zeros(len(x) + 1, bool)
        is_seen[stretch[:-1][kept]] = True
        unjoined, inside = ~is_seen[stretch], frame.holds(x, y)
        alone, hidden = np.flatnonzero(unjoined & inside), np.flatnonzero(unjoined & ~inside)
    anchors = np.empty((2, 0))
    if visible.size and labelled:
        along = np.cumsum(np.hypot(*(visible[2:] - visible[:2])))
        index = np.minimum(np.searchsorted(along, _ANCHORS * along[-1]), len(along) - 1)
        start, end = visible[:2, index], visible[2:, index]
        back = (along[index] - _ANCHORS * along[-1]) / (np.hypot(*(end - start)) + 1e-9)
        anchors = end + back * (start - end)
    return _Route(visible, svg.joined(visible), anchors, alone, hidden)


def arrowheads(visible: Floats, color: Color, most: float = 1, longest: float = 11) -> str:
    """Each takes at `most` that share of its segment."""
    x0, y0, x1, y1 = visible[:, topmost(*visible)[0]]
    angle = np.arctan2(y1 - y0, x1 - x0)
    size = np.minimum(longest, most * np.hypot(x1 - x0, y1 - y0))
    barbs = [(x1 - size * np.cos(angle + t), y1 - size * np.sin(angle + t)) for t in (0.4, -0.4)]
    outline = svg.repeated("M%.1f %.1f %.1f %.1f %.1f %.1fz", x1, y1, *barbs[0], *barbs[1])
    return svg.path(outline, f"fill {color}")


def _style(color: Color | None, dash: Dash | None) -> Style | None:
    return None if color is None and dash is None else style_of(color, dash)


def _stroke(outline: str, style: Style, width: float) -> str:
    return svg.path(outline, f"stroke {style.classes()}", f' stroke-width="{width:g}"')


def _swatch(style: Style, x: float, y: float) -> str:
    return _stroke(f"M{x - 10:.1f} {y:.1f}h20", style, 2.5)
