"""A matplotlib backend whose `show` hands figures to the widget that is running."""

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ..running.console import display


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        display(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show(*_: object, **__: object) -> None:
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    # An empty one is what `plt.figure()` leaves, just before pandas or `subplots` opens another.
    display(*(figure for figure in figures if len(figure.get_children()) > 1))
