"""Bars, histograms and bands."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from .. import svg
from ..colors import checked_color, paint
from ..crowds import MANY, longest_bars
from ..inputs import (
    Column,
    Data,
    Floats,
    Kind,
    aligned,
    common_kind,
    is_grid,
    joined,
    listed,
    read,
    unordered,
)
from ..options import flag
from ..scales import Scale, least_gap
from ..svg import Box, Color
from ..text import Label, Text, checked_format, checked_label
from ..times import DAY
from .base import BEYOND, UNBINNED, Canvas, Mark, Style, faded, style_of
from .bins import bin_edges
from .categories import categorical

_T = TypeVar("_T")

_BAR = 0.7  # of the way to the nearest neighbour


@categorical
def bars(
    at: Data,
    values: Data,
    label: Label = "",
    *,
    base: Data = 0.0,
    color: Color | Sequence[Color] | None = None,
    width: Data | None = None,
    horizontal: bool = False,
    hollow: bool = False,
    fmt: str | None = None,
    alpha: float | None = None,
) -> Mark:
    """Bars from `base` to `base + values`, with their values written on if there is a `fmt`.

    With no `color`, positive bars are gold and negative ones grey.
    """
    named = {"at": read(at, "at"), "values": read(values, "values"), "base": read(base, "base")}
    if width is not None:
        named["width"] = read(width, "width")
    places, lengths, bases, *widths = aligned(named)
    centres, sizes, starts = places.values, lengths.values, bases.values
    half = _half_widths(places, widths[0] if widths else None)
    across = Column(np.concatenate([centres - half, centres + half]), places.kind)
    along = Column(np.concatenate([starts, starts + sizes]), _length_kind(bases, lengths))
    label, colors = checked_label(label), _bar_colors(color, len(sizes))
    horizontal, hollow = flag(horizontal, "horizontal"), flag(hollow, "hollow")
    unit = " s" if lengths.kind == "duration" else ""
    template = None if fmt is None else f"{{value:{checked_format(fmt)}{unit}}}"

    def turned(beside: _T, lengthwise: _T) -> tuple[_T, _T]:
        return (lengthwise, beside) if horizontal else (beside, lengthwise)

    def held_on_log() -> tuple[Floats, Floats]:
        sides = across.values if widths else np.concatenate([centres / 1.5, centres * 1.5])
        return turned(np.concatenate([sides, centres]), _with_room_below(along.values))

    def draw(canvas: Canvas, mark: Mark) -> str:
        beside, lengthwise = turned(canvas.x, canvas.y)
        tips = along.values[len(sizes) :]
        has_tip = sizes != 0 if lengthwise.log else slice(None)
        canvas.place(*turned(centres[has_tip], tips[has_tip]))
        sides = beside(across.values).reshape(2, -1)
        if beside.log and not widths:
            middle = beside(centres)
            sides = middle + np.array([[-0.5], [0.5]]) * _BAR * least_gap(middle[centres > 0], 40)
        if (thin := np.abs(sides[1] - sides[0]) < 1).any():
            sides = np.where(thin, sides.mean(axis=0) + np.array([[-0.5], [0.5]]), sides)
        canvas.not_finite |= not np.isfinite(across.values + along.values).all()
        spans = _within(sides, beside), _within(lengthwise(along.values).reshape(2, -1), lengthwise)
        x, y = (span.T.tolist() for span in turned(*spans))
        tints = colors or [
            "grey" if size < 0 and mark.any_color else mark.look.color for size in sizes.tolist()
        ]
        ink = []
        for k in range(len(sizes)) if len(sizes) <= MANY else longest_bars(*spans).tolist():
            (x0, x1), (y0, y1), size, tint = x[k], y[k], float(sizes[k]), tints[k]
            if math.isnan(x0 + x1 + y0 + y1):
                continue
            box = Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            ink.append(f"<rect {paint(_classes(tint, hollow))} {box.attributes()}/>")
            if template:
                outward = 1.0 if size >= 0 else -1.0
                side = np.array([outward, 0] if horizontal else [0, -outward])
                tip = (x1, (y0 + y1) / 2) if horizontal else ((x0 + x1) / 2, y1)
                value = Text(template, value=size)
                canvas.label(value, "ink", *tip, gap=2, sides=np.array([side, -side]))
        if (known := sizes[~np.isnan(sizes)]).size:
            said = "{name}: {count} bars, from {low} to {high}"
            canvas.describe(label, said, count=len(known), low=known.min(), high=known.max())
        return "".join(ink)

    x, y = turned(across, along)
    mark = Mark(
        draw,
        x,
        y,
        label,
        Style(colors[0] if colors else "gold"),
        _swatch(hollow),
        "outline" if hollow else "area",
        any_color=color is None,
        direct=False,
        places=turned(centres, None),
        held_on_log=held_on_log,
    )
    return faded(mark, alpha)


def histogram(
    values: Data,
    edges: Data | None = None,
    label: Label = "",
    *,
    color: Color | None = None,
    hollow: bool = False,
    shares: bool = False,
    density: bool = False,
    alpha: float | None = None,
) -> Mark:
    """How many `values` fall between `edges`, or in that many bins; with `shares`, what part.

    With `density`, areas are those parts, so that a probability density can be drawn over it.
    """
    data = unordered(values, "values")
    finite = data.values[np.isfinite(data.values)]
    present = int((~np.isnan(data.values)).sum())
    cuts, kind = bin_edges(Column(finite, data.kind), edges)
    counts = np.histogram(finite, cuts)[0]
    unbinned = finite.size - int(counts.sum())
    shares, density = flag(shares, "shares"), flag(density, "density")
    heights = counts / (max(1, present) if shares or density else 1)
    if density:
        if shares or not np.diff(cuts).all():
            raise ValueError("density=True needs edges that differ, and no shares=True")
        heights = heights / np.diff(cuts)
    xs, ys = np.repeat(cuts, 2), np.concatenate([[0], np.repeat(heights, 2), [0]])
    middles = cuts[:-1] / 2 + cuts[1:] / 2
    label, hollow = checked_label(label), flag(hollow, "hollow")

    def draw(canvas: Canvas, mark: Mark) -> str:
        canvas.not_finite |= finite.size < data.values.size
        canvas.unseen[UNBINNED] += unbinned
        canvas.place(middles[counts > 0], heights[counts > 0])
        x, y = _within(canvas.x(xs), canvas.x), _within(canvas.y(ys), canvas.y)
        canvas.placer.avoid_segments(np.array([x[:-1], y[:-1], x[1:], y[1:]]))
        peak = canvas.x.spoken(middles[counts.argmax()])
        canvas.describe(label, "{name}: {count} values, most near {x}", count=present, x=peak)
        return svg.path(svg.polyline(x, y), _classes(mark.look.color, hollow))

    mark = Mark(
        draw,
        Column(xs, kind),
        Column(ys),
        label,
        None if color is None else style_of(color),
        _swatch(hollow),
        "outline" if hollow else "area",
        direct=False,
        places=(middles if (middles == np.round(middles)).all() else None, None),
        held_on_log=lambda: (np.concatenate([xs, middles]), _with_room_below(ys)),
    )
    return faded(mark, alpha)


def band(
    x: Data,
    low: Data,
    high: Data,
    label: Label = "",
    *,
    color: Color | None = None,
    alpha: float | None = None,
) -> Mark:
    """A light wash between two lines."""
    named = {"x": read(x, "x"), "low": read(low, "low"), "high": read(high, "high")}
    if any(is_grid(column.values) for column in named.values()):
        raise ValueError("A band takes one column for each of x, low and high; draw one for each")
    across, bottom, top = aligned(named)
    up = joined(bottom, top, name="A band")

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py = canvas.pixels(across.values, up.values)
        px, (below, above) = px.clip(-1e5, 1e5), py.clip(-1e5, 1e5).reshape(2, -1)
        known = np.concatenate([[False], ~np.isnan(px + below + above), [False]])
        outline, frame = "", canvas.frame
        for start, stop in np.flatnonzero(known[1:] != known[:-1]).reshape(-1, 2).tolist():
            xs = np.concatenate([px[start:stop], px[start:stop][::-1]])
            ys = np.concatenate([below[start:stop], above[start:stop][::-1]])
            if stop - start == 1:
                xs, ys = xs[0] + np.array([-1, 1, 1, -1]), ys.repeat(2)
            outline += svg.polyline(xs, ys)
            is_beside = xs.max() < frame.left or xs.min() > frame.right
            if is_beside or ys.max() < frame.top or ys.min() > frame.bottom:
                canvas.unseen[BEYOND] += stop - start
        return svg.path(outline, f"band {mark.look.classes()}")

    label, style = checked_label(label), style_of(color, usual="grey")
    mark = Mark(draw, across, up, label, style, wash_swatch, "band", color is None, direct=False)
    return faded(mark, alpha)


def wash_swatch(style: Style, x: float, y: float) -> str:
    return f"<rect {paint(f'band {style.color}')} {Box(x, y, x, y).grown(7).attributes()}/>"


def _half_widths(places: Column, given: Column | None) -> Floats | float:
    if given is None:
        alone = max(DAY if places.kind == "date" else 1, 1e-6 * np.abs(places.values[:1]).sum())
        return _BAR * least_gap(places.values, alone) / 2
    if given.kind != ("number" if places.kind == "number" else "duration"):
        raise TypeError("width is a number or, for bars at dates, a duration: timedelta(days=5)")
    return given.values / 2


def _length_kind(bases: Column, lengths: Column) -> Kind:
    if bases.kind == "date" and lengths.kind == "duration":
        return "date"
    if "date" in (bases.kind, lengths.kind):
        raise TypeError(
            "A bar's value is its length; between dates, give base=start and end - start"
        )
    return common_kind([bases, lengths], "A bar, with its base,")


def _bar_colors(given: Color | Sequence[Color] | None, bars: int) -> list[Color]:
    if given is None:
        return []
    if isinstance(given, str):
        return [checked_color(given)] * bars
    colors = [checked_color(color) for color in listed(given, "color", '["gold", "ink"]')]
    if len(colors) != bars:
        raise ValueError(
            f"There are {bars} bars and {len(colors)} colors; give one, or one for each"
        )
    return colors


def _with_room_below(ends: Floats) -> Floats:
    """A bar stands on the floor of a log axis, which must be lower than its tip."""
    return np.concatenate([ends, ends / 1.5])


def _within(pixels: Floats, scale: Scale) -> Floats:
    return np.minimum(np.maximum(pixels, min(scale.pixels)), max(scale.pixels))


def _classes(color: Color, hollow: bool) -> str:
    return f"area {Style(color).classes()}" + (" hollow" if hollow else "")


def _swatch(hollow: bool) -> Callable[[Style, float, float], str]:
    def swatch(style: Style, x: float, y: float) -> str:
        square = Box(x, y, x, y).grown(6)
        return f"<rect {paint(_classes(style.color, hollow))} {square.attributes()}/>"

    return swatch
