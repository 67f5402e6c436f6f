"""Plots one above another, on one x axis."""

from ..scales import Axis
from ..text import Content, Label
from .base import PLOT_ASPECT, Panel, Room
from .fitting import Side
from .plot import Across, Plot


class SharedX(Panel):
    """Plots whose x axes line up and are written once, at the bottom. Any may describe it."""

    aspect = PLOT_ASPECT
    kind = "Plot"

    def __init__(
        self,
        *plots: Plot,
        title: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        if not plots or not all(isinstance(plot, Plot) for plot in plots):
            raise TypeError("SharedX holds plots, one by one; put * before a list of them")
        if any(plot.equal for plot in plots):
            raise ValueError("A plot with equal=True cannot share its x axis; use a Stack")
        self.plots = plots
        marks = [mark for plot in plots for mark in plot.marks]
        self._side = Side("x", _common_axis(plots), marks)

    def name(self) -> Content:
        return self.title or self.plots[0].name()

    def width_for(self, room: Room, usual: float) -> float:
        return 1.5 * usual

    def height_for(self, room: Room) -> None:
        return None

    def render(self, room: Room) -> str:
        heading, top = self.heading(room)
        limits, last = self._side.limits(room.limits), len(self.plots) - 1
        shared = [Across(self._side, limits, f"y{k}", k == last) for k in range(last + 1)]
        around = [p.around(room, across) for p, across in zip(self.plots, shared, strict=True)]
        weights = [plot.weight or 1 for plot in self.plots]
        free = max(room.height - top - sum(around), 1)
        rooms = [
            room.sized(room.width, margin + free * weight / sum(weights))
            for margin, weight in zip(around, weights, strict=True)
        ]
        parts = list(zip(self.plots, rooms, shared, strict=True))
        frames = [plot.frame(own, across) for plot, own, across in parts]
        span = max(frame.left for frame in frames), min(frame.right for frame in frames)
        ink, facts = [heading], list[Content]()
        for plot, own, across in parts:
            drawn, said, scales = plot.drawn(own, across._replace(span=span), top)
            ink.append(f'<g transform="translate(0 {top:.1f})"{scales}>{drawn}</g>')
            facts += [plot.alt] if plot.alt else [plot.title, *said]
            top += own.height
        return self.picture(room, "".join(ink), facts, is_named=any(p.is_named for p in self.plots))


def _common_axis(plots: tuple[Plot, ...]) -> Axis:
    def settings(axis: Axis) -> str:
        return repr((axis.limits, axis.log, axis.ticks, axis.fmt))  # as text, NaN equals NaN

    axes = [plot.x for plot in reversed(plots)]
    chosen = [axis for axis in axes if settings(axis) != settings(Axis())]
    if len({*map(settings, chosen)}) > 1 or len({p.names[0] for p in plots} - {()}) > 1:
        raise ValueError(
            "These plots' x axes differ; give the limits or names to one, or all alike"
        )
    return (chosen or axes)[0].titled_as(next((axis for axis in axes if axis.title), axes[0]))
