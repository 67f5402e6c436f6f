"""Lets a figure be changed for one screen, and leaves it as its author made it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib.axis import Axis
from matplotlib.table import Cell
from matplotlib.text import Text


@contextmanager
def borrowed(figure: Any, shown: Sequence[Any]) -> Iterator[list[Any]]:
    """The artists of `figure`, but for its axes that are not `shown`. Any attribute of theirs
    may be set, and so may the size, places and limits. A copy would cost more than the drawing."""
    size, dpi = figure.get_size_inches(), figure.dpi
    # These are changed in place.
    boxes = [
        (box, box.get_points().copy())
        for axes in figure.axes
        for box in (axes.viewLim, axes._position, axes._originalPosition)
    ]
    artists = [*_within(figure, set(figure.axes) - set(shown))]
    owned = [(artist, vars(artist)) for artist in artists]
    for artist, attributes in owned:
        artist.__dict__ = attributes | {"stale_callback": None}
        if isinstance(artist, Text) and artist.get_text():
            artist.set_fontproperties(artist.get_fontproperties())  # which copies them
    try:
        yield artists
    finally:
        figure.set_dpi(dpi)
        figure.set_size_inches(size, forward=False)
        for box, points in boxes:
            box.set_points(points)
        for artist, attributes in owned:
            artist.__dict__ = attributes


def _within(artist: Any, hidden: set[Any]) -> Iterator[Any]:
    yield artist
    if isinstance(artist, Axis):  # asking for its children would make every tick
        children = [artist.label, artist.offsetText, *artist.majorTicks, *artist.minorTicks]
    else:
        children = [artist.get_text()] if isinstance(artist, Cell) else artist.get_children()
    for child in children:
        if child not in hidden:
            yield from _within(child, hidden)
