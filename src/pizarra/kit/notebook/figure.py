"""A matplotlib figure as a panel."""

import copyreg
import itertools
from ast import literal_eval
from copy import copy, deepcopy
from statistics import median
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text as Written

from ..numerals import decimal_mark
from ..panels.base import Panel, Room
from ..text import Content, Text
from . import coloring, fitting, grids, paints, styles
from .renderer import SHARPNESS, Renderer

_MOST_SCALE = 1.6  # pixels to a point: with the usual 10 points, the kit's own size of text
_PHONE_ROW = 170

# An axis of words holds a count, which Python 3.14 cannot copy. Only its repr tells its place.
copyreg.pickle(itertools.count, lambda it: (itertools.count, literal_eval(f"{repr(it)[6:-1]},")))


class Drawing(Panel):
    """Its `figsize` is only a hint of its shape: it is laid out afresh in the room that it gets."""

    kind = "Plot"
    gets_crowded = True

    def __init__(self, figure: Figure) -> None:
        super().__init__("", None)
        self.figure = figure
        self._cell: int | None = None  # of its grid, if it shows only that one
        self._style = styles.current()  # ticks read it only when they are drawn
        width, height = figure.get_size_inches()
        self.aspect = float(width / height)

    def columns(self) -> list[list[Panel]]:
        """Its subplots as panels, so that they take turns on a phone; or else itself."""
        found = [[*map(self._part, column)] for column in grids.separable(self.figure)]
        return found or [[self]]

    def _part(self, cell: int) -> Panel:
        part = copy(self)
        part._cell = cell
        return part

    def _plots(self) -> list[Any]:
        every = grids.plots(self.figure)
        return [a for a in every if self._cell is None or grids.cell_of(a).num1 == self._cell]

    def name(self) -> Content:
        names = [self.figure.get_suptitle()] if self._cell is None else []
        for axes in self._plots():
            names += [axes.get_title(), axes.get_ylabel(), axes.get_xlabel()]
        words = next((name for name in names if name and "$" not in name), "")
        if words or self._cell is None:
            return Text("{words}", words=words) if words else self.kind
        return Text("{kind} {n}", kind=Text(self.kind), n=self._cell + 1)

    def width_for(self, room: Room, usual: float) -> float:
        if self._cell is None:
            return usual * max(1.3, min(self.aspect or 0, 2.5))
        ratios = grids.cell_of(self._plots()[0]).get_gridspec().get_width_ratios()
        return 1.3 * usual * float(ratios[self._cell % len(ratios)] * len(ratios) / sum(ratios))

    def height_for(self, room: Room) -> float | None:
        count = len({grids.cell_of(axes) for axes in self._plots()})
        return _PHONE_ROW * count if room.narrow and count > 1 else None

    def render(self, room: Room) -> str:
        outer = styles.swap(self._style)
        try:
            # A copy, so that what is done for one screen is not seen on the next.
            return self._drawn(deepcopy(self.figure), room)
        finally:
            styles.swap(outer)

    def _drawn(self, figure: Figure, room: Room) -> str:
        if self._cell is not None:
            grids.isolate(figure, self._cell, room.narrow)
        for text in figure.findobj(Written):
            text.set_usetex(False)
            text.set_text(room.locale.catalogue.get(text.get_text(), text.get_text()))
        facts = [Text("{words}", words=words) for words in _description(figure)]
        if room.narrow:
            grids.fold(figure, room.width, room.height)
            fitting.shrink_legends(figure)

        rows, columns = grids.shape(figure)
        is_crowded = room.width / columns < 260 or room.height / rows < 130
        font = room.font - 2 * (is_crowded and not room.narrow)
        sizes = [axes.xaxis.get_major_ticks(1)[0].label1.get_fontsize() for axes in figure.axes]
        scale = min(font / median(map(float, sizes or [10])), _MOST_SCALE)
        on_black = paints.brightness(to_rgb(figure.get_facecolor())) < 0.3
        renderer = Renderer(scale, font, decimal_mark(room.locale.language), on_black)
        canvas: Any = FigureCanvasBase(figure)
        canvas.get_renderer = lambda: renderer
        figure.set_dpi(72 * scale)
        figure.patch.set_visible(False)

        renderer.width, renderer.height = room.width, room.height
        x, y = fitting.fit(figure, renderer, room.width, room.height)
        fitting.shrink_crowded_boxes(figure, renderer)
        coloring.annotate(figure)
        # An image may reach beyond a figure that was shrunk.
        inches = room.width / figure.dpi, room.height / figure.dpi
        dpi = SHARPNESS * figure.dpi
        mixed: Any = MixedModeRenderer(figure, *inches, dpi, renderer)  # type: ignore[no-untyped-call]
        figure.draw(mixed)
        ink = f'<g transform="translate({x:.1f} {-y:.1f})">{renderer.svg()}</g>'
        return self.picture(room, ink, facts)


def _description(figure: Figure) -> list[str]:
    said = [figure.get_suptitle()]
    for axes in figure.axes:
        said += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
        said += axes.get_legend_handles_labels()[1]
    return [
        words.replace("$", "").replace("\\", "") for words in dict.fromkeys(said) if words.strip()
    ]
