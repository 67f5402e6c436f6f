"""Turns what a notebook's function returns, displays and prints into panels, and places them."""

import sys
from collections.abc import Iterator, Sequence
from numbers import Number
from typing import Any

import numpy as np

from ..marks.base import Mark
from ..panels.base import Panel, Stack
from ..running.console import Outputs
from ..widget import Figure, Output
from .printed import Printed

_WIDE = 2.2  # figures of this shape go one under another
_CAPTION_LINES = 3  # so much printing goes under a figure, and more goes beside it


def captured(value: Any) -> object:
    """Another library's object as a panel, as it is now. Anything else comes back as it is."""
    if figure := _figure_of(value):
        from .figure import Drawing

        return Drawing(figure)
    if _is(value, "pandas.io.formats.style", "Styler"):
        value = value.data
    if _is(value, "pandas", "DataFrame") or _is(value, "pandas", "Series"):
        from .frames import FrameTable

        return FrameTable(value)
    if _is(value, "sympy", "Basic") or _is(value, "sympy", "MatrixBase"):
        from .formula import formula

        return formula(value)
    return value


def arranged(returned: Sequence[object], outputs: Outputs) -> list[Any]:
    """The widget's figure. What cannot be shown is left in it, for the caller to report."""
    given = [captured(item) for value in returned if value is not None for item in _opened(value)]
    items = _once_each([*outputs.displayed, *given])
    has_kit_panels = any(isinstance(value, Panel | Stack) for value in returned)
    is_notebook = (
        outputs.displayed
        or any(isinstance(item, Panel) for item in items)
        or all(isinstance(item, str | Number) for item in items)
        or (outputs.printed and not any(isinstance(item, Output | Mark) for item in items))
    )
    if has_kit_panels or not is_notebook:
        said = {id(item) for item in outputs.displayed if not isinstance(item, Output)}
        return [Printed(str(item)) if id(item) in said else item for item in items]

    values = [item for item in items if not isinstance(item, Output | Mark)]
    text = "\n".join([outputs.printed.rstrip(), *map(str, values)]).strip("\n")
    panels = [item for item in items if isinstance(item, Panel)]
    others = [item for item in items if isinstance(item, Output | Mark)]
    others = [item for item in others if not isinstance(item, Panel)]
    return [*_columns(panels, Printed(text) if text else None), *others]


def _is(value: object, module: str, name: str) -> bool:
    """If the widget has not imported a library, it has none of its objects."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _figure_of(value: Any) -> Any:
    """Of an artist, or of what holds one, as do seaborn's grids and scikit-learn's displays."""
    if _is(value, "matplotlib.container", "Container"):
        value = next(iter(value.get_children()), None)
    elif type(value).__module__.startswith(("seaborn.", "sklearn.", "matplotlib.colorbar")):
        value = next(
            (getattr(value, name) for name in ("figure", "figure_", "ax") if hasattr(value, name)),
            None,
        )
    return value.get_figure(root=True) if _is(value, "matplotlib.artist", "Artist") else None


def _opened(value: Any) -> Iterator[object]:
    """`subplots` gives an array of axes, and `plot` a list of lines."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        yield from value.flat
    elif type(value) is list and value and all(map(_figure_of, value)):
        yield from value
    else:
        yield value


def _once_each(items: Sequence[object]) -> list[object]:
    """A figure may be shown, returned and left open. It takes its last place, and first style."""
    found: dict[int, object] = {}
    for index, item in enumerate(items):
        key = id(getattr(item, "figure", item)) if isinstance(item, Panel) else index
        found[key] = found.pop(key, item)
    return list(found.values())


def _columns(panels: Sequence[Panel], printed: Printed | None) -> Figure:
    pictures = [panel for panel in panels if panel.aspect]
    words = [panel for panel in panels if not panel.aspect]
    are_wide = all(getattr(picture, "shape", 0) >= _WIDE for picture in pictures)
    rows = 3 if are_wide else 1 + (len(pictures) > 3) + (len(pictures) > 8)
    columns = [pictures[start : start + rows] for start in range(0, len(pictures), rows)]
    if printed and len(columns) == 1 and not words and len(printed.lines) <= _CAPTION_LINES:
        columns[0].append(printed)
    elif printed or words:
        columns.append([printed, *words] if printed else words)
    return [Stack(*column) for column in columns]
