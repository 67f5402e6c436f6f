"""Places labels beside what they name: inside the frame, off each other, clear of the data."""

from typing import NamedTuple

import numpy as np

from . import svg
from .scales import Floats
from .svg import Box
from .text import Phrase

# Where a label may sit around its anchor, best first.
AROUND = np.array([(0, -1), (1, -1), (1, 0), (-1, -1), (0, 1), (1, 1), (-1, 0), (-1, 1)], float)
_CELL = 4  # pixels; the data's ink is counted on a grid this fine
_MOST_POINTS = 1500
_LEADER_COST = 12


class Request(NamedTuple):
    phrase: Phrase
    style: str
    x: Floats  # anchors, best first
    y: Floats
    gap: float = 5.0
    sides: Floats = AROUND


class Placer:
    def __init__(self, frame: Box, font: float) -> None:
        self.frame, self.font = frame, font
        self.requests: list[Request] = []
        self._taken: list[Box] = []
        self._ink: list[tuple[Floats, Floats]] = []
        self._strokes: list[Floats] = []

    def reserve(self, box: Box) -> None:
        """Keep every label off `box`."""
        self._taken.append(box)

    def claim(self, box: Box) -> bool:
        """Reserve `box`, if it is free."""
        left, top, right, bottom = box
        if any(
            left < b.right and right > b.left and top < b.bottom and bottom > b.top
            for b in self._taken
        ):
            return False
        self.reserve(box)
        return True

    def avoid(self, x: Floats, y: Floats) -> None:
        """Prefer places that do not cover these points."""
        self._ink.append((x, y))

    def avoid_segments(self, segments: Floats) -> None:
        """Prefer places that do not cover these strokes, given as rows x0, y0, x1, y1."""
        self._strokes.append(segments)

    def draw(self) -> str:
        requests = [request for request in self.requests if request.phrase and len(request.x)]
        if not requests:
            return ""
        ink = self._summed_ink()
        # Labels with a single anchor have the least choice, so they choose first.
        return "".join(self._place(r, ink) for r in sorted(requests, key=lambda r: len(r.x) > 1))

    def _place(self, request: Request, ink: np.ndarray) -> str:
        half = np.array([request.phrase.width(self.font) / 2 + 2, self.font * 0.66])
        anchors = np.array([request.x, request.y]).T
        reach = half + request.gap / np.maximum(1, np.hypot(*request.sides.T))[:, None]
        centres = (anchors[:, None] + request.sides * reach).reshape(-1, 2)
        rank = np.add.outer(0.5 * np.arange(len(anchors)), 0.1 * np.arange(len(request.sides)))
        cost = self._cost(centres, half, ink) + rank.ravel()
        choice = cost.argmin()
        best, least, leader = centres[choice], cost[choice], ""
        if least > _LEADER_COST:
            # Crowded: try the whole frame, and join a distant label to its anchor with a line.
            frame = self.frame
            across = np.linspace(frame.left + half[0], frame.right - half[0], 24)
            down = np.linspace(frame.top + half[1], frame.bottom - half[1], 24)
            spots = np.column_stack([np.repeat(across, 24), np.tile(down, 24)])
            nearest = np.clip(anchors[0], spots - half, spots + half)
            distance = np.hypot(*(nearest - anchors[0]).T)
            far_cost = self._cost(spots, half, ink) + _LEADER_COST + distance / 12
            if far_cost.min() < least:
                best = spots[far_cost.argmin()]
                ends = np.array([anchors[0], nearest[far_cost.argmin()]])
                leader = svg.path(svg.polyline(*ends.T), f"leader {request.style}")
            elif np.isinf(least):
                return ""  # no room at all; the figure's description still names it
        (x, y), (dx, dy) = best.tolist(), half.tolist()
        self.reserve(Box(x - dx, y - dy, x + dx, y + dy))
        style = f"label middle {request.style}"
        return leader + svg.text(request.phrase, x, y, self.font, style)

    def _cost(self, centres: Floats, half: Floats, ink: np.ndarray) -> Floats:
        frame = self.frame.grown(0.01)
        sides = np.concatenate([(centres - half).T, (centres + half).T])
        left, top, right, bottom = sides
        allowed = (left >= frame.left) & (top >= frame.top)
        allowed &= (right <= frame.right) & (bottom <= frame.bottom)
        if self._taken:
            x0, y0, x1, y1 = np.array(self._taken).T[..., None]
            overlaps = (left < x1) & (right > x0) & (top < y1) & (bottom > y0)
            allowed &= ~overlaps.any(axis=0)
        x0, y0, x1, y1 = (sides / _CELL + 0.5).astype(np.intp) * allowed
        covered = ink[x1, y1] - ink[x0, y1] - ink[x1, y0] + ink[x0, y0]
        return np.asarray(np.where(allowed, 3.0 * covered, np.inf))

    def _summed_ink(self) -> np.ndarray:
        """A summed-area table: the ink under any box is then four look-ups."""
        grid = np.zeros(
            (int(self.frame.right / _CELL) + 3, int(self.frame.bottom / _CELL) + 3), np.int32
        )
        x, y = np.concatenate([_points_along(self._strokes), *self._ink], axis=1)
        inside = self.frame.holds(x, y)
        grid[(x[inside] / _CELL).astype(int) + 1, (y[inside] / _CELL).astype(int) + 1] = 1
        return grid.cumsum(axis=0, out=grid).cumsum(axis=1, out=grid)


def _points_along(strokes: list[Floats]) -> Floats:
    """Rows x, y: a point for about every cell that the strokes cross."""
    segments = np.concatenate([np.empty((4, 0)), *strokes], axis=1)
    start, span = segments[:2], segments[2:] - segments[:2]
    lengths = np.hypot(*span) + 1e-9
    ends = lengths.cumsum()
    total = float(lengths.sum())
    at = np.arange(0, total - 1e-6, max(_CELL, total / _MOST_POINTS))
    index = ends.searchsorted(at)
    along = 1 - (ends[index] - at) / lengths[index]
    return np.asarray(start.take(index, axis=1) + span.take(index, axis=1) * along)
