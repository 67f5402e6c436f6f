"""A dense network in which each neuron is a picture of what it computes."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .. import bitmap, svg
from ..inputs import Data, Floats, listed, pixel_grid, read
from ..svg import Box
from ..text import Label
from .base import PLOT_ASPECT, Panel, Room, contents

_GAP = 1 / 6  # between two pictures, as a share of one
_LARGEST = 64
_FAINT = 0.25  # a picture is shaded over its own range, unless that is less than this
_SHADES = 24  # of each sign; so few compress well
_WIDTHS = 8  # edges of one sign and width share a path


class Neurons(Panel):
    """`layers` of square pictures from left to right, gold where positive and grey where negative.

    `weights[k][j, i]` joins picture j of layer k to picture i of the next. `names` stand beside
    the first layer's pictures, and `captions` under the layers. `aspect` is for a phone.
    """

    aspect = PLOT_ASPECT
    kind = "Diagram"

    def __init__(
        self,
        layers: Sequence[Data],
        weights: Sequence[Data],
        names: Sequence[Label] = (),
        captions: Sequence[Label] = (),
        *,
        title: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        self.layers = [_pictures(layer) for layer in listed(layers, "layers", "[inputs, outputs]")]
        self.weights = [read(W, "weights").values for W in listed(weights, "weights", "[W1, W2]")]
        needed = list(pairwise(map(len, self.layers)))
        if not needed:
            raise ValueError("Neurons needs two layers or more; for one, use a Gallery")
        if (given := [W.shape for W in self.weights]) != needed:
            raise ValueError(f"These layers need weights of the shapes {needed}, not {given}")
        self.names, self.captions = contents(names, "names"), contents(captions, "captions")

    def width_for(self, room: Room, usual: float) -> float:
        return 1.3 * usual

    def height_for(self, room: Room) -> None:
        return None

    def render(self, room: Room) -> str:
        font, phrase = room.font, room.locale.phrase
        heading, top = self.heading(room)
        names = [phrase(name) for name in self.names]
        left = max((name.width(font) + 6 for name in names), default=1)
        frame = Box(left, top, room.width - 1, room.height - (1.6 * font if self.captions else 1))
        boxes = _lay_out([len(layer) for layer in self.layers], frame)
        ink = [heading, _edges(self.weights, boxes), *map(_column, self.layers, boxes)]
        if not all(np.isfinite(array).all() for array in (*self.layers, *self.weights)):
            alert = phrase("Some values are infinite or undefined")
            ink.append(svg.text(alert, room.width / 2, top + font, font, "label middle red"))
        for name, box in zip(names, boxes[0], strict=False):
            ink.append(svg.text(name, box.left - 5, box.top + box.height / 2, font, "end"))
        for caption, (box, *_) in zip(map(phrase, self.captions), boxes, strict=False):
            half = caption.width(font) / 2
            x = min(max(box.left + box.width / 2, half), room.width - half)
            ink.append(svg.text(caption, x, room.height - 0.7 * font, font, "tick middle"))
        sizes = " → ".join(str(len(layer)) for layer in self.layers)
        return self.picture(room, "".join(ink), ["Network diagram", sizes, *self.names])


def _pictures(layer: object) -> Floats:
    pictures = [pixel_grid(each, "Each picture") for each in listed(layer, "Each layer", "[a, b]")]
    if not pictures or any(each.shape != (len(pictures[0]),) * 2 for each in pictures):
        raise ValueError("Each layer of Neurons lists one or more square arrays, all of one size")
    return np.array(pictures)


def _lay_out(counts: list[int], frame: Box) -> list[list[Box]]:
    """Each layer's pictures are as large as fit, leaving half of the width to the edges."""
    widest = min(_LARGEST, frame.width / (2 * len(counts) - 1))
    sides = [max(1, min(widest, frame.height / (count * (1 + _GAP)))) for count in counts]
    between = (frame.width - sum(sides)) / (len(counts) - 1)
    boxes, x = [], frame.left
    for count, side in zip(counts, sides, strict=True):
        top = frame.top + (frame.height - side * (count + (count - 1) * _GAP)) / 2
        tops = (top + i * side * (1 + _GAP) for i in range(count))
        boxes.append([Box(x, y, x + side, y + side) for y in tops])
        x += side + between
    return boxes


def _column(pictures: Floats, boxes: list[Box]) -> str:
    """One image for the whole layer, since each image carries a palette larger than its pixels."""
    count, side, _ = pictures.shape
    known = np.where(np.isfinite(pictures), pictures, 0)
    strength = known / np.abs(known).max(axis=(1, 2), keepdims=True).clip(_FAINT)
    # The gaps must be a whole number of rows, so some sizes are enlarged first.
    zoom = round(1 / _GAP) // np.gcd(side, round(1 / _GAP))
    side, gap = side * zoom, round(side * zoom * _GAP)
    rows = np.zeros((count, side + gap, side))
    rows[:, :side] = (strength * _SHADES).round().repeat(zoom, 1).repeat(zoom, 2) / _SHADES
    whole = Box(boxes[0].left, boxes[0].top, boxes[0].right, boxes[-1].bottom)
    image = bitmap.image(rows.reshape(-1, side)[:-gap] / 2 + 0.5, whole, "signed", smooth=True)
    outline = "".join(
        f"M{b.left:.1f} {b.top:.1f}H{b.right:.1f}V{b.bottom:.1f}H{b.left:.1f}z" for b in boxes
    )
    return image + svg.path(outline, "stroke ink", ' stroke-width="1.2"')


def _edges(weights: list[Floats], boxes: list[list[Box]]) -> str:
    """Curves that are wider and darker for larger weights. Negative ones are grey and dashed."""
    curves = []
    for W, (sources, targets) in zip(weights, pairwise(boxes), strict=True):
        y0, y1 = (np.array([b.top + b.height / 2 for b in side]) for side in (sources, targets))
        x, dx = sources[0].right, targets[0].left - sources[0].right
        grade = np.rint(_WIDTHS * np.tanh(np.nan_to_num(W) / 2))
        columns = np.broadcast_arrays(grade, x, y0[:, None], dx, y1 - y0[:, None])
        curves.append(np.reshape(columns, (5, -1)))
    grades, *places = np.hstack(curves)
    ink = []
    for grade in sorted(set(grades.tolist()), key=abs):
        x, y, dx, dy = (place[grades == grade] for place in places)
        outline = svg.repeated(
            "M%.0f %.0fc%.0f 0 %.0f %.0f %.0f %.0f", x, y, dx / 2, dx / 2, dy, dx, dy
        )
        size = abs(grade) / _WIDTHS
        look = f' stroke-width="{0.5 + 3 * size:.1f}" opacity="{0.2 + 0.7 * size:.2f}"'
        if grade < 0:
            look += ' stroke-dasharray="5 2" style="stroke-linecap:butt"'
        ink.append(svg.path(outline, "stroke gold" if grade > 0 else "stroke grey", look))
    return "".join(ink)
