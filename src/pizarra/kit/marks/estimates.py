"""Densities and error bars."""

import math

import numpy as np

from .. import svg
from ..colors import Color
from ..inputs import MOST_POINTS, Column, Data, Floats, aligned, read, unordered
from ..options import flag, measure
from ..svg import Dash
from ..text import Label, checked_label
from .areas import band
from .base import Canvas, Mark, Style, faded, style_of
from .categories import categorical
from .lines import line

_CELLS, _REACH = 16, 5  # to a bandwidth; and bandwidths to where a kernel is nothing
_CAP = 4.0  # pixels either side


def density(
    values: Data,
    label: Label = "",
    *,
    bandwidth: float | None = None,
    color: Color | None = None,
    dash: Dash | None = None,
    width: float = 2.5,
    hollow: bool = False,
    alpha: float | None = None,
) -> Mark:
    """A Gaussian kernel estimate. `bandwidth` is the kernel's deviation, or else Scott's."""
    data, hollow = unordered(values, "values"), flag(hollow, "hollow")
    if data.kind != "number":
        raise TypeError(f"density takes numbers, not {data.kind}s; use histogram for those")
    finite = data.values[np.isfinite(data.values)]
    given = None if bandwidth is None else measure(bandwidth, "bandwidth", least=1e-300)
    x, y = kernel_estimate(finite, given)
    outline = line(x, y, checked_label(label), color=color, dash=dash, width=width)
    wash = faded(band(x, 0, y), alpha)

    def draw(canvas: Canvas, mark: Mark) -> str:
        canvas.not_finite |= finite.size < data.values.size
        under = "" if hollow else wash.draw(canvas, mark)
        return under + outline.draw(canvas, mark)

    return outline._replace(draw=draw, y=wash.y)


def kernel_estimate(values: Floats, bandwidth: float | None) -> tuple[Floats, Floats]:
    """Each value is shared between its two nearest cells, and the cells are blurred."""
    if not values.size:
        return values, values
    low, high = float(values.min()), float(values.max())
    if bandwidth is None and low == high:
        raise ValueError("A density needs values that differ, or a bandwidth")
    spread = bandwidth or float(values.std(ddof=1)) * values.size**-0.2
    step, margin = spread / _CELLS, _CELLS * _REACH
    if not (0 < step < math.inf and (high - low) / step < MOST_POINTS):
        raise ValueError(f"A bandwidth of {spread:.3g} does not suit values {low:g} to {high:g}")
    part, whole = np.modf((values - low) / step)
    cells, size = whole.astype(np.intp), int(whole.max()) + 2
    weights = np.bincount(cells, 1 - part, size) + np.bincount(cells + 1, part, size)
    kernel = np.exp(-0.5 * (np.arange(-margin, margin + 1) / _CELLS) ** 2)
    heights = np.convolve(weights, kernel) / (values.size * spread * math.sqrt(2 * math.pi))
    shown = slice(2 * _CELLS, -2 * _CELLS, 2)
    return (low + step * (np.arange(len(heights)) - margin))[shown], heights[shown]


@categorical
def errorbars(
    x: Data,
    y: Data,
    error: Data,
    label: Label = "",
    *,
    horizontal: bool = False,
    color: Color | None = None,
    width: float = 1.6,
    size: float = 3.6,
    alpha: float | None = None,
) -> Mark:
    """Dots with a bar of `error` either way. Two rows of errors are those below and above."""
    errors, kind = read(error, "error")
    below, above = errors if errors.ndim == 2 and len(errors) == 2 else (errors, errors)
    if (errors < 0).any():
        raise ValueError("error is a distance; between two ends, give [y - low, high - y]")
    named = {"x": read(x, "x"), "y": read(y, "y"), "error": Column(below), "above": Column(above)}
    across, up, (below, _), (above, _) = aligned(named)
    horizontal, label = flag(horizontal, "horizontal"), checked_label(label)
    width, size = measure(width, "width"), measure(size, "size")
    middle, beside = (across, up) if horizontal else (up, across)
    if kind != ("number" if middle.kind == "number" else "duration"):
        raise TypeError("error is a number or, beside dates, a duration: timedelta(days=5)")
    ends = np.concatenate([middle.values - below, middle.values + above])
    twice = np.tile(beside.values, 2)

    def ink(style: Style, x: Floats, y: Floats, bars: Floats, caps: Floats) -> str:
        cap = (
            f"M%.1f %.1fm0 -{_CAP}v{2 * _CAP}" if horizontal else f"M%.1f %.1fm-{_CAP} 0h{2 * _CAP}"
        )
        outline = svg.strokes("M%.1f %.1f %.1f %.1f", bars) + svg.strokes(cap, caps)
        strokes = svg.path(outline, f"stroke {style.color}", f' stroke-width="{width:g}"')
        return strokes + svg.path(svg.symbols(x, y, style.shape, size), f"fill {style.color}")

    def draw(canvas: Canvas, mark: Mark) -> str:
        px, py, inside = canvas.place(across.values, up.values)
        tips = np.array(canvas.pixels(*((ends, twice) if horizontal else (twice, ends))))
        bars, _ = svg.clipped([*tips[:, : len(px)], *tips[:, len(px) :]], canvas.frame)
        canvas.placer.avoid_segments(bars)
        canvas.describe(label, "{name}: {count} points", count=len(px))
        caps = tips[:, canvas.frame.grown(0.5).holds(*tips)]  # a bar that is cut has no cap
        return ink(mark.look, px[inside], py[inside], bars, caps)

    def swatch(style: Style, x: float, y: float) -> str:
        dx, dy = (8, 0) if horizontal else (0, 8)
        bar = np.array([[x - dx], [y - dy], [x + dx], [y + dy]])
        return ink(style, np.array([x]), np.array([y]), bar, bar.reshape(2, 2).T)

    along = Column(np.concatenate([ends, middle.values]), middle.kind)
    held = (along, beside) if horizontal else (beside, along)
    style = None if color is None else style_of(color)
    return faded(Mark(draw, *held, label, style, swatch, "dots", direct=False), alpha)
