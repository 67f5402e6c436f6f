"""A matplotlib figure as a panel."""

from copy import deepcopy
from statistics import median
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text as Written

from ..numerals import decimal_mark
from ..panels.base import Panel, Room
from ..panels.layout import PHONE_WIDTH
from ..text import Text
from . import coloring, fitting, paints, styles
from .renderer import SHARPNESS, Renderer

_MOST_SCALE = 1.6  # pixels to a point: with the usual 10 points, the kit's own size of text
_PHONE_ROW, _PHONE_PICTURE = (170, 290), 320


class Drawing(Panel):
    """Its `figsize` is only a hint of its shape: it is laid out afresh in the room that it gets."""

    def __init__(self, figure: Figure) -> None:
        super().__init__("", None)
        self.figure = figure
        self._style = styles.current()  # ticks read it only when they are drawn
        width, height = figure.get_size_inches()
        self.shape = float(width / height)
        self.aspect, self.has_own_aspect = PHONE_WIDTH / self._phone_height(), True

    def width_for(self, room: Room, usual: float) -> float:
        return usual * max(1.3, min(self.shape, 2.5))

    def height_for(self, room: Room) -> float | None:
        return None

    def _phone_height(self) -> float:
        rows, columns = fitting.grid_shape(self.figure, narrow=True)
        made_rows, made_columns = fitting.grid_shape(self.figure, narrow=False)
        plots = fitting.plots(self.figure)
        if any(axes.name != "rectilinear" for axes in plots):
            return rows * _PHONE_PICTURE / columns
        cell = PHONE_WIDTH / columns / (self.shape * made_rows / made_columns)
        if not any(axes.axison for axes in plots):
            return rows * min(cell, PHONE_WIDTH / columns + 20)
        least, most = _PHONE_ROW
        return rows * (min(max(cell, least), most if rows == 1 else 220) + 50 * (rows == 1))

    def render(self, room: Room) -> str:
        outer = styles.swap(self._style)
        try:
            # A copy, so that what is done for one screen is not seen on the next.
            return self._drawn(deepcopy(self.figure), room)
        finally:
            styles.swap(outer)

    def _drawn(self, figure: Figure, room: Room) -> str:
        for text in figure.findobj(Written):
            text.set_usetex(False)
            text.set_text(room.locale.catalogue.get(text.get_text(), text.get_text()))
        facts = [Text("{words}", words=words) for words in _description(figure)]
        if room.narrow:
            fitting.fold(figure)

        rows, columns = fitting.grid_shape(figure, narrow=False)
        is_crowded = room.width / columns < 260 or room.height / rows < 130
        font = room.font - 2 * is_crowded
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
    return [words.replace("$", "").replace("\\", "") for words in dict.fromkeys(said) if words]
