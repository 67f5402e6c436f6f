"""Fits a figure's axes into a room. They keep their order and their proportions, however they were
placed, and each gap between them becomes what their labels need."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes._base import _AxesBase
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.image import AxesImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..scales import Limits
from .fitting import measured
from .grids import Plan, is_bar

_BAR = 14  # the thickness of a colour bar
_GAP, _BARE_GAP = 12, 5  # between plots with labels, and without
_MOST_MARGIN = 0.4  # of the room
_AROUND_3D = (30, 22, 48, 0)  # its labels have no place until they are drawn


class _Place:
    """Axes that share a `home`, in fractions of the figure: a plot and its twins, say."""

    def __init__(self, home: Sequence[float], members: list[Any]) -> None:
        self.home, self.members = home, members
        self._views = [axes.viewLim.get_points().copy() for axes in members]
        self.thin: int | None = None  # for a colour bar, the direction in which it does not grow
        if all(map(is_bar, members)):
            self.thin = int(members[0]._colorbar.orientation == "horizontal")
            for axes in members:
                axes._colorbar_info = {"aspect": None}
                axes.set_box_aspect(None)

    def move(self, box: np.ndarray, renderer: Any) -> None:
        """Afterwards `box` is what it fills of that, which for an image may be less."""
        if self.thin is not None:
            box[self.thin + 2] = box[self.thin] + _BAR
        fractions = Bbox(box.reshape(2, 2) / renderer.get_canvas_width_height())
        for axes, view in zip(self.members, self._views, strict=True):
            axes.viewLim.set_points(view.copy())  # `axis("equal")` changes it with the box
            axes._set_position(fractions)
        for axes in self.members:
            locator = axes.get_axes_locator()
            axes.apply_aspect(locator(axes, renderer) if locator else None)
        self.box = _union([axes.bbox for axes in self.members])

    def margins(self, renderer: Any) -> np.ndarray:
        """How far its words reach to the left, down, to the right and up."""
        ink = _union([_ink(axes, renderer) for axes in self.members])
        return np.asarray((ink - self.box) * (-1, -1, 1, 1))


def arrange(plan: Plan, room: Bbox, renderer: Any, held: dict[str, Limits]) -> Bbox:
    """Returns what they take of `room`.

    Margins only grow from those in `held`, so that a plot keeps still under a slider.
    """
    sharing: dict[tuple[float, ...], list[Any]] = {}
    for axes, home in plan.homes.items():
        sharing.setdefault(tuple(np.round(home.extents, 3).tolist()), []).append(axes)
    places = [_Place(*each) for each in sharing.items()]
    names = [f"margins {i}/{len(places)} {end}" for i in range(len(places)) for end in "01"]
    is_held = names[0] in held
    margins = np.reshape([held.get(name, (0, 0)) for name in names], (-1, 4))
    most = _MOST_MARGIN * np.tile(room.size, 2)
    # Ticks and words change with the size of their plot, so it takes a few tries.
    for attempt in range(3):
        taken = _place(places, margins, plan.widest, room, renderer)
        needed = np.clip([place.margins(renderer) for place in places], plan.margins, most)
        is_free = attempt < 2 and not is_held
        if (needed - margins).max() < 2 and not (is_free and (margins - needed).max() > _GAP):
            break
        margins = needed if is_free else np.maximum(margins, needed)
    else:
        taken = _place(places, margins, plan.widest, room, renderer)
    held.update(zip(names, map(tuple, margins.reshape(-1, 2).tolist()), strict=True))
    return taken


def _place(
    places: list[_Place], margins: np.ndarray, widest: float, room: Bbox, renderer: Any
) -> Bbox:
    lines = [_Line(places, margins.tolist(), direction) for direction in (0, 1)]
    scales = np.array([line.scale_for(size) for line, size in zip(lines, room.size, strict=True)])
    plots = [i for i, place in enumerate(places) if place.thin is None]
    if plots:
        left, low, right, high = places[plots[0]].home
        scales[0] = min(scales[0], widest * scales[1] * (high - low) / max(right - left, 1e-3))
    for _ in range(2):
        xs, ys = (line.edges(scale) for line, scale in zip(lines, scales, strict=True))
        size = np.array([xs[inf], ys[inf]])
        corner = room.min + (room.size - size) / 2
        homes = (place.home for place in places)
        boxes = np.array([(xs[a], ys[b], xs[c], ys[d]) for a, b, c, d in homes]) + [*corner] * 2
        for place, box in zip(places, boxes, strict=True):
            place.move(box, renderer)
        # Images and the like do not fill their places, which then close up.
        filled = [_size(places[i].box) / np.maximum(_size(boxes[i]), 1) for i in plots]
        share = np.clip(np.max(filled or [(1, 1)], axis=0), 0.01, 1)
        if share.min() > 0.99:
            break
        scales *= share
    return Bbox([corner, corner + size])


class _Line:
    """The edges of the places in one direction, between -inf and inf for those of the whole."""

    def __init__(self, places: list[_Place], margins: list[list[float]], direction: int) -> None:
        low, high, across = direction, direction + 2, 1 - direction
        growing = [(p.home[low], p.home[high]) for p in places if p.thin != direction]
        # Each says that an edge lies beyond another by so many pixels, and so much of the scale.
        self._rules = [
            (end, start, 0.0, (end - start) * any(a <= start < b for a, b in growing))
            for start, end in pairwise(sorted({p.home[i] for p in places for i in (low, high)}))
        ]
        self._growth = sum(rule[3] for rule in self._rules) or 1
        for place, margin in zip(places, margins, strict=True):
            start, end = place.home[low], place.home[high]
            self._rules += [(start, -inf, margin[low], 0), (inf, end, margin[high], 0)]
            self._rules += [(end, start, _BAR, 0)] * (place.thin == direction)
        homes = (place.home for place in places)
        for (a, of_a), (b, of_b) in permutations(zip(homes, margins, strict=True), 2):
            if a[high] < b[low] and a[across] < b[across + 2] and b[across] < a[across + 2]:
                gap = _GAP if any(of_a) or any(of_b) else _BARE_GAP
                self._rules.append((b[low], a[high], of_a[high] + gap + of_b[low], 0))
        self._rules.sort()

    def edges(self, scale: float) -> dict[float, float]:
        found = {-inf: 0.0}
        for edge, before, pixels, share in self._rules:
            found[edge] = max(found.get(edge, 0), found.get(before, 0) + pixels + share * scale)
        return found

    def scale_for(self, length: float) -> float:
        scale = most = length / self._growth
        for _ in range(8):
            if (excess := self.edges(scale)[inf] - length) < 0.5:
                break
            scale -= excess / self._growth
        return max(scale, most / 8)


def _ink(axes: Any, renderer: Any) -> Any:
    """Data is clipped to its plot, and a legend that is not sent elsewhere lies within it."""
    if axes.name == "3d":
        around = Bbox(axes.bbox.get_points() + np.reshape(_AROUND_3D, (2, 2)) * [[-1], [1]])
        return Bbox.union([around, axes.title.get_window_extent(renderer)])
    usual = Line2D | Patch | Collection | AxesImage | Axis | Text | Legend | _AxesBase
    others = [child for child in axes.get_children() if not isinstance(child, usual)]
    legend = axes.get_legend()
    if legend and (legend._bbox_to_anchor is not None or isinstance(legend._loc, tuple)):
        others.append(legend)
    others = [each for each in others if each.get_visible() and each.get_in_layout()]
    boxes = [axes.get_tightbbox(renderer, bbox_extra_artists=others)]
    boxes += [_ink(inset, renderer) for inset in axes.child_axes if inset.get_visible()]
    texts = [text for text in axes.texts if text.get_in_layout() and not text.get_clip_on()]
    _, anchors, spans = measured(texts, renderer)
    is_near = (abs(anchors - axes.bbox.get_points().mean(axis=0)) < 1.5 * axes.bbox.size).all(1)
    if len(corners := (anchors[:, None] + spans)[is_near].reshape(-1, 2)):
        boxes.append(Bbox([corners.min(axis=0), corners.max(axis=0)]))
    return Bbox.union(boxes) if len(boxes) > 1 else boxes[0]


def _union(boxes: Sequence[Any]) -> np.ndarray:
    return np.asarray((Bbox.union(boxes) if len(boxes) > 1 else boxes[0]).extents)


def _size(box: np.ndarray) -> np.ndarray:
    return np.asarray(box[2:] - box[:2])
