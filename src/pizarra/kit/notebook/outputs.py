"""Turns what a notebook's function returns, displays and prints into panels, and places them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from numbers import Number
from typing import Any

import numpy as np

from ..marks.base import Mark
from ..panels.base import Panel, Stack
from ..running.console import Outputs, Printing
from ..widget import Caption, Figure, Output
from .printed import Printed, Transcript

_LONGEST_REPR = 2000
_WIDE = 2.2  # figures of this shape go one under another
_CAPTION_LINES, _CAPTION_LENGTH = (
    3,
    160,
)  # so much printing goes under a figure, and more goes beside it


def captured(value: Any) -> object:
    """Another library's object as a panel, as it is now. Anything else comes back as it is."""
    if _is(value, f"{__package__}.ipython", "Rich") and value.panel:
        return value.panel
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
    if has_own_display(value):
        from .rich import bundle_of, panel_of

        return panel_of(bundle_of(value)) or value
    return value


def has_own_display(value: object) -> bool:
    """By IPython's conventions. Its `_repr_pretty_` is only text."""
    names = () if isinstance(value, Output | Mark) else set(dir(type(value))) - {"_repr_pretty_"}
    return any(
        name.startswith(("_repr_", "_ipython_display")) and name[-1] == "_" for name in names
    )


def as_text(value: object, spell: Callable[[object], str] = str) -> str:
    """What has a display that needs Jupyter is only named: its repr may be all its data."""
    text = spell(value)
    is_stub = has_own_display(value) and (len(text) > _LONGEST_REPR or " at 0x" in text)
    return f"{type(value).__name__}(…)" if is_stub else text


def shows_itself(value: Any) -> bool:
    """ipywidgets' objects do, and are then no part of the output."""
    if is_component := _is(value, "pizarra.kit.interact", "Component"):
        value.show()
    return is_component


def arranged(returned: Sequence[object], outputs: Outputs) -> list[Any]:
    """The widget's figure. What cannot be shown is left in it, for the caller to report."""
    outputs.keep_printed()
    given = [captured(item) for value in returned if value is not None for item in opened(value)]
    displayed = [item for item in outputs.displayed if not isinstance(item, Printing)]
    is_notebook = (
        displayed
        or any(isinstance(item, Panel) for item in given)
        or (given and all(isinstance(item, str | Number) for item in given))
        or (outputs.displayed and not any(isinstance(item, Output | Mark) for item in given))
    )
    if not is_notebook or any(isinstance(value, Panel | Stack) for value in returned):
        shown = (item if isinstance(item, Output) else Printed(str(item)) for item in displayed)
        return once_each([*shown, *given])

    pictures: list[Any] = []
    words: list[Any] = []
    others: list[object] = []
    for item in once_each([*outputs.displayed, *given]):
        if isinstance(item, Panel):
            (pictures if item.aspect else words).append(item)
        elif isinstance(item, Output | Mark):
            others.append(item)
        else:
            words.append(item.text if isinstance(item, Printing) else as_text(item))
    return [*_columns(pictures), *_said(words, bool(pictures)), *others]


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


def opened(value: Any) -> Iterator[object]:
    """`subplots` gives an array of axes, and `plot` a list of lines."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        yield from value.flat
    elif type(value) is list and value and all(map(_figure_of, value)):
        yield from value
    else:
        yield value


def once_each(items: Sequence[object]) -> list[object]:
    """A figure may be shown, returned and left open. It takes its last place, and first style."""

    def identity(panel: Panel) -> int:
        return id(getattr(panel, "figure", panel))

    found: dict[int, object] = {}
    for index, item in enumerate(items):
        key = identity(item) if isinstance(item, Panel) else index
        found[key] = found.pop(key, item)
    stacked = {identity(p) for item in items if isinstance(item, Stack) for p in item.panels}
    return [item for key, item in found.items() if key not in stacked]


def _columns(pictures: list[Any]) -> Figure:
    if len(pictures) == 1 and hasattr(pictures[0], "columns"):
        return [Stack(*column) for column in pictures[0].columns()]
    are_wide = all(picture.aspect >= _WIDE for picture in pictures)
    rows = 3 if are_wide else 1 + (len(pictures) > 3) + (len(pictures) > 8)
    return [Stack(*pictures[start : start + rows]) for start in range(0, len(pictures), rows)]


def _said(words: Sequence[Panel | str], has_pictures: bool) -> Figure:
    """Text, tables and formulas, in the order that they came."""
    parts: list[Panel] = []
    for is_text, items in groupby(words, lambda item: isinstance(item, str)):
        if not is_text:
            parts += (item for item in items if isinstance(item, Panel))
        elif text := "\n".join(map(str, items)).strip("\n"):
            parts.append(Printed(text))
    if has_pictures and len(parts) == 1 and isinstance(parts[0], Printed):
        lines = [line for line in parts[0].lines if line]
        if len(lines) <= _CAPTION_LINES and sum(map(len, lines)) <= _CAPTION_LENGTH:
            return [*map(Caption, lines)]
    return [Transcript(parts)] if len(parts) > 1 else [*parts]
