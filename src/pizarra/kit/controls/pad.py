"""A square to draw on with a mouse, a pen or a finger."""

from collections.abc import Sequence
from typing import TypeAlias, cast

import numpy as np

from ..scales import Floats
from ..text import Label
from .base import Control, parse_number

Strokes: TypeAlias = tuple[Floats, ...]

MOST_POINTS = 800  # so that a drawing still fits in a link


class PadControl(Control):
    """Spelled as whole percentages: "x,y,x,y" for each stroke, joined by "_"."""

    kind = "pad"
    cells = 0
    figure_width = 300

    def parse(self, text: str) -> Strokes:
        strokes = [stroke.split(",") for stroke in text.split("_")] if text else []
        if any(len(stroke) % 2 for stroke in strokes) or sum(map(len, strokes)) > 2 * MOST_POINTS:
            raise ValueError(
                f"a drawing is at most {MOST_POINTS} points, as in 20,20,80,20_50,20,50,80"
            )
        numbers = ([round(parse_number(n, 0, 100)) for n in stroke] for stroke in strokes)
        return tuple(np.reshape(stroke, (-1, 2)) / 100 for stroke in numbers)

    def canonical(self, text: str) -> str:
        return _spell(self.parse(text))

    def extremes(self) -> list[str]:
        return ["", "0,0", "0,0,100,100_100,0,0,100"]

    def settings(self) -> dict[str, object]:
        return {"most": MOST_POINTS}


def Pad(strokes: Sequence[Sequence[tuple[float, float]]] = (), *, label: Label = "") -> Strokes:
    """A drawing: for each stroke, an (n, 2) array of x and y from 0 to 1, with y downwards."""
    if not all(np.shape(point) == (2,) for stroke in strokes for point in stroke):
        raise TypeError("A Pad takes a list of strokes, each a list of points: [[(0.2, 0.5), …]]")
    return cast(Strokes, PadControl(_spell([np.array(stroke) for stroke in strokes]), label))


def _spell(strokes: Sequence[Floats]) -> str:
    return "_".join(",".join(f"{100 * n:.0f}" for n in stroke.ravel()) for stroke in strokes)
