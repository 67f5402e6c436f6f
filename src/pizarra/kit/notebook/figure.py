"""A matplotlib figure as a panel."""

from copy import copy
from statistics import median
from typing import Any

from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.text import Text as Written
from matplotlib.transforms import Bbox

from ..panels.base import Panel, Room
from ..text import Content, Text
from . import borders, coloring, fitting, grids, layout, rulers, styles
from .borrowing import borrowed
from .renderer import Renderer

_MOST_SCALE = 1.6  # pixels to a point: with the usual 10 points, the kit's own size of text
_PHONE_ROW, _PHONE_SHAPE = 170, 0.85  # the height of each of several plots; the shape of them all


class Drawing(Panel):
    """Its `figsize` is only a hint of its shape: it is laid out afresh in the room that it gets."""

    kind = "Plot"
    gets_crowded = True

    def __init__(self, figure: Figure) -> None:
        alt = str(figure.get_label())
        super().__init__("", None, alt=alt and Text("{words}", words=alt))
        self.figure = figure
        self._cell: int | None = None  # of its grid, if it shows only that one
        self._style = styles.current()  # ticks read it only when they are drawn
        width, height = figure.get_size_inches()
        self.aspect = float(width / height)

    def columns(self) -> list[list[Panel]]:
        """Its subplots as panels, so that they take turns on a phone; or else itself."""
        found = [[*map(self._part, column)] for column in grids.separable(self.figure)]
        return found or [[self]]

    def whole(self) -> Panel:
        return self._part(None)

    def _part(self, cell: int | None) -> Panel:
        part = copy(self)
        part._cell = cell
        return part

    def _axes(self) -> list[Any]:
        every = self.figure.axes
        return [a for a in every if self._cell is None or grids.cell_of(a).num1 == self._cell]

    def _plots(self) -> list[Any]:
        return [axes for axes in self._axes() if not grids.is_bar(axes)]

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
        if not room.narrow or count < 2:
            return None
        return max(_PHONE_ROW * count, room.width / min(self.aspect or 1, _PHONE_SHAPE))

    def render(self, room: Room) -> str:
        shown = [axes for axes in self._axes() if axes.get_visible()]
        said = (room.locale.catalogue.get(words, words) for words in self._words(shown))
        facts = [Text("{words}", words=w.replace("$", "").replace("\\", "")) for w in said]
        outer = styles.swap(self._style)
        try:
            with borrowed(self.figure, shown) as artists:
                return self.picture(
                    room, self._drawn(shown, artists, room), facts, is_named=bool(facts)
                )
        finally:
            styles.swap(outer)

    def _words(self, shown: list[Any]) -> list[str]:
        said = [self.figure.get_suptitle()]
        for axes in shown:
            said += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
            said += axes.get_legend_handles_labels()[1]
        return [words for words in dict.fromkeys(said) if words.strip()]

    def _drawn(self, shown: list[Any], artists: list[Any], room: Room) -> str:
        figure, size = self.figure, (room.width, room.height)
        plan = grids.plan(figure, shown, self._cell, room)
        for axes in shown if room.narrow else ():
            fitting.shrink_legend(axes)
        renderer = _renderer(figure, shown, artists, plan.grid, room)
        if figure.subfigs or not shown:  # these are left to the figure's own layout
            coloring.annotate(figure, shown, artists)
            figure.draw(renderer)
            return renderer.svg()

        fitting.wrap_titles(figure, plan.homes, renderer)
        around = borders.borders(figure, Bbox.union([*plan.homes.values()]), renderer)
        taken = layout.arrange(plan, borders.within(around, size), renderer, room.limits)
        for axes in shown:
            fitting.part_crowded_words(axes, renderer)
        coloring.annotate(figure, shown, artists)

        left_out = {*figure.axes, *(border.artist for border in around)} - set(shown)
        for artist in sorted(figure.get_children(), key=lambda each: each.get_zorder()):
            if artist not in left_out:
                artist.draw(renderer)
        ink = renderer.svg()
        for border in around:
            border.artist.draw(renderer)
            x, y = border.shift(taken, size)
            moved = f'<g transform="translate({x:.1f} {-y:.1f})">{renderer.svg()}</g>'
            ink += f'<g class="astride">{moved}</g>' if plan.is_astride else moved
        return ink


def _renderer(
    figure: Any, shown: list[Any], artists: list[Any], grid: tuple[int, int], room: Room
) -> Renderer:
    """Gives a borrowed figure the size of the room, and a renderer with the deck's size of text."""
    is_crowded = room.width / grid[1] < 260 or room.height / grid[0] < 130
    font = room.font - 2 * (is_crowded and not room.narrow)
    sizes = [axes.xaxis.majorTicks[0].label1.get_fontsize() for axes in shown]
    scale = min(font / median(sizes or [10]), _MOST_SCALE)
    renderer = Renderer(room, scale, font, coloring.palette(figure))
    canvas: Any = FigureCanvasBase(figure)
    canvas.get_renderer = lambda: renderer
    figure.set_dpi(renderer.dpi)
    figure.set_size_inches(room.width / figure.dpi, room.height / figure.dpi)
    figure.patch.set_visible(False)
    for artist in artists:
        if isinstance(artist, Written):
            renderer.adopt(artist)
        elif isinstance(artist, Axis):
            rulers.quicken(artist)
    return renderer
