"""A plot: marks that share two axes."""

from typing import NamedTuple

from ..marks.base import Canvas, Mark
from ..marks.categories import named_axis, on_common_categories
from ..marks.series import styled
from ..options import flag
from ..scales import Axis, Limits, Scale
from ..svg import Box
from ..text import Content, Label, Phrase, Text, as_text, checked_label
from ..ticks import Ticks
from . import guides
from .base import PLOT_ASPECT, Panel, Room, wrap
from .fitting import Side, require_fitting_images


class Across(NamedTuple):
    """The x axis that a plot is drawn on: its own, or one that it shares."""

    side: Side
    limits: Limits
    key: str = "y"  # under which the plot's own y limits are held
    is_written: bool = True
    span: Limits | None = None  # the frame's left and right, if they must line up with others


class Plot(Panel):
    """Marks, drawn in order, on the axes `x` and `y`: each a title or an `Axis`.

    `equal` widens one axis until a unit is as long on both. `legend` names lines above the plot
    instead of beside them. `alert` is said on the plot. `aspect` is its shape on a phone.
    `cropped` means that the limits leave data out on purpose, so that the plot does not say so.
    With no `axes`, the marks have all the room.
    """

    aspect = PLOT_ASPECT
    kind = "Plot"

    def __init__(
        self,
        *marks: Mark,
        x: Label | Axis = "",
        y: Label | Axis = "",
        title: Label = "",
        axes: bool = True,
        equal: bool = False,
        legend: bool = False,
        cropped: bool = False,
        alert: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        for mark in marks:
            if not isinstance(mark, Mark):
                kind = type(mark).__name__
                raise TypeError(
                    f"Plot takes marks such as line(x, y), one by one, not a {kind}; "
                    "put * before a list of them"
                )
        self.has_axes = flag(axes, "axes")
        self.equal, self.legend = flag(equal, "equal"), flag(legend, "legend")
        self.cropped, self.alert = flag(cropped, "cropped"), checked_label(alert, "alert")
        placed, self.names = on_common_categories(marks)
        self.marks = styled([part for mark in placed for part in mark.parts or [mark]], self.legend)
        self.x, self.y = (axis if isinstance(axis, Axis) else Axis(axis) for axis in (x, y))
        self.x = named_axis(self.x, self.names[0], downwards=False)
        self.y = named_axis(self.y, self.names[1], downwards=True)
        if len({mark.shades for mark in self.marks if mark.keyed}) > 1:
            raise ValueError("A plot has one colour key; give these marks the same limits and ramp")
        if self.equal and (self.x.log or self.y.log):
            raise ValueError("equal=True needs two linear axes")
        self._sides = Side("x", self.x, self.marks), Side("y", self.y, self.marks)
        if not self.cropped:
            require_fitting_images(self.marks, self.x, self.y)

    @property
    def is_named(self) -> bool:
        own = (self.title, self.alt, self.x.title, self.y.title, *self.names)
        return any(own) or any(mark.label for mark in self.marks)

    def name(self) -> Content:
        kind = next((mark.kind for mark in self.marks if mark.kind), "")
        return self.title or kind or self.y.title or self.x.title or self.kind

    def width_for(self, room: Room, usual: float) -> float:
        if not self.equal:
            return usual
        beside, above = self._margins(room)
        return min(max((room.height - above) * self._shape() + beside, 0.7 * usual), 1.4 * usual)

    def height_for(self, room: Room) -> float | None:
        if not self.equal:
            return None
        beside, above = self._margins(room)
        return max((room.width - beside) / self._shape() + above, room.width / PLOT_ASPECT)

    def _shape(self) -> float:
        """Width over height of equal axes. Those that follow the data are square, to hold still."""
        if any(not axis.limits or None in axis.limits for axis in (self.x, self.y)):
            return 1
        (left, right), (bottom, top) = (side.limits({}) for side in self._sides)
        return min(max(abs((right - left) / (top - bottom)), 0.01), 100)

    def _margins(self, room: Room) -> tuple[float, float]:
        """About how much of its width, and of its height, is not the frame."""
        key = guides.KEY_WIDTH if any(mark.keyed for mark in self.marks) else 0.7
        legend = 1.35 * any(map(self._in_legend, self.marks))
        beside, below = (3.2, 3.5) if self.has_axes else (0.7, 1.3)
        return room.font * (beside + key), room.font * (below + legend) + self.title_height(room)

    def render(self, room: Room) -> str:
        for mark in self.marks:  # automatic axes hold all the places that a handle can reach
            for side, ends in zip(self._sides, room.ranges.get(mark.drags, ()), strict=False):
                if not (side.axis.limits or (side.axis.log and min(ends) <= 0)):
                    room.limits.setdefault(side.name, (min(ends), max(ends)))
        side = self._sides[0]
        drawn = self.drawn(room, Across(side, side.limits(room.limits)))
        return self.picture(room, *drawn, self.is_named)

    def around(self, room: Room, across: Across) -> float:
        """How much of its height is above and below its frame."""
        return self._head(room)[1] + self._foot(room, across)

    def frame(self, room: Room, across: Across) -> Box:
        return self._canvas(room, self._head(room)[1], across)[0].frame

    def drawn(self, room: Room, across: Across, down: float = 0) -> tuple[str, list[Label], str]:
        """Its SVG, what it shows, and its scales as attributes, once it is moved `down`."""
        head, top = self._head(room)
        canvas, ticks = self._canvas(room, top, across)
        data = "".join(
            mark.draw(
                canvas, mark._replace(label="") if self._in_legend(mark) and mark.direct else mark
            )
            for mark in self.marks
        )
        guides.remark(canvas, self.alert, self.cropped)
        clip = canvas.frame.grown(0 if canvas.shaded else 4)
        window = f"{clip.left:.1f} {clip.top:.1f} {clip.width:.1f} {clip.height:.1f}"
        ink = [
            head,
            guides.axes(canvas, room, self._titles(room, across), *ticks, self._slant(room) > 0)
            if self.has_axes
            else "",
            f'<svg {clip.attributes()} viewBox="{window}" role="none">{data}</svg>',
            guides.color_key(canvas.color_key, canvas.frame, room) if canvas.color_key else "",
            f'<rect class="clickable" {canvas.frame.attributes()}/>' if canvas.takes_clicks else "",
            *canvas.on_top,
            canvas.placer.draw(),
        ]
        x, y = as_text(across.side.axis.heading() or "x"), as_text(self.y.heading() or "y")
        facts = [Text("Plot of {y} against {x}", x=x, y=y) if self.has_axes else "", *canvas.facts]
        return "".join(ink), facts, _scale_attributes(canvas, down)

    def _head(self, room: Room) -> tuple[str, float]:
        """The title and the legend, and where the frame begins."""
        heading, top = self.heading(room)
        legend, height = guides.legend(list(filter(self._in_legend, self.marks)), room, top)
        return heading + legend, top + height + room.font * 0.6

    def _foot(self, room: Room, across: Across) -> float:
        if not (across.is_written and self.has_axes):
            return 0.4 * room.font
        lines = wrap(self._titles(room, across)[0], room.width, room.font)
        return room.font * (1.7 + 1.2 * len(lines)) + self._slant(room)

    def _slant(self, room: Room) -> float:
        return guides.slant(self.names[0], room)

    def _in_legend(self, mark: Mark) -> bool:
        return mark.in_legend(self.legend)

    def _canvas(self, room: Room, top: float, shared: Across) -> tuple[Canvas, tuple[Ticks, Ticks]]:
        font, locale = room.font, room.locale
        titles = self._titles(room, shared)
        across, upward, x_limits = shared.side, self._sides[1], shared.limits
        unit = Scale(x_limits, (0, 1), across.axis.log, across.kind)
        y_limits = upward.limits(room.limits, unit, shared.key)
        bottom = max(room.height - self._foot(room, shared), top + font)
        keyed = any(mark.keyed for mark in self.marks)
        right = room.width - font * (guides.KEY_WIDTH if keyed else 0.7)
        margin = 10 + font * 1.25 * len(wrap(titles[1], room.height - top, font))

        def fit(y_limits: Limits) -> tuple[Box, Ticks]:
            if not self.has_axes:
                return Box(min(0.7 * font, right - font), top, right, bottom), []
            ticks = guides.y_ticks(upward, y_limits, bottom - top, room)
            left = margin + max((phrase.width(font) for _, phrase in ticks), default=0)
            return Box(min(round(left), right - font), top, right, bottom), ticks

        frame, up = fit(y_limits)
        if self.equal:
            # Wider limits bring other tick labels, which change the frame's width again.
            frame, up = fit(_equalised(x_limits, y_limits, frame)[1])
            x_limits, y_limits = _equalised(x_limits, y_limits, frame)
            up = guides.y_ticks(upward, y_limits, frame.height, room)
        if shared.span:
            frame = Box(min(shared.span[0], shared.span[1] - font), top, shared.span[1], bottom)
        x = Scale(x_limits, (frame.left, frame.right), across.axis.log, across.kind)
        y = Scale(y_limits, (frame.bottom, frame.top), self.y.log, upward.kind)
        along = guides.x_ticks(across, x, room, self._slant(room) > 0)
        if not shared.is_written:
            along = [(at, Phrase()) for at, _ in along]
        return Canvas(frame, x, y, locale, font, room.is_sharp), (along, up)

    def _titles(self, room: Room, across: Across) -> tuple[Phrase, Phrase]:
        x = across.side.axis.heading() if across.is_written else ""
        return room.locale.phrase(x), room.locale.phrase(self.y.heading())


def _equalised(x: Limits, y: Limits, frame: Box) -> tuple[Limits, Limits]:
    per_pixel = max(abs(x[1] - x[0]) / frame.width, abs(y[1] - y[0]) / frame.height)

    def widened(limits: Limits, pixels: float) -> Limits:
        middle, half = (
            sum(limits) / 2,
            per_pixel * pixels / 2 * (1 if limits[0] < limits[1] else -1),
        )
        return middle - half, middle + half

    return widened(x, frame.width), widened(y, frame.height)


def _scale_attributes(canvas: Canvas, down: float) -> str:
    """What the page needs to turn a pointer's position back into a value."""
    return "".join(
        f' data-{name}="{scale.pixels[0] + moved:.1f} {scale.pixels[1] + moved:.1f} '
        f'{scale.limits[0]:.15g} {scale.limits[1]:.15g} {int(scale.log)}"'
        for name, scale, moved in (("x", canvas.x, 0), ("y", canvas.y, down))
    )
