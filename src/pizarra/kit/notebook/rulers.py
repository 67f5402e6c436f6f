"""Quicker ticks for a borrowed axis. matplotlib makes six artists for each tick, and updates them
whenever anything is measured, which is most of what a plot costs."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from matplotlib.axis import XAxis, YAxis
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox


def quicken(axis: Any) -> None:
    if type(axis) in (XAxis, YAxis) and axis.axes.name == "rectilinear":
        ruler = _Ruler(axis)
        axis.draw, axis.get_tightbbox = ruler.draw, ruler.measure
        return
    axis._update_ticks = cache(axis._update_ticks)
    axis.majorTicks, axis.minorTicks = [*axis.majorTicks], [*axis.minorTicks]
    if not axis.label.get_text():
        axis._autolabelpos = False
    if axis.axes.name in ("3d", "polar"):  # their labels are slanted or on a radius, and collide
        axis.get_tick_space = lambda: 5
    if axis.axes.name == "3d":
        axis._get_tick = lambda major: _twin(axis.majorTicks[0] if major else axis.minorTicks[0])
        axis._copy_tick_props = lambda *_: None


def _twin(tick: Any) -> Any:
    twin = copy(tick)
    for name in ("tick1line", "tick2line", "gridline", "label1", "label2"):
        setattr(twin, name, copy(getattr(tick, name)))
        vars(getattr(twin, name)).pop("_get_layout", None)  # which is bound to the original
    return twin


class _Ruler:
    """Measures and draws a straight axis. Ticks that were never made are stamped with the first."""

    def __init__(self, axis: Any) -> None:
        self._axis, self._along = axis, int(isinstance(axis, YAxis))
        self._stamps: dict[Any, list[tuple[float, str]]] = {}  # each tick's values and words
        self._chosen_for: object = None
        self._measured_for: object = None
        self._box: Bbox | None = None

    def draw(self, renderer: Any) -> None:
        if not self._axis.get_visible():
            return
        self.measure(renderer)
        for tick, stamps in self._stamps.items():
            values = [value for value, _ in stamps]
            for line, across in (
                (tick.gridline, [0, 1, np.nan]),
                (tick.tick1line, [0]),
                (tick.tick2line, [1]),
            ):
                if line.get_visible():
                    line.set_data(*self._xy(np.repeat(values, len(across)), across * len(values)))
                    line.draw(renderer)
        for label in chain(self._labels(0), self._labels(1)):
            label.draw(renderer)
        self._axis.label.draw(renderer)
        self._axis.offsetText.draw(renderer)

    def measure(self, renderer: Any, for_layout_only: bool = True) -> Bbox | None:
        """Also places the axis's label, whose length does not count."""
        axis = self._axis
        state = axis.axes.bbox.bounds, tuple(axis.get_view_interval())
        if state == self._measured_for or not axis.get_visible():
            return self._box
        self._measured_for = state
        self._choose()
        sides = [self._extents(side, renderer) for side in (0, 1)]
        if not self._along and self._turn(0, sides[0]) | self._turn(1, sides[1]):
            sides = [self._extents(side, renderer) for side in (0, 1)]
        boxes = [*sides[0], *sides[1]]
        if axis.label.get_text() and axis.label.get_visible():
            side = int(axis.get_label_position() in ("top", "right"))
            self._place_label(side, sides[side], renderer)
            box = axis.label.get_window_extent(renderer).extents
            box[self._along :: 2] = box[self._along :: 2].mean()
            boxes.append(box)
        if axis.offsetText.get_text() and axis.offsetText.get_visible():
            axis._update_offset_text_position(*([Bbox.from_extents(*b) for b in s] for s in sides))
            boxes.append(axis.offsetText.get_window_extent(renderer).extents)
        corners = np.reshape(boxes, (-1, 2))
        self._box = Bbox([corners.min(axis=0), corners.max(axis=0)]) if boxes else None
        return self._box

    def _choose(self) -> None:
        axis = self._axis
        view = axis.get_view_interval()
        state = tuple(view), min(axis.get_tick_space(), 9)  # no locator wants more
        if state == self._chosen_for:
            return
        self._chosen_for, self._stamps = state, {}
        scale = axis.get_transform()
        low, high = sorted(scale.transform(view))
        slack = 1e-10 * (high - low)
        for ticker, locate, ticks in (
            (axis.major, axis.get_majorticklocs, axis.majorTicks),
            (axis.minor, axis.get_minorticklocs, axis.minorTicks),
        ):
            values = [] if isinstance(ticker.locator, NullLocator) else locate()
            words = ticker.formatter.format_ticks(values)
            for i, place in enumerate(scale.transform(np.array(values, float)).tolist()):
                tick = ticks[i if i < len(ticks) else 0]
                if low - slack <= place <= high + slack and tick.get_visible():
                    self._stamps.setdefault(tick, []).append((values[i], words[i]))
        axis.offsetText.set_text(axis.major.formatter.get_offset())

    def _xy(self, along: Any, across: Any) -> tuple[Any, Any]:
        return (across, along) if self._along else (along, across)

    def _labels(self, side: int) -> Iterator[Any]:
        """Each is good only until the next."""
        for tick, stamps in self._stamps.items():
            label = tick.label2 if side else tick.label1
            for value, words in stamps if label.get_visible() else ():
                label.set_text(words)
                (label.set_y if self._along else label.set_x)(value)
                if label.get_text():
                    yield label

    def _extents(self, side: int, renderer: Any) -> list[np.ndarray]:
        return [
            (
                label._get_layout(renderer)[0].get_points()
                + label.get_transform().transform(label.get_position())
            ).ravel()
            for label in self._labels(side)
        ]

    def _turn(self, side: int, extents: list[np.ndarray]) -> bool:
        """Slants labels that touch."""
        spans = sorted((box[0], box[2]) for box in extents)
        if all(left[1] + 2 <= right[0] for left, right in pairwise(spans)):
            return False
        ticks = (*self._axis.majorTicks, *self._axis.minorTicks)
        labels = [tick.label2 if side else tick.label1 for tick in ticks]
        if any(label.get_rotation() for label in labels):
            return False
        for label in labels:
            label.set_rotation(45)
            label.set_rotation_mode("anchor")
            label.set_horizontalalignment("left" if side else "right")
        return True

    def _place_label(self, side: int, extents: list[np.ndarray], renderer: Any) -> None:
        axis, across = self._axis, 1 - self._along
        if axis._autolabelpos:
            tick, outwards = axis.majorTicks[0], 1 if side else -1
            mark = tick.tick2line if side else tick.tick1line
            spine = mark.get_transform().transform(self._xy(axis.get_view_interval()[0], side))
            edges = [spine[across], *(box[2 * side + across] for box in extents)]
            edge = (max if side else min)(edges)
            place = axis.label.set_x if self._along else axis.label.set_y
            place(edge + outwards * renderer.points_to_pixels(axis.labelpad))
