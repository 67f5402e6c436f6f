"""The axes of a surface, along the edges of its box."""

import numpy as np

from .. import svg
from ..camera import HEIGHT, Camera
from ..inputs import Floats
from ..placement import Placer
from ..scales import Limits, Scale
from ..svg import Box
from .base import Room
from .fitting import Side


def floor_and_axes(
    sides: list[tuple[Side, Limits]], camera: Camera, placer: Placer, room: Room
) -> tuple[str, str]:
    """The lines, and the words. x and y take the near edges, and z the leftmost corner."""
    near_x, near_y, left_x, left_y = np.where(np.array([*camera.near, *camera.right]) < 0, -1, 1)
    ends = [
        camera([-1, 1], near_y, 0),
        camera(near_x, [-1, 1], 0),
        camera(-left_x, -left_y, [0, HEIGHT]),
    ]
    lines = svg.path(svg.polyline(*camera([-1, 1, 1, -1], [-1, -1, 1, 1], 0)) + "z", "floor")
    words = ""
    for k, ((side, limits), (x, y)) in enumerate(zip(sides, ends, strict=True)):
        start, span = np.array([x[0], y[0]]), np.array([x[1] - x[0], y[1] - y[0]])
        length = float(np.hypot(*span))
        if length < 3 * room.font:  # it is seen end on
            continue
        out = np.array([span[1], -span[0]]) / length
        out *= np.sign(out @ (start + span / 2 - camera(0, 0, HEIGHT / 2)) or 1)
        ticks = side.ticks(limits, max(3, int(length / (2.6 * room.font))), room.locale)
        ticks = ticks if len(ticks) > 1 else side.ticks(limits, 5, room.locale)
        shares = Scale(limits, (0, 1), side.axis.log).each([value for value, _ in ticks])
        places = [start + share * span for share in shares]
        outline = "".join(svg.polyline(*np.array([at, at + 4 * out]).T) for at in places)
        lines += svg.path(svg.polyline(x, y) + outline, "axis")

        title = room.locale.phrase(side.axis.heading() or "xyz"[k])
        half = np.array([title.width(room.font), room.font]) / 2
        widest = max((phrase.width(room.font) for _, phrase in ticks), default=0)
        at = start + span / 2 + out * (8 + np.abs(out) @ (half + np.array([widest, room.font])))
        at = start + span - (0, 1.3 * room.font) if k == 2 else at
        at = at.clip(half, (room.width, room.height) - half)
        placer.reserve(_around(at, half))
        words += svg.text(title, at[0], at[1], room.font, "name label middle")
        for place, (_, phrase) in zip(places, ticks, strict=True):
            half = np.array([phrase.width(room.font), room.font]) / 2
            across, down = at = place + out * (6 + np.abs(out) @ half)
            if placer.claim(_around(at, half + np.array([4, 0]))):
                words += svg.text(phrase, across, down, room.font, "tick middle")
    return lines, words


def _around(centre: Floats, half: Floats) -> Box:
    return Box(*(centre - half).tolist(), *(centre + half).tolist())
