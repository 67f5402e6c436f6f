"""Toggles, choices, seeds, points and buttons."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, TypeVar, cast

import numpy as np

from ..inputs import listed
from ..text import Label, Text
from .base import Control, checked_label, finite, parse_number, spell
from .slider import SliderControl

_Option = TypeVar("_Option", str, int, float)

LAST_SEED = 2**32 - 1
MOST_PRESSES = 500


class ToggleControl(Control):
    kind = "toggle"
    is_shared = True

    def parse(self, text: str) -> bool:
        if text.lower() in ("1", "true", "on", "yes"):
            return True
        if text.lower() in ("0", "false", "off", "no"):
            return False
        raise ValueError(f"'{text}' is not 1 or 0")

    def canonical(self, text: str) -> str:
        return str(int(self.parse(text)))

    def extremes(self) -> list[str]:
        return ["0", "1"]


def Toggle(value: bool = False, *, label: Label = "") -> bool:
    """On or off."""
    return cast(bool, ToggleControl(str(int(bool(value))), label))


class ChoiceControl(Control):
    kind = "choice"
    is_shared = True

    def __init__(self, options: Mapping[Any, Label | None], value: object, label: Label) -> None:
        """An option whose label is None shows itself."""
        if not options:
            raise ValueError("A Choice needs one or more names or numbers")
        self.values = {_spelled(option): option for option in options}
        if len(self.values) < len(options):
            raise ValueError("A Choice has the same option as a name and as a number")
        self.options = {
            _spelled(option): checked_label(_shown(option) if words is None else words)
            for option, words in options.items()
        }
        self.as_list = len(options) > 3  # more would not fit side by side
        first = next(iter(self.options))
        super().__init__(
            self.canonical(first if value is None else _spelled(value) or first), label
        )

    def parse(self, text: str) -> object:
        return self.values[self.canonical(text)]

    def canonical(self, text: str) -> str:
        if text in self.values:
            return text
        with suppress(ValueError):
            if not isinstance(self.values.get(spelled := spell(float(text)), ""), str):
                return spelled
        raise ValueError(f"'{text}' is not one of: {', '.join(self.options)}")

    def extremes(self) -> list[str]:
        return list(self.options)

    def settings(self) -> dict[str, object]:
        numbers = [name for name, value in self.values.items() if not isinstance(value, str)]
        return {"options": list(self.options), "numbers": numbers}


def _spelled(option: object) -> str:
    return str(option) if isinstance(option, str) else spell(finite(option, "A Choice's number"))


def _shown(option: str | float) -> Label:
    return option if isinstance(option, str) else Text("{n:.10g}", n=option)


def Choice(
    options: Sequence[_Option] | Mapping[_Option, Label],
    value: _Option | None = None,
    *,
    label: Label = "",
) -> _Option:
    """One of a few names or numbers, the first by default. A mapping gives each a label."""
    if isinstance(options, Mapping):
        if not all(words is None or isinstance(words, Label) for words in options.values()):
            raise TypeError(
                "A Choice's dictionary goes from each value to its label, "
                'as in Choice({1: "slow", 5: "fast"})'
            )
        return cast(_Option, ChoiceControl(options, value, label))
    if isinstance(options, str):
        raise TypeError('A Choice takes a list of names, as in Choice(["sine", "square"])')
    items = listed(options, "A Choice's options", '["sine", "square"]')
    if not all(isinstance(item, str | Real) for item in items):
        raise TypeError('A Choice takes names or numbers, as in Choice(["sine", "square"])')
    return cast(_Option, ChoiceControl(dict.fromkeys(items), value, label))


class SeedControl(Control):
    kind = "seed"
    is_shared = True

    def parse(self, text: str) -> int:
        value = parse_number(text, 0, LAST_SEED)
        if not value.is_integer():
            raise ValueError(f"{text} is not a whole number")
        return int(value)

    def canonical(self, text: str) -> str:
        return str(self.parse(text))

    def extremes(self) -> list[str]:
        return ["0", str(LAST_SEED)]


def Seed(value: int = 0, *, label: Label = "New sample") -> int:
    """A button that moves on to the next random seed."""
    control = SeedControl(str(value), label)
    control.default = control.canonical(control.default)
    return cast(int, control)


class PointControl(Control):
    kind = "point"
    is_shared = True

    def __init__(self, ranges: Sequence[tuple[float, float]], default: str, label: Label) -> None:
        self.ranges = ranges
        super().__init__(self.canonical(default), label)

    def parse(self, text: str) -> tuple[float, ...]:
        parts = text.split(",")
        if len(parts) != 2:
            raise ValueError(f"'{text}' is not a point such as 1.5,2")
        return tuple(
            parse_number(part, *ends) for part, ends in zip(parts, self.ranges, strict=True)
        )

    def canonical(self, text: str) -> str:
        return ",".join(map(spell, self.parse(text)))

    def extremes(self) -> list[str]:
        return [f"{spell(x)},{spell(y)}" for x in self.ranges[0] for y in self.ranges[1]]

    def settings(self) -> dict[str, object]:
        return {"ranges": self.ranges}


def Point(
    x: tuple[float, float], y: tuple[float, float], value: tuple[float, float], *, label: Label = ""
) -> tuple[float, float]:
    """A point within the ranges `x` and `y`. Draw it with `handle` to make it draggable."""
    if any(np.shape(pair) != (2,) for pair in (x, y, value)):
        raise TypeError("A Point takes three pairs: Point((x0, x1), (y0, y1), (x, y))")
    *ranges, start = ((finite(a, "A Point"), finite(b, "A Point")) for a, b in (x, y, value))
    return cast(tuple[float, float], PointControl(ranges, ",".join(map(spell, start)), label))


class ButtonControl(Control):
    kind = "button"

    def __init__(self, label: Label, records: str | None, repeat: int | None) -> None:
        super().__init__("", label)
        self.records, self.repeat = records, repeat
        self.cells = 2 if repeat else 1
        self.range = (1.0, 1.0)

    def join(self, siblings: Mapping[str, Control], annotation: object) -> None:
        if self.records is None:
            return
        slider = siblings.get(self.records)
        if not isinstance(slider, SliderControl):
            raise TypeError(f"records='{self.records}' must name a slider of the same widget")
        self.range = (slider.low, slider.high)

    def parse(self, text: str) -> tuple[float, ...]:
        presses = text.split(",") if text else []
        if len(presses) > MOST_PRESSES:
            raise ValueError(f"a button keeps at most {MOST_PRESSES} presses")
        return tuple(parse_number(press, *self.range) for press in presses)

    def canonical(self, text: str) -> str:
        return ",".join(map(spell, self.parse(text)))

    def extremes(self) -> list[str]:
        return [spell(self.range[0]), ",".join([spell(self.range[1])] * MOST_PRESSES)]

    def settings(self) -> dict[str, object]:
        return {"records": self.records, "most": MOST_PRESSES, "range": self.range}


def Button(
    label: Label = "", *, records: str | None = None, repeat: int | None = None
) -> tuple[float, ...]:
    """The presses so far: for each, the value that the slider named `records` had then, or 1.

    `repeat` adds a second button that counts as that many presses.
    """
    return cast(tuple[float, ...], ButtonControl(label, records, repeat))
