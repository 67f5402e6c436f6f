"""What surrounds a plot's data: axes, legend, colour key and remarks."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .. import bitmap, svg
from ..marks.base import UNBINNED, Canvas, ColorKey, Mark
from ..scales import Limits, Scale
from ..svg import Box
from ..text import Label, Phrase, Text
from ..ticks import Ticks
from .base import Room, wrap
from .fitting import Side

KEY_WIDTH = 4.2  # in font sizes
_SWATCH = 24
_SLANT = 40  # degrees


def y_ticks(side: Side, limits: Limits, height: float, room: Room) -> Ticks:
    """As many ticks as fit without their labels touching."""
    ticks = side.ticks(limits, max(4, int(height / (2.3 * room.font))), room.locale)
    if height > 5 * room.font and side.axis.ticks is None and not side.axis.log:
        return ticks
    scale = Scale(limits, (0, height), side.axis.log)

    def crowded(ticks: Ticks) -> bool:
        pixels = sorted(scale.each([at for at, _ in ticks]))
        return any(b - a < 0.95 * room.font for a, b in pairwise(pixels))

    if not crowded(ticks):
        return ticks
    fewer = side.ticks(limits, 2, room.locale)
    return _thinned(fewer if len(fewer) > 1 else ticks, crowded)


def slant(names: Sequence[str], room: Room) -> float:
    """Names that do not fit side by side are all kept, on a slant: the height that this adds."""
    if not names:
        return 0
    widest = max(room.locale.phrase(name).width(room.font) for name in names)
    fits = (widest + 3) * len(names) < room.width - 5 * room.font
    return 0 if fits else min(widest * math.sin(math.radians(_SLANT)), 0.4 * room.height)


def x_ticks(side: Side, scale: Scale, room: Room, slanted: bool = False) -> Ticks:
    """As many ticks as fit without their labels touching."""

    def crowded(ticks: Ticks) -> bool:
        pixels = scale.each([at for at, _ in ticks])
        widths = (1.2 * room.font if slanted else phrase.width(room.font) for _, phrase in ticks)
        spans = sorted(zip(pixels, widths, strict=True))
        return any(b - a < (wa + wb) / 2 + 3 for (a, wa), (b, wb) in pairwise(spans))

    most = max(3, int((scale.pixels[1] - scale.pixels[0]) / (2.7 * room.font)))
    ticks = side.ticks(scale.limits, most, room.locale)
    # Skipping every other date would leave hours without their day.
    while side.kind == "date" and most > 2 and crowded(ticks):
        most -= 1
        ticks = side.ticks(scale.limits, most, room.locale)
    return _thinned(ticks, crowded)


def _thinned(ticks: Ticks, crowded: Callable[[Ticks], bool]) -> Ticks:
    stride = 1
    while crowded(ticks[::stride]):
        stride += 1
    return ticks[::stride]


def axes(
    canvas: Canvas,
    room: Room,
    titles: tuple[Phrase, Phrase],
    across: Ticks,
    up: Ticks,
    slanted: bool,
) -> str:
    xs, ys = canvas.x.each([at for at, _ in across]), canvas.y.each([at for at, _ in up])
    labels = tuple(phrase for _, phrase in (*across, *up))
    size = room.width, room.height, room.font
    return _axes(canvas.frame, size, titles, xs, ys, labels, canvas.shaded, slanted)


@lru_cache(maxsize=32)  # from one frame to the next, most axes stay as they were
def _axes(
    frame: Box,
    size: tuple[float, float, float],
    titles: tuple[Phrase, Phrase],
    xs: tuple[float, ...],
    ys: tuple[float, ...],
    labels: tuple[Phrase, ...],
    shaded: bool,
    slanted: bool,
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
        if slanted:
            ink.append(svg.text(phrase, x, frame.bottom + font * 0.7, font, "tick end", -_SLANT))
        else:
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
    ramp = bitmap.image(np.linspace(1, 0, 32)[:, None], bar, key.ramp, smooth=True)
    ink = [
        ramp if key.alpha == 1 else f'<g style="--alpha:{key.alpha:g}">{ramp}</g>',
        f'<rect class="grid" {bar.attributes()}/>',
        svg.text(title, x, frame.top + font / 2, font, "name label"),
    ]
    for at, phrase in y_ticks(Side("y", key.axis, []), key.axis.limits, bar.height * 0.7, room):
        x = min(bar.right + 4, room.width - phrase.width(font))
        ink.append(svg.text(phrase, x, float(scale(at)), font, "tick"))
    return "".join(ink)


def remark(canvas: Canvas, alert: Label, cropped: bool) -> None:
    """Say what is amiss, once the marks are drawn."""
    _raise_alert(canvas, alert)
    _note_unseen(canvas, cropped)


def _raise_alert(canvas: Canvas, alert: Label) -> None:
    alert = alert or ("Some values are infinite or undefined" if canvas.not_finite else "")
    if not alert:
        return
    canvas.facts.append(alert)
    frame, font = canvas.frame, canvas.font
    lines = wrap(canvas.locale.phrase(alert), frame.width - 8, font)
    for row, phrase in enumerate(lines):
        x, y = frame.left + frame.width / 2, frame.top + font * (0.9 + 1.35 * row)
        half = phrase.width(font) / 2 + 5
        box = Box(x - half, y - font * 0.7, x + half, y + font * 0.7)
        canvas.placer.reserve(box)
        canvas.on_top.append(f'<rect class="alert" rx="4" {box.attributes()}/>')
        canvas.on_top.append(svg.text(phrase, x, y, font, "alert middle"))


def _note_unseen(canvas: Canvas, cropped: bool) -> None:
    """Count, in a free corner, the values that the plot has no place for."""
    for template, count in canvas.unseen.items():
        if count and (template == UNBINNED or not cropped):
            note, box = Text(template, count=count), canvas.frame
            canvas.facts.append(note)
            x, y = [box.right, box.left] * 2, [box.top] * 2 + [box.bottom] * 2
            inwards = np.array([(-1, 1), (1, 1), (-1, -1), (1, -1), (-1, 3), (1, 3)], float)
            canvas.label(note, "red", x, y, gap=2, sides=inwards)


def _within(centre: float, size: float, total: float) -> float:
    return max(min(centre, total - size / 2), size / 2)
