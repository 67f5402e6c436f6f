"""A function of two variables in three dimensions, which the reader can turn."""

from functools import lru_cache

import numpy as np

from .. import svg
from ..camera import Camera
from ..controls.view import ViewControl
from ..inputs import Data, Floats, unordered
from ..marks.base import Canvas, Mark
from ..marks.fields import Field
from ..marks.functions import Function
from ..marks.series import styled
from ..relief import SIDE, Relief
from ..scales import Axis, Limits, Scale
from ..svg import Box
from ..text import Content, Label, Text, as_text, checked_label, escape
from . import guides
from .base import Panel, Room
from .edges import floor_and_axes
from .fitting import Side
from .heights import sampled, through_grid

_MOST_ADDED = 20_000  # points, to lay one line on the surface
_TURNS = "m17 3c9 3 6 9-6 9m-6-9c-7 2-7 7 1 8.5m8-3.5-3 4 3 4"  # the sign that it can be turned
_FAINT = 0.3  # what is behind the surface


class Surface(Panel):
    """`f(x, y)` or a grid of heights, with lines, dots and points lying on it.

    `x` and `y` are each an `Axis`, a title, a pair of limits, or where the grid's columns and
    rows are. `view` is in degrees: around, from 0 where x runs to the right; and above, up to 90
    for a map.
    """

    aspect = 1.2
    turns = True
    kind = "Surface"

    def __init__(
        self,
        f: Field | Data,
        *marks: Mark,
        x: Label | Axis | Data = "",
        y: Label | Axis | Data = "",
        z: Label | Axis | Data = "",
        view: tuple[float, float] = (30, 28),
        title: Label = "",
        cropped: bool = False,
        alert: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        parts = [part for mark in marks for part in getattr(mark, "parts", ()) or [mark]]
        if not all(getattr(part, "drapes", False) and not part.keyed for part in parts):
            raise TypeError(
                "A Surface takes f or its heights, and then line, dots, point or annotation, "
                "each of one colour, with x and y on the floor. Give its axes by name, as in "
                "Surface(Z, x=X, y=Y) or x=(-2, 2)"
            )
        self.marks, self.cropped = styled(parts, legend=False), cropped
        self.alert = checked_label(alert, "alert")
        self.x, self.y, self.z = _axis(x, "x"), _axis(y, "y"), _axis(z, "z")
        if not callable(f):
            f, self.x, self.y = through_grid(f, (x, self.x), (y, self.y))
        self._function = Function(f, "Surface", ("x", "y"))
        self._sides = Side("x", self.x, self.marks), Side("y", self.y, self.marks)
        self.view = ViewControl().parse(",".join(map(str, unordered(view, "view").values))) or view
        self._sampled: dict[tuple[Limits, Limits], tuple[Floats, bool]] = {}

    def name(self) -> Content:
        return self.title or self.kind

    def width_for(self, room: Room, usual: float) -> float:
        return 1.4 * usual

    def height_for(self, room: Room) -> None:
        return None

    def render(self, room: Room) -> str:
        head, top = self.heading(room)
        legend, height = guides.legend([m for m in self.marks if m.in_legend(False)], room, top)
        whole, font = Box(0, top + height, room.width, room.height), room.font
        around, above = room.view or self.view
        x, y = (Scale(s.limits(room.limits), (-1, 1), s.axis.log, s.kind) for s in self._sides)
        heights, is_too_fine = self._heights(x, y)
        upward = Side("y", self.z, [Mark(lambda canvas, mark: "", y=unordered(heights, "z"))])
        z = Scale(upward.limits(room.limits, key="z"), (0, 1), self.z.log)
        relief = _relief(z(heights).clip(0, 1).tobytes())

        ticks = upward.ticks(z.limits, 4, room.locale)
        left = max([2.6 * font, *(phrase.width(font) + 10 for _, phrase in ticks)])
        frame = Box(left, whole.top + font, room.width - 1.2 * font, room.height - 1.6 * font)
        camera = Camera(around, above, frame)
        every, seen = (_Draped(whole, x, y, room, relief, camera) for _ in range(2))
        every.shows_hidden, every.not_finite = True, not np.isfinite(heights).all()
        corner = Box(room.width - 28, room.height - 20, room.width, room.height)
        every.placer.reserve(corner)
        sides = [*zip((*self._sides, upward), (x.limits, y.limits, z.limits), strict=True)]
        floor, words = floor_and_axes(sides, camera, every.placer, room)
        marks = every.drawn(self.marks)
        if every.has_hidden:
            marks = f'<g opacity="{_FAINT}">{marks}</g>{seen.drawn(self.marks)}'
        every.on_top.clear()
        too_fine = "This surface is finer than its tiles" if is_too_fine else ""
        guides.remark(every, self.alert or too_fine, self.cropped)
        # The tiles are pale on either paper, so what lies on them has the light theme's colours.
        ink = [
            head,
            legend,
            floor,
            relief.drawn(camera),
            words,
            f'<g data-tone="light">{marks}</g>',
        ]
        ink += [*every.on_top, every.placer.draw()]
        names = {n: as_text(getattr(self, n).heading() or n) for n in "xyz"}
        ends = {"low": z.limits[0], "high": z.limits[1]}
        said = Text("Surface of {z} over {x} and {y}, from {low} to {high}", **names, **ends)
        attributes = f' tabindex="0" data-turns="{around:g},{above:g}"'
        turning = escape(room.locale.translate("Drag it, or use the arrows, to turn it"))
        sign = svg.path(f"M{corner.left:.0f} {corner.top:.0f}{_TURNS}", "axis turns")
        ink += [sign, f"<desc>{turning}</desc>"]
        is_named = any(each.title for each in (self.x, self.y, self.z))
        return self.picture(room, "".join(ink), [said, *every.facts], attributes, is_named)

    def _heights(self, x: Scale, y: Scale) -> tuple[Floats, bool]:
        """Kept, since a figure that is turned is drawn again and again."""
        if (limits := (x.limits, y.limits)) not in self._sampled:
            self._sampled = {limits: sampled(self._function, x, y)}
        return self._sampled[limits]


class _Draped(Canvas):
    """Marks give x and y as on any plot, and land on the surface."""

    def __init__(
        self, frame: Box, x: Scale, y: Scale, room: Room, relief: Relief, camera: Camera
    ) -> None:
        super().__init__(frame, x, y, room.locale, room.font)
        self.relief, self.camera, self.shaded = relief, camera, True
        self.shows_hidden = self.has_hidden = False

    def drawn(self, marks: list[Mark]) -> str:
        unlabelled = (m._replace(label="") if m.in_legend(False) else m for m in marks)
        return "".join([*(mark.draw(self, mark) for mark in unlabelled), *self.on_top])

    def along(self, x: Floats, y: Floats) -> tuple[Floats, Floats, np.ndarray]:
        """A point for about each tile that a step crosses."""
        length = np.nan_to_num(np.hypot(np.diff(self.x(x)), np.diff(self.y(y))))
        most = max(min(_MOST_ADDED // len(x), 4 * SIDE), 1)
        knots = np.append(0, np.ceil(length * SIDE / 2).clip(1, most).astype(int).cumsum())
        at = np.arange(knots[-1] + 1)
        return np.interp(at, knots, x), np.interp(at, knots, y), knots

    def pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        self._inspect(x, y)
        across, away = self.x(x), self.y(y)
        up = self.relief.height(across, away)
        is_hidden = self.relief.hides(across, away, up, self.camera)
        self.has_hidden |= bool(is_hidden.any())
        is_lost = np.isnan(up) | (is_hidden & (not self.shows_hidden))
        return self.camera(np.where(is_lost, np.nan, across), away, up)

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats, np.ndarray]:
        px, py = self.pixels(x, y)
        super().miss(x[np.isnan(px)], y[np.isnan(px)])
        return px, py, ~np.isnan(px)

    def miss(self, x: Floats, y: Floats) -> None:
        """A line that runs off the surface is just cut."""


def _axis(given: Label | Axis | Data, name: str) -> Axis:
    if isinstance(given, Axis | Label):
        return given if isinstance(given, Axis) else Axis(given)
    values = unordered(given, name).values
    if values.size < 2:
        raise ValueError(f"{name} is an Axis, a title, or a pair of limits such as (-2, 2)")
    return Axis("", values if values.size == 2 else (np.nanmin(values), np.nanmax(values)))


@lru_cache(maxsize=4)  # most sliders move what is on a surface, and not the surface
def _relief(levels: bytes) -> Relief:
    return Relief(np.frombuffer(levels))
