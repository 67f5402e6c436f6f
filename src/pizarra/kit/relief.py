"""A grid of heights in a camera's box: its lit tiles, and what lies on them or behind them."""

import numpy as np

from . import svg
from .camera import HEIGHT, Camera
from .inputs import Floats

SIDE = 29  # points. Each tile is an element, and the page must keep up with a finger.

_ALONG = np.linspace(-1, 1, SIDE)
_X, _Y = (grid.ravel() for grid in np.meshgrid(_ALONG, _ALONG))
_FIRST = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)[:-1, :-1].ravel()
_CORNERS = _FIRST[:, None] + np.array([0, 1, SIDE + 1, SIDE])
# From the floor up. They are pale enough to draw on, and opaque, so they suit either paper.
_RAMP = np.array([(255, 248, 228), (240, 214, 160), (208, 162, 104), (160, 112, 70)])
_SIGHT = np.geomspace(0.05, 2.8, 20)  # the distances at which a line of sight is tested
_CLEARANCE = 0.012


class Relief:
    def __init__(self, levels: Floats) -> None:
        """`levels[j, i]` runs from 0 to 1, and is NaN where there is no surface."""
        self._z = HEIGHT * levels.ravel()
        is_lost = np.isnan(self._z[_CORNERS])
        kept = is_lost.sum(axis=1) < 2  # with three corners, a tile is a triangle
        self._tiles = np.where(is_lost, np.roll(_CORNERS, 1, axis=1), _CORNERS)[kept]
        self._places = _FIRST[kept]
        self._fills = _fills(self._z[self._tiles])
        self._orders: dict[tuple[bool, bool], tuple[np.ndarray, str]] = {}

    def drawn(self, camera: Camera) -> str:
        """In whole quarters of a pixel, which are quicker to write and to read than decimals."""
        corners, template = self._order(camera.near[0] > 0, camera.near[1] > 0)
        x, y = (np.nan_to_num(4 * along + 0.5).astype(int) for along in camera(_X, _Y, self._z))
        points = np.array(svg.repeated("%d %d,", x, y).split(","), object)
        tiles = template % tuple(points[corners].tolist())
        return f'<g class="relief" transform="scale(.25)">{tiles}</g>'

    def _order(self, is_right_near: bool, is_back_near: bool) -> tuple[np.ndarray, str]:
        """The far tiles first. The order holds for a quarter turn, so the page only moves them."""
        if (key := (is_right_near, is_back_near)) not in self._orders:
            row, column = np.divmod(self._places, SIDE)
            order = np.lexsort(
                (column if is_right_near else -column, row if is_back_near else -row)
            )
            tile = '<polygon points="%s %s %s %s" fill="#{}"/>'
            template = "".join(map(tile.format, self._fills[order]))
            self._orders[key] = self._tiles[order].ravel(), template
        return self._orders[key]

    def height(self, x: Floats, y: Floats) -> Floats:
        """Of the tiles as they are drawn; NaN off them."""
        is_on = np.maximum(np.abs(x), np.abs(y)) <= 1 + 1e-9
        i, j = (np.where(is_on, along + 1, 0) * (SIDE - 1) / 2 for along in (x, y))
        column, row = (np.minimum(at.astype(int), SIDE - 2) for at in (i, j))
        first, u, v, z = row * SIDE + column, i - column, j - row, self._z
        front = z[first] + u * (z[first + 1] - z[first])
        back = z[first + SIDE] + u * (z[first + SIDE + 1] - z[first + SIDE])
        return np.where(is_on, front + v * (back - front), np.nan)

    def hides(self, x: Floats, y: Floats, z: Floats, camera: Camera) -> np.ndarray:
        """Whether the surface rises between each point and the eye."""
        away = _SIGHT[:, None]
        ground = self.height(x + away * camera.near[0], y + away * camera.near[1])
        return np.asarray(((ground - z - _CLEARANCE) * camera.cos > away * camera.sin).any(axis=0))


def _fills(corners: Floats) -> np.ndarray:
    """By height, and by a light that turns with the surface."""
    a, b, c, d = corners.T
    slope_x, slope_y = (b + c - a - d) * (SIDE - 1) / 4, (c + d - a - b) * (SIDE - 1) / 4
    light = (0.8 + 0.5 * slope_x + 0.33 * slope_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    levels, stops = corners.mean(axis=1) / HEIGHT, np.linspace(0, 1, len(_RAMP))
    colors = np.array([np.interp(levels, stops, channel) for channel in _RAMP.T])
    digits = (colors * (0.8 + 0.2 * light.clip(-0.6, 1))).T.astype(np.uint8).tobytes().hex(",", 3)
    return np.array(digits.split(",") if digits else [], object)
