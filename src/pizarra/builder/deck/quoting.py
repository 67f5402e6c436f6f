"""The numbers that paper must state, where a page would work them out as the reader goes."""

import math
from collections.abc import Iterable
from urllib.parse import parse_qsl

from ..widgets.stills import draw_still
from .embedding import Embedded

NO_NUMBER = "—"


def readout_after(embedded: Embedded, readout: str, queries: Iterable[str]) -> str:
    """Its HTML once links such as `?ID.CONTROL=1` are followed in turn. Raises BuildError."""
    if embedded.waits:
        return NO_NUMBER
    state = dict(embedded.state)
    for query in queries:
        for key, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
            widget_id, _, name = key.partition(".")
            if widget_id == embedded.block.id:
                state[name] = embedded.loaded.controls[name].canonical(text)
    still = draw_still(embedded.loaded, state, embedded.locale, embedded.size, embedded.block.goal)
    readouts = still.frame["readouts"]
    return readouts[readout]["html"] if readout in readouts else NO_NUMBER


def box_format(value: float) -> str:
    """The digits of a slider's box: all of 2020.25, and the first few of 1/3.

    As `display` in static/js/widget/controls/numbers.js.
    """
    if value.is_integer() or f"{value:.14g}" == f"{value:.11g}":
        return ".14g"
    return f".{min(14, max(4, math.ceil(math.log10(abs(value))) + 3))}g"
