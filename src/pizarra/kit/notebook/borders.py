"""A figure's own title, labels and legends, which stand around its plots."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

_GAP = 6


class Border(NamedTuple):
    artist: Any
    box: np.ndarray  # where matplotlib draws it
    side: int  # left, bottom, right or top, as in a box
    depth: float  # from the plots to its far edge

    def shift(self, plots: Bbox, size: tuple[float, float]) -> np.ndarray:
        """What takes it to its place beside `plots`, and keeps it in a room of this `size`."""
        shift = np.maximum(-self.box[:2], np.minimum(size - self.box[2:], 0))
        edge = plots.extents[self.side] + (self.depth if self.side > 1 else -self.depth)
        shift[self.side % 2] = edge - self.box[self.side]
        return np.asarray(shift)


def borders(figure: Any, plots: Bbox, renderer: Any) -> list[Border]:
    """`plots` is where the author had them, in fractions of the figure. Words among them stay."""
    found = []
    for artist in (*figure.legends, *figure.texts):
        box = artist.get_window_extent(renderer)
        if not (artist.get_visible() and box.width):
            continue
        x, y = box.get_points().mean(axis=0) / figure.bbox.size
        beyond = np.array([plots.x0 - x, plots.y0 - y, x - plots.x1, y - plots.y1])
        if isinstance(artist, Legend):
            # At the edge that is nearest. In a corner, at that which loses less room to it.
            gaps = np.append(box.min, figure.bbox.size - box.max).clip(20)
            beyond = 1 / (gaps + np.tile(box.size / figure.bbox.size, 2))
        if artist is figure._suptitle or beyond.max() > 0:
            side = 3 if artist is figure._suptitle else int(beyond.argmax())
            found.append(Border(artist, box.extents, side, box.size[side % 2] + _GAP))
    for i, border in enumerate(found):
        along = 1 - border.side % 2
        start, end = border.box[along::2]
        inner = [
            other.depth
            for other in found[:i]
            if other.side == border.side and other.box[along] < end and start < other.box[along + 2]
        ]
        found[i] = border._replace(depth=border.depth + max(inner, default=0))
    return found


def within(found: list[Border], size: tuple[float, float]) -> Bbox:
    """The room that they leave."""
    left, low, right, high = (
        2 + min(max((b.depth for b in found if b.side == side), default=0), 0.4 * size[side % 2])
        for side in range(4)
    )
    return Bbox([(left, low), (max(size[0] - right, left + 1), max(size[1] - high, low + 1))])
