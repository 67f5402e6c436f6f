"""Two numbers on one track."""

import copy
from collections.abc import Mapping
from typing import Any

from ..inputs import listed
from ..text import Label
from .base import Control, spell
from .slider import SliderControl


class RangeControl(Control):
    """Spelled as "2,5". Each end is a value of the slider `track`."""

    kind = "range"
    is_shared = True

    def __init__(self, start: SliderControl, end: SliderControl) -> None:
        self.track = start
        start.whole = start.whole and end.whole
        super().__init__(self.canonical(f"{start.default},{end.default}"), start.label)

    def join(self, siblings: Mapping[str, Control], annotation: object) -> None:
        self.track = copy.copy(self.track)  # other widgets may share this control
        self.track.join(siblings, float if "float" in str(annotation) else annotation)

    def parse(self, text: str) -> tuple[float, ...]:
        ends = tuple(map(self.track.parse, text.split(",")))
        if len(ends) != 2 or ends[0] > ends[1]:
            raise ValueError(f"'{text}' is not a range such as 2,5, with the lower end first")
        return ends

    def canonical(self, text: str) -> str:
        return ",".join(map(spell, self.parse(text)))

    def extremes(self) -> list[str]:
        low, high = spell(self.track.low), spell(self.track.high)
        return [f"{low},{low}", f"{low},{high}", f"{high},{high}"]

    def settings(self) -> dict[str, object]:
        return self.track.settings()


def Range(
    low: float,
    high: float,
    value: tuple[float, float],
    *,
    step: float | None = None,
    log: bool = False,
    label: Label = "",
    unit: str = "",
) -> Any:
    """A pair of numbers from `low` to `high`, the lower first. Whole if a `Slider` would be."""
    pair = listed(value, "A Range's value", "(2, 5)")
    if len(pair) != 2:
        raise ValueError("A Range starts at a pair, as in Range(0, 10, (2, 5))")
    return RangeControl(
        *(SliderControl(low, high, at, step, log, label, unit, {}, None) for at in pair)
    )
