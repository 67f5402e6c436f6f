"""One run of a widget, at one position of its controls."""

from collections.abc import Mapping
from time import monotonic
from typing import Any

from ..controls.simple import PointControl, SeedControl
from ..frame import Frame, HeldLimits, Size, readouts_of, render
from ..panels.table import Words
from ..readouts import Goal
from ..text import Locale, Text
from ..widget import Figure, Widget
from .chance import Chance
from .console import AwaitedError

_BETWEEN_BREAKS = 0.015  # seconds; each costs a message to the page and back


def waiting_for(name: str) -> Figure:
    return [Words(Text("This figure appears once you have checked your {name}.", name=name))]


class Run:
    def __init__(self, widget: Widget, state: Mapping[str, str], breaks: bool = False) -> None:
        self.widget, self.state = widget, state
        self.figure: Figure = []  # the latest
        self.count = 0  # of figures so far
        self.is_on_break = False
        seeds = (
            control.parse(state.get(name, control.default))
            for name, control in widget.controls.items()
            if isinstance(control, SeedControl)
        )
        self._seed = sum(seeds) % 2**32
        self._chance = Chance(self._seed)
        self._figures = widget.figures(state, breaks)

    def advance(self) -> bool:
        """Whether there was one more figure. If not, it has ended, or `is_on_break`."""
        due = monotonic() + _BETWEEN_BREAKS
        with self._chance:
            while (figure := self._next()) == [] and self.count:
                if monotonic() > due:
                    self.is_on_break = True
                    return False
        self.is_on_break = False
        if figure is not None:
            self.figure, self.count = figure, self.count + 1
        return figure is not None

    def _next(self) -> Figure | None:
        try:
            return next(self._figures, None)
        except AwaitedError as error:
            return waiting_for(error.name)

    def draw(
        self,
        locale: Locale,
        size: Size | None,
        goal: Goal | None = None,
        held: HeldLimits | None = None,
        **layout: Any,
    ) -> Frame:
        """`layout` is as for `render`."""
        controls = self.widget.controls.items()
        ranges = {name: each.ranges for name, each in controls if isinstance(each, PointControl)}
        with self.drawing_chance():
            try:
                return render(self.figure, locale, size, held, goal, ranges=ranges, **layout)
            except AwaitedError as error:
                self.figure = waiting_for(error.name)
                return render(self.figure, locale, size)

    def drawing_chance(self) -> Chance:
        """Curves and heatmaps call the widget's functions as they are drawn."""
        return Chance(self._seed ^ 0xFFFFFFFF)

    def readouts(self) -> dict[str, str]:
        return {name: readout.exact() for name, readout in readouts_of(self.figure).items()}
