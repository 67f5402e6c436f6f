"""Functions of the whole plane: heatmaps, images and contours."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import bitmap, svg
from ..bitmap import Ramp, shade_limits
from ..isolines import isolines
from ..scales import Axis, Floats, Limits, Scale, checked_limits
from ..svg import Box, Color, Dash
from ..text import Label
from .base import Canvas, ColorKey, Mark, Style

Field: TypeAlias = Callable[[Floats, Floats], ArrayLike]

_GRID = 72


def heatmap(
    f: Field,
    label: Label = "",
    *,
    limits: Limits | None = None,
    log: bool = False,
    ramp: Ramp = "sepia",
) -> Mark:
    """`f(x, y)` as a shade behind the whole plot. A `label` adds a colour key."""
    _require_function(f)

    def draw(canvas: Canvas, mark: Mark) -> str:
        given = None if limits is None else checked_limits(limits, log)
        ends, shade = _shade(_sample(f, canvas).tobytes(), given, ramp, log, canvas.frame)
        canvas.shaded = True
        canvas.color_key = ColorKey(Axis(label, ends, log), ramp) if label else None
        canvas.describe(label or "shade", "{name}: from {low} to {high}", low=ends[0], high=ends[1])
        return shade

    return Mark(draw, style=Style(), keyed=bool(label))


def image(values: ArrayLike, *, limits: Limits | None = None, ramp: Ramp = "ink") -> Mark:
    """A two-dimensional array as crisp pixels: `values[i, j]` is centred on x = j, y = i."""
    z = np.asarray(values, dtype=float)
    if z.ndim != 2 or not z.size:
        raise ValueError("image takes a two-dimensional array")
    xs, ys = np.array([-0.5, z.shape[1] - 0.5]), np.array([-0.5, z.shape[0] - 0.5])

    def draw(canvas: Canvas, mark: Mark) -> str:
        ends = shade_limits(z, limits, ramp)
        canvas.shaded = True
        canvas.not_finite |= not np.isfinite(z).all()
        canvas.describe("shade", "{name}: from {low} to {high}", low=ends[0], high=ends[1])
        (x0, x1), (y0, y1) = canvas.pixels(xs, ys)
        upright = z[:: 1 if y0 < y1 else -1, :: 1 if x0 < x1 else -1]
        box = Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        return bitmap.image(Scale(ends, (0, 1))(upright), box, ramp, smooth=False)

    return Mark(draw, xs, ys, style=Style())


def contours(
    f: Field,
    levels: int | Sequence[float] | Floats = 9,
    label: Label = "",
    *,
    log: bool = False,
    color: Color = "sepia",
    dash: Dash = "solid",
    width: float = 0.6,
) -> Mark:
    """Where `f(x, y)` equals each of `levels`; a count spreads that many over its range."""
    _require_function(f)

    def draw(canvas: Canvas, mark: Mark) -> str:
        z = _sample(f, canvas)
        if isinstance(levels, int | np.integer):
            heights = Scale(shade_limits(z, None, "sepia", log), (0, 1), log).spread(levels + 2)[
                1:-1
            ]
        else:
            heights = np.asarray(levels, dtype=float)
        outline, x, y = _trace(z.tobytes(), tuple(heights.tolist()), canvas.frame)
        if label and len(x):
            canvas.placer.avoid(x, y)
            anchors = np.linspace(0.1 * len(x), 0.9 * len(x), 8).astype(int)
            canvas.label(label, color, x[anchors], y[anchors])
        return svg.path(outline, f"stroke {mark.look.classes()}", f' stroke-width="{width:g}"')

    return Mark(draw, style=Style(color, dash))


def _sample(f: Field, canvas: Canvas) -> Floats:
    if f not in canvas.samples:
        x, y = np.meshgrid(canvas.x.spread(_GRID), canvas.y.spread(_GRID)[::-1])
        canvas.samples[f] = np.broadcast_to(np.asarray(f(x, y), dtype=float), x.shape)
        canvas.not_finite |= not np.isfinite(canvas.samples[f]).all()
    return canvas.samples[f]


def _require_function(f: Field) -> None:
    if not callable(f):
        raise TypeError("Give a function f(x, y), and not its values; to draw an array, use image")


# These two are cached, because most sliders move what is on a surface and not the surface.
@lru_cache(maxsize=16)
def _shade(
    samples: bytes, limits: Limits | None, ramp: Ramp, log: bool, frame: Box
) -> tuple[Limits, str]:
    z = np.frombuffer(samples).reshape(_GRID, _GRID)
    ends = shade_limits(z, limits, ramp, log)
    # Each sample is the centre of its pixel, so the image overhangs by half of one.
    dx, dy = frame.width / (2 * _GRID - 2), frame.height / (2 * _GRID - 2)
    box = Box(frame.left - dx, frame.top - dy, frame.right + dx, frame.bottom + dy)
    return ends, bitmap.image(Scale(ends, (0, 1), log)(z), box, ramp, smooth=True)


@lru_cache(maxsize=16)
def _trace(samples: bytes, levels: tuple[float, ...], frame: Box) -> tuple[str, Floats, Floats]:
    z = np.frombuffer(samples).reshape(_GRID, _GRID)
    cell = np.array([frame.width, frame.height]) / (_GRID - 1)
    chains = [frame[:2] + chain * cell for level in levels for chain in isolines(z, level)]
    points = np.concatenate([np.empty((0, 2)), *chains])
    return "".join(svg.polyline(*chain.T) for chain in chains), points[:, 0], points[:, 1]
