"""SVG fragments in pixels. Colours are class names, so that the theme decides how they look."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from .colors import Color as Color
from .colors import paint
from .crowds import MANY, topmost, topmost_dots, turning_points
from .scales import Floats
from .text import Phrase, escape

Dash: TypeAlias = Literal["solid", "dashed", "dotted", "dashdot"]
Shape: TypeAlias = Literal["circle", "square", "triangle", "diamond", "cross", "star"]
Setting: TypeAlias = Mapping[str, str | float]

_RESERVED = {ord(character): f"%{ord(character):X}" for character in "%&+="}
_OUTLINES: dict[str, list[tuple[float, float]]] = {
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "triangle": [(0, -1.3), (1.2, 0.85), (-1.2, 0.85)],
    "diamond": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    "cross": [(0, 0), (-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)],
    "star": [
        (radius * np.sin(k * np.pi / 5), -radius * np.cos(k * np.pi / 5))
        for k, radius in enumerate([1.6, 0.68] * 5)
    ],
}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, x: Floats, y: Floats) -> np.ndarray:
        return (x >= self.left) & (x <= self.right) & (y >= self.top) & (y <= self.bottom)

    def attributes(self) -> str:
        return (
            f'x="{self.left:.1f}" y="{self.top:.1f}" '
            f'width="{self.width:.1f}" height="{self.height:.1f}"'
        )


@lru_cache(maxsize=1024)  # from one frame to the next, most text stays where it was
def text(phrase: Phrase, x: float, y: float, font: float, style: str = "", turn: int = 0) -> str:
    """`phrase`, centred on `y`. The styles "middle" and "end" anchor it."""
    if not phrase:
        return ""
    turned = f' transform="rotate({turn} {x:.1f} {y:.1f})"' if turn else ""
    place = f'x="{x:.1f}" y="{y + 0.33 * font:.1f}"{turned}'
    return f"<text {paint(style)} {place}>{phrase.svg(font)}</text>"


def path(outline: str, style: str, attributes: str = "") -> str:
    return f'<path {paint(style)} d="{outline}"{attributes}/>' if outline else ""


def repeated(template: str, *columns: Floats) -> str:
    """`template` once for each row. One `%` for all is several times quicker than a loop."""
    return template * len(columns[0]) % tuple(np.array(columns).T.ravel().tolist())


def polyline(x: Floats, y: Floats) -> str:
    return "M" + repeated("%.1f %.1f ", *turning_points(x, y)).rstrip() if len(x) else ""


def symbols(x: Floats, y: Floats, shape: Shape, radius: float) -> str:
    if len(x) > MANY:
        seen, _ = topmost_dots(x, y, radius)
        x, y = x[seen], y[seen]
    return repeated("M%.1f %.1f" + symbol(shape, radius), x, y)


def strokes(template: str, segments: Floats) -> str:
    """`template` for each column of `segments`, but only once for those on the same pixels."""
    return repeated(template, *segments[:, topmost(*segments)[0]])


@lru_cache(maxsize=256)
def symbol(shape: Shape, radius: float) -> str:
    """Path data, around where the pen is."""
    if shape == "circle":
        arc = f"a{radius:g} {radius:g} 0 1 0 "
        return f"m{-radius:g} 0{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0z"
    moves = np.diff(_OUTLINES[shape], axis=0, prepend=0) * radius
    return "m" + repeated("%.2f %.2f ", *moves.T).rstrip() + "z"


def clipped(segments: Sequence[Floats], box: Box) -> tuple[Floats, np.ndarray]:
    """The parts inside `box` (Liang and Barsky) as rows x0, y0, x1, y1, and whose they are."""
    whole = np.array(segments)
    if box.holds(whole[::2], whole[1::2]).all():
        return whole, np.ones(whole.shape[1], bool)
    x0, y0, x1, y1 = segments
    dx, dy = x1 - x0 + 1e-12, y1 - y0 + 1e-12
    tx = (box.left - x0) / dx, (box.right - x0) / dx
    ty = (box.top - y0) / dy, (box.bottom - y0) / dy
    enter = np.maximum(0, np.maximum(np.minimum(*tx), np.minimum(*ty)))
    leave = np.minimum(1, np.minimum(np.maximum(*tx), np.maximum(*ty)))
    ends = np.array([x0 + enter * dx, y0 + enter * dy, x0 + leave * dx, y0 + leave * dy])
    kept = enter <= leave
    return ends[:, kept], kept


def joined(segments: Floats) -> str:
    """Path data for segments; those that meet become one line, so that dashes run on."""
    x0, y0, x1, y1 = segments
    gaps = np.abs(x0[1:] - x1[:-1]) + np.abs(y0[1:] - y1[:-1]) > 0.01
    cuts = [0, *(gaps.nonzero()[0] + 1).tolist(), len(x0)]
    return "".join(
        f"M{x0[a]:.1f} {y0[a]:.1f}" + repeated(" %.1f %.1f", *turning_points(x1[a:b], y1[a:b]))
        for a, b in pairwise(cuts)
        if a < b
    )


def sets_attribute(setting: Setting | None) -> str:
    """Makes an element set controls when it is clicked."""
    if not setting:
        return ""
    query = "&".join(f"{name}={str(value).translate(_RESERVED)}" for name, value in setting.items())
    return f' data-sets="{escape(query)}"'
