"""A view, with no perspective, of a box: −1 to 1 across and along, and 0 to `HEIGHT` up."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Floats
from .svg import Box

HEIGHT = 1.25


class Camera:
    """At 0 degrees `around`, x runs to the right and y away. At 90 `above`, it sees a map."""

    def __init__(self, around: float, above: float, frame: Box) -> None:
        turn, tilt = math.radians(around), math.radians(above)
        self.right = math.cos(turn), math.sin(turn)
        self.near = math.sin(turn), -math.cos(turn)  # along the floor, towards the eye
        self.sin, self.cos = math.sin(tilt), math.cos(tilt)
        # Sized for the floor's diagonal, so that the picture does not swell as it turns.
        tall = math.sqrt(8) * self.sin + HEIGHT * self.cos
        self.zoom = max(min(frame.width / math.sqrt(8), frame.height / tall), 1)
        middle = frame.top + frame.height / 2 + self.zoom * HEIGHT * self.cos / 2
        self._origin = frame.left + frame.width / 2, middle

    def __call__(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Floats, Floats]:
        x, y, z = np.broadcast_arrays(x, y, z)
        across, down = self.right[0] * x + self.right[1] * y, self.near[0] * x + self.near[1] * y
        left, top = self._origin
        return left + self.zoom * across, top + self.zoom * (down * self.sin - z * self.cos)
