"""What surrounds a plot's data: axes, legend and colour key."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .. import bitmap, svg
from ..marks.base import Canvas, ColorKey, Mark
from ..scales import Limits, Scale
from ..svg import Box
from ..text import Phrase
from ..ticks import Ticks
from .base import Room, wrap
from .fitting import Side

KEY_WIDTH = 4.2  # in font sizes
_SWATCH = 24


def y_ticks(side: Side, limits: Limits, height: float, room: Room) -> Ticks:
    return side.ticks(limits, max(4, int(height / (2.3 * room.font))), room.locale)


def x_ticks(side: Side, scale: Scale, room: Room) -> Ticks:
    """As many ticks as fit without their labels touching."""

    def crowded(ticks: Ticks) -> bool:
        pixels = scale.each([at for at, _ in ticks])
        spans = sorted(zip(pixels, (phrase.width(room.font) for _, phrase in ticks), strict=True))
        return any(b - a < (wa + wb) / 2 + 3 for (a, wa), (b, wb) in pairwise(spans))

    most = max(3, int((scale.pixels[1] - scale.pixels[0]) / (2.7 * room.font)))
    ticks = side.ticks(scale.limits, most, room.locale)
    # Skipping every other date would leave hours without their day.
    while side.kind == "date" and most > 2 and crowded(ticks):
        most -= 1
        ticks = side.ticks(scale.limits, most, room.locale)
    stride = 1
    while crowded(ticks[::stride]):
        stride += 1
    return ticks[::stride]


def axes(
    canvas: Canvas, room: Room, titles: tuple[Phrase, Phrase], across: Ticks, up: Ticks
) -> str:
    xs, ys = canvas.x.each([at for at, _ in across]), canvas.y.each([at for at, _ in up])
    labels = tuple(phrase for _, phrase in (*across, *up))
    size = room.width, room.height, room.font
    return _axes(canvas.frame, size, titles, xs, ys, labels, canvas.shaded)


@lru_cache(maxsize=32)  # from one frame to the next, most axes stay as they were
def _axes(
    frame: Box,
    size: tuple[float, float, float],
    titles: tuple[Phrase, Phrase],
    xs: tuple[float, ...],
    ys: tuple[float, ...],
    labels: tuple[Phrase, ...],
    shaded: bool,
) -> str:
    width, height, font = size
    grid = "" if shaded else f"M{frame.left:.1f} %.1fH{frame.right:.1f}" * len(ys) % ys
    ink = [
        svg.path(grid, "grid"),
        svg.path(
            f"M{frame.left:.1f} {frame.top:.1f}V{frame.bottom:.1f}H{frame.right:.1f}"
            + f"M%.1f {frame.bottom:.1f}v4" * len(xs) % xs
            + f"M{frame.left:.1f} %.1fh-4" * len(ys) % ys,
            "axis",
        ),
    ]
    for x, phrase in zip(xs, labels, strict=False):
        x = _within(x, phrase.width(font), width)
        ink.append(svg.text(phrase, x, frame.bottom + font * 0.95, font, "tick middle"))
    for y, phrase in zip(ys, labels[len(xs) :], strict=True):
        ink.append(svg.text(phrase, frame.left - 7, y, font, "tick end"))
    x_lines = wrap(titles[0], width, font)
    for row, line in enumerate(reversed(x_lines)):
        x = _within((frame.left + frame.right) / 2, line.width(font), width)
        ink.append(svg.text(line, x, height - font * (0.8 + 1.2 * row), font, "name middle"))
    for row, line in enumerate(wrap(titles[1], height - frame.top, font)):
        length = line.width(font)
        y = frame.top + _within(frame.height / 2, length, height - frame.top)
        ink.append(svg.text(line, font * (0.65 + 1.2 * row), y, font, "name middle", turn=-90))
    return "".join(ink)


def legend(marks: Sequence[Mark], room: Room, top: float) -> tuple[str, float]:
    """Rows of swatches and labels from `top` down, and the height that they take."""
    ink, x, rows, step = [], 0.0, 0, room.font * 1.35
    for mark in marks:
        assert mark.swatch
        phrase = room.locale.phrase(mark.label)
        width = _SWATCH + phrase.width(room.font)
        if not rows or x + width > room.width:
            x, rows = 0.0, rows + 1
        y = top + (rows - 0.6) * step
        ink += [
            mark.swatch(mark.look, x + 10, y),
            svg.text(phrase, x + _SWATCH, y, room.font, "name"),
        ]
        x += width + 10
    return "".join(ink), rows * step


def color_key(key: ColorKey, frame: Box, room: Room) -> str:
    assert key.axis.limits
    font = room.font
    bar = Box(frame.right + 8, frame.top + 1.6 * font, frame.right + 17, frame.bottom)
    scale = Scale(key.axis.limits, (bar.bottom, bar.top), key.axis.log)
    title = room.locale.phrase(key.axis.title)
    x = min(bar.left, room.width - title.width(font))
    ink = [
        bitmap.image(np.linspace(1, 0, 32)[:, None], bar, key.ramp, smooth=True),
        f'<rect class="grid" {bar.attributes()}/>',
        svg.text(title, x, frame.top + font / 2, font, "name label"),
    ]
    for at, phrase in y_ticks(Side("y", key.axis, []), key.axis.limits, bar.height * 0.7, room):
        x = min(bar.right + 4, room.width - phrase.width(font))
        ink.append(svg.text(phrase, x, float(scale(at)), font, "tick"))
    return "".join(ink)


def _within(centre: float, size: float, total: float) -> float:
    return max(min(centre, total - size / 2), size / 2)
