"""A matplotlib backend whose `show` hands figures to the widget that is running."""

from functools import partial
from typing import Any
from weakref import WeakSet

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ..running.console import display

figures = WeakSet[Any]()  # all that are left, open or closed


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        display(self.canvas.figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager

    def __init__(self, figure: Any = None) -> None:
        super().__init__(figure)
        vars(self.figure)["tight_layout"] = partial(_tight_layout, self.figure)
        figures.add(self.figure)


def _tight_layout(figure: Any, *, rect: Any = None, **pads: Any) -> None:
    """A slide lays it out again, so this can wait until it is saved, if it ever is."""
    if rect is None and not figure.get_constrained_layout():
        figure.set_layout_engine("tight", **pads)
    else:  # it may be making room for axes that are placed by hand
        type(figure).tight_layout(figure, rect=rect, **pads)


def show(*_: object, **__: object) -> None:
    left_open = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    # An empty one is what `plt.figure()` leaves, just before pandas or `subplots` opens another.
    display(*(figure for figure in left_open if len(figure.get_children()) > 1))
