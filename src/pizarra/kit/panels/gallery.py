"""Small images in a grid: digits, weights, mistakes."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from .. import bitmap, svg
from ..bitmap import Ramp, given_limits, shade_limits
from ..inputs import Data, listed, pixel_grid
from ..options import one_of
from ..scales import Limits, Scale
from ..svg import Box
from ..text import Content, Label, Text
from .base import PLOT_ASPECT, Panel, Room, contents

_GAP = 5
_SMALL, _LARGE = 54, 150  # an image asks for a width between these, or for its own if that is more


class Gallery(Panel):
    """Arrays of levels or RGB colours, as large as fits, each with an optional caption.

    Without `limits` each image is shaded over its own range. `aspect` is for a phone.
    """

    aspect = PLOT_ASPECT
    kind = "Images"

    def __init__(
        self,
        images: Iterable[Data],
        captions: Sequence[Content] = (),
        *,
        title: Label = "",
        ramp: Ramp = "ink",
        limits: Limits | None = None,
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        pictures = (
            [images] if getattr(images, "ndim", 0) == 2 else listed(images, "images", "[a, b]")
        )
        self.images = [pixel_grid(picture, "Each of a Gallery's images") for picture in pictures]
        self.captions = contents(captions, "captions")
        self.ramp, self.limits = one_of(ramp, Ramp, "ramp"), given_limits(limits)

    def width_for(self, room: Room, usual: float) -> float:
        in_one_row = len(self.images) * (self._largest() + _GAP)
        return min(max(in_one_row, _LARGE), 1.2 * usual)

    def height_for(self, room: Room) -> float:
        """In as few rows as leave each image large enough to read."""
        if not (count := len(self.images)):
            return self.title_height(room)
        rows = math.ceil(count / max(1, room.width // (_SMALL + _GAP)))
        width = max(1, min(room.width / math.ceil(count / rows) - _GAP, self._largest()))
        row = width * self._shape() + self._caption_height(room) + _GAP
        return self.title_height(room) + rows * row

    def _largest(self) -> float:
        return max([_LARGE, *(image.shape[1] for image in self.images[:1])])

    def _shape(self) -> float:
        """Every cell's height over its width."""
        return float(self.images[0].shape[0] / self.images[0].shape[1])

    def _caption_height(self, room: Room) -> float:
        return 1.35 * room.font if len(self.captions) else 0

    def render(self, room: Room) -> str:
        heading, top = self.heading(room)
        caption_height = self._caption_height(room)
        boxes = self._boxes(Box(1, top, room.width, room.height), caption_height)
        ink = [heading]
        for image, cell in zip(self.images, boxes, strict=True):
            box = cell if image.shape == self.images[0].shape else _in_proportion(image, cell)
            ends = shade_limits(image, self.limits, self.ramp) if image.ndim == 2 else (0, 1)
            levels = Scale(ends, (0, 1))(image)
            ink += [
                bitmap.image(levels, box, self.ramp, False),
                f'<rect class="edge" {box.attributes()}/>',
            ]
            if not np.isfinite(image).all():
                x, y = box.left + box.width / 2, box.top + box.height / 2
                ink.append(
                    svg.text(room.locale.number(math.nan), x, y, room.font, "label middle red")
                )
        captions = [room.locale.phrase(caption) for caption in self.captions]
        for caption, box in zip(captions, boxes, strict=False):
            x, y = box.left + box.width / 2, box.bottom + caption_height / 2
            ink.append(svg.text(caption, x, y, room.font, "name middle"))
        said = ", ".join(caption.plain() for caption in captions)
        facts = [Text("{count} images {captions}", count=len(self.images), captions=said)]
        return self.picture(room, "".join(ink), facts, is_named=bool(captions))

    def _boxes(self, frame: Box, caption_height: float) -> list[Box]:
        count = len(self.images)
        if not count:
            return []
        shape = self._shape()

        def width_with(columns: int) -> float:
            height = frame.height / math.ceil(count / columns) - caption_height - _GAP
            return max(1, min(frame.width / columns - _GAP, height / shape))

        columns = max(range(1, count + 1), key=width_with)
        width = width_with(columns)
        corners = (
            (
                frame.left + i % columns * (width + _GAP),
                frame.top + i // columns * (width * shape + caption_height + _GAP),
            )
            for i in range(count)
        )
        return [Box(x, y, x + width, y + width * shape) for x, y in corners]


def _in_proportion(image: np.ndarray, cell: Box) -> Box:
    """Cells have the first image's shape, which the others may not share."""
    rows, columns = image.shape[:2]
    pixel = min(cell.width / columns, cell.height / rows)
    dx, dy = (
        round(spare / 2, 6) for spare in (cell.width - pixel * columns, cell.height - pixel * rows)
    )
    return Box(cell.left + dx, cell.top + dy, cell.right - dx, cell.bottom - dy)
