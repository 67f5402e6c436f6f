"""Gives the series of one plot looks that tell them apart."""

from collections.abc import Sequence

from ..colors import THEMED
from ..inputs import Floats
from ..svg import Color, Dash, Shape
from .base import Mark, Style

_COLORS: tuple[Color, ...] = ("ink", "gold", "sepia", "blue", "grey", "red")
_AREA_COLORS: tuple[Color, ...] = ("gold", "blue", "sepia", "ink", "grey", "red", *THEMED[6:])
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted", "dashdot")
_SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond", "cross", "star")

# Neighbours differ by more than colour, and each round pairs the colours with other dashes.
SERIES = [
    Style(color, _DASHES[(dash + turn) % 4], _SHAPES[(shape + turn) % 6])
    for turn in range(4)
    for shape, (color, dash) in enumerate(zip(_COLORS, (0, 1, 2, 3, 1, 0), strict=True))
]

_CLASS_COLORS = ("blue", "gold", "red", "green", "purple", "ink", "teal", "orange", "pink", "grey")
CLASSES = [Style(color, shape=_SHAPES[k % 6]) for k, color in enumerate(_CLASS_COLORS)]


def are_classes(values: Floats) -> bool:
    is_class = (values >= 0) & (values < len(CLASSES)) & (values % 1 == 0)
    return bool(values.size and is_class.all())


def styled(marks: Sequence[Mark], legend: bool) -> list[Mark]:
    """Marks with no style take the next free one; named marks with no colour, a free colour."""

    def is_free(mark: Mark) -> bool:
        return mark.style is None or (mark.any_color and bool(mark.label))

    if not any(map(is_free, marks)):
        return list(marks)
    taken = {_seen(mark, mark.look) for mark in marks if not is_free(mark)}
    named_areas = sum(mark.family in ("area", "outline") and bool(mark.label) for mark in marks)
    result, turn = [], 0
    for mark in marks:
        if is_free(mark):
            if mark.style is None:
                options = SERIES[turn:] + SERIES[:turn]
            else:
                options = [mark.style, *(mark.style._replace(color=c) for c in _AREA_COLORS)]
            style = next((style for style in options if _seen(mark, style) not in taken), None)
            if style is None and mark.in_legend(legend):
                raise ValueError(
                    "There are too many named series to tell apart; "
                    "split them between plots, or choose each one's color"
                )
            style = style or options[0]
            taken.add(_seen(mark, style))
            if mark.style is None:
                turn = (SERIES.index(style) + 1) % len(SERIES)
            mark = mark._replace(style=style, any_color=mark.any_color and named_areas < 2)
        result.append(mark)
    return result


def _seen(mark: Mark, style: Style) -> tuple[str, str, str]:
    """As much of `style` as this mark shows."""
    return (
        mark.family,
        style.color,
        {"line": style.dash, "dots": style.shape, "rings": style.shape}.get(mark.family, ""),
    )
