"""Functions of the whole plane: heatmaps, images and contours."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np

from .. import bitmap, svg
from ..bitmap import Ramp, given_limits, shade_limits
from ..inputs import Column, Data, Floats, listed, pixel_grid, read, unordered
from ..isolines import isolines
from ..options import count, flag, measure, one_of
from ..scales import Axis, Limits, Scale
from ..svg import Box, Color, Dash
from ..text import Label, checked_label
from .base import CUT_IMAGE, Canvas, ColorKey, Mark, Samples, Style, faded, style_of
from .functions import Function
from .sharpening import sharpened

Field: TypeAlias = Callable[[Any, Any], object]

_MOST_LEVELS = 200
_GRID = 72
_SMOOTH = 0.03  # of the ramp: a sample no further from its neighbours' mean hides no detail


def heatmap(
    f: Field,
    label: Label = "",
    *,
    limits: Limits | None = None,
    log: bool = False,
    ramp: Ramp = "sepia",
    alpha: float | None = None,
) -> Mark:
    """`f(x, y)` as a shade behind the whole plot. A `label` adds a colour key."""
    function, label = Function(f, "heatmap", ("x", "y")), checked_label(label)
    given, log, ramp = given_limits(limits), flag(log, "log"), one_of(ramp, Ramp, "ramp")

    def draw(canvas: Canvas, mark: Mark) -> str:
        samples, frame = _sample(function, canvas), canvas.frame
        ends, shade, rough_share = _shade(samples.values.tobytes(), given, ramp, log, frame)
        if rough_share:
            levels, is_false = Scale(ends, (0, 1), log), rough_share > 0.4
            shade = sharpened(
                shade,
                is_false,
                function,
                canvas,
                samples,
                lambda z: _spread(levels(z), ramp, frame),
            )
        canvas.shaded = True
        if label:
            canvas.color_key = ColorKey(Axis(label, ends, log), ramp)
        canvas.describe(label or "shade", "{name}: from {low} to {high}", low=ends[0], high=ends[1])
        return shade

    return faded(
        Mark(
            draw,
            style=Style(),
            keyed=bool(label),
            shades=None if log else given and (ramp, given),
            kind="Map",
        ),
        alpha,
    )


def image(
    values: Data,
    label: Label = "",
    *,
    extent: Data | None = None,
    limits: Limits | None = None,
    ramp: Ramp = "ink",
    alpha: float | None = None,
) -> Mark:
    """Levels or RGB colours as crisp pixels, first row on top. A `label` adds a key to levels.

    `values[i, j]` is centred on x = j, y = i, unless `extent` gives the picture's sides:
    (left, right, bottom, top).
    """
    z, given, ramp = (
        pixel_grid(values, "An image"),
        given_limits(limits),
        one_of(ramp, Ramp, "ramp"),
    )
    (rows, columns), label = z.shape[:2], checked_label(label)
    ends = shade_limits(z, given, ramp) if z.ndim == 2 else (0, 1)
    keyed = bool(label) and z.ndim == 2
    across, up = _sides((-0.5, columns - 0.5, rows - 0.5, -0.5) if extent is None else extent)

    def draw(canvas: Canvas, mark: Mark) -> str:
        canvas.shaded = True
        if keyed:
            canvas.color_key = ColorKey(Axis(label, ends), ramp)
        canvas.not_finite |= not np.isfinite(z).all()
        canvas.describe(label or "shade", "{name}: from {low} to {high}", low=ends[0], high=ends[1])
        shown, (left, right), cut_x = _laid_along(z.swapaxes(0, 1), across.values, canvas.x)
        shown, (top, bottom), cut_y = _laid_along(shown.swapaxes(0, 1), up.values[::-1], canvas.y)
        canvas.unseen[CUT_IMAGE] += cut_x or cut_y
        box = Box(left, top, right, bottom)
        return bitmap.image(Scale(ends, (0, 1))(shown), box, ramp, smooth=False)

    mark = faded(
        Mark(
            draw,
            across,
            up,
            style=Style(),
            keyed=keyed,
            shades=(ramp, ends),
            fills=True,
            kind="Image",
        ),
        alpha,
    )
    if extent is not None:
        return mark
    return mark._replace(places=(np.arange(float(columns)), np.arange(float(rows))))


def contours(
    f: Field,
    levels: int | Data = 9,
    label: Label = "",
    *,
    log: bool = False,
    color: Color = "sepia",
    dash: Dash = "solid",
    width: float = 0.6,
    alpha: float | None = None,
) -> Mark:
    """Where `f(x, y)` equals each of `levels`; a count spreads that many over its range."""
    function, label = Function(f, "contours", ("x", "y")), checked_label(label)
    style, log, width = style_of(color, dash), flag(log, "log"), measure(width, "width")
    how_many = count(levels, "levels", _MOST_LEVELS) if isinstance(levels, int | np.integer) else 0
    given = unordered(levels, "levels").values
    if given.size > _MOST_LEVELS:
        raise ValueError(f"contours draws at most {_MOST_LEVELS} levels, not {given.size:,}")

    def draw(canvas: Canvas, mark: Mark) -> str:
        z, heights = _sample(function, canvas).values, given
        if how_many:
            scale = Scale(shade_limits(z, None, "sepia", log), (0, 1), log)
            heights = scale.spread(how_many + 2)[1:-1]
        outline, x, y = _trace(z.tobytes(), tuple(heights.tolist()), canvas.frame)
        if label and len(x):
            canvas.placer.avoid(x, y)
            anchors = np.linspace(0.1 * len(x), 0.9 * len(x), 8).astype(int)
            canvas.label(label, style.color, x[anchors], y[anchors])
        return svg.path(outline, f"stroke {mark.look.classes()}", f' stroke-width="{width:g}"')

    return faded(Mark(draw, style=style, kind="Map"), alpha)


def _sides(extent: object) -> tuple[Column, Column]:
    ends = listed(extent, "extent", "(left, right, bottom, top)")
    sides = read(ends[:2], "extent"), read(ends[2:], "extent")
    for values, _ in sides:
        if values.shape != (2,) or not np.isfinite(values).all() or values[0] == values[1]:
            raise ValueError("extent is (left, right, bottom, top): two pairs of different ends")
    return sides


def _laid_along(rows: Floats, ends: Floats, scale: Scale) -> tuple[Floats, Limits, bool]:
    """`rows` in the screen's order, the pixels that they span, and whether any are cut off."""
    first, last = scale(ends).tolist()
    low, high = sorted(scale.pixels)
    start, stop = sorted((first, last))
    step = (ends[1] - ends[0]) / len(rows)
    centres = ends + np.array([step, -step]) / 2
    outermost = scale(centres[centres > 0] if scale.log else centres)
    is_cut = bool(((outermost < low - 0.5) | (outermost > high + 0.5)).any())
    if not scale.log:
        return rows[:: 1 if first < last else -1], (start, stop), is_cut
    # Rows are uneven on a log axis, so each pixel of the screen looks up its own.
    start, stop = min(max(start, low), high), min(max(stop, low), high)
    size = max(1, round(stop - start))
    pixels = start + (np.arange(size) + 0.5) / size * (stop - start)
    at = scale.at((pixels - scale.pixels[0]) / (scale.pixels[1] - scale.pixels[0]))
    return rows[((at - ends[0]) / step).clip(0, len(rows) - 1).astype(int)], (start, stop), is_cut


def _sample(function: Function, canvas: Canvas) -> Samples:
    key = function.f if isinstance(function.f, Hashable) else function  # a poly1d is not
    if key not in canvas.samples:
        function.require_numbers(canvas.x, canvas.y)
        x, y = np.meshgrid(canvas.x.spread(_GRID), canvas.y.spread(_GRID)[::-1])
        started = perf_counter()
        values = function(x, y)
        canvas.samples[key] = Samples(values, perf_counter() - started)
        canvas.not_finite |= not np.isfinite(values).all()
    return canvas.samples[key]


# These two are cached, because most sliders move what is on a surface and not the surface.
@lru_cache(maxsize=16)
def _shade(
    samples: bytes, limits: Limits | None, ramp: Ramp, log: bool, frame: Box
) -> tuple[Limits, str, float]:
    """Also the share of it in which more samples would show more."""
    z = np.frombuffer(samples).reshape(_GRID, _GRID)
    ends = shade_limits(z, limits, ramp, log)
    levels = Scale(ends, (0, 1), log)(z)
    known = np.where(np.isnan(levels), -1, levels.clip(0, 1))
    rough = max((np.abs(np.diff(known, 2, axis)) > 2 * _SMOOTH).mean() for axis in (0, 1))
    return ends, _spread(levels, ramp, frame), float(rough)


def _spread(levels: Floats, ramp: Ramp, frame: Box) -> str:
    """Each sample is the centre of its pixel, so the image overhangs by half of one."""
    dx, dy = frame.width / (2 * len(levels) - 2), frame.height / (2 * len(levels) - 2)
    box = Box(frame.left - dx, frame.top - dy, frame.right + dx, frame.bottom + dy)
    return bitmap.image(levels, box, ramp, smooth=True)


@lru_cache(maxsize=16)
def _trace(samples: bytes, levels: tuple[float, ...], frame: Box) -> tuple[str, Floats, Floats]:
    z = np.frombuffer(samples).reshape(_GRID, _GRID)
    cell = np.array([frame.width, frame.height]) / (_GRID - 1)
    chains = [frame[:2] + chain * cell for level in levels for chain in isolines(z, level)]
    points = np.concatenate([np.empty((0, 2)), *chains])
    return "".join(svg.polyline(*chain.T) for chain in chains), points[:, 0], points[:, 1]
