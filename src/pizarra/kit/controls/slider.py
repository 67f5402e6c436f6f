"""A number on a track."""

import math
from collections.abc import Mapping
from numbers import Integral
from typing import Any, overload

from ..options import flag
from ..text import Label
from .base import Control, checked_label, finite, parse_number, spell

_LOG_POSITIONS = 200


class SliderControl(Control):
    kind = "slider"
    is_shared = True

    def __init__(
        self,
        low: float,
        high: float,
        value: float,
        step: float | None,
        log: bool,
        label: Label,
        unit: str,
        stops: Mapping[str, float],
        play: float | None,
        loop: bool = False,
    ) -> None:
        self.whole = all(isinstance(n, Integral) for n in (low, high, value))
        self.whole &= step is None or isinstance(step, Integral)
        low, high, value = (
            finite(n, "Each of Slider(low, high, value)") for n in (low, high, value)
        )
        if not (low < high and low <= value <= high):
            given = f"{low:g}, {high:g}, {value:g}"
            raise ValueError(f"Slider(low, high, value) needs low ≤ value ≤ high: {given}")
        if flag(log, "log") and low <= 0:
            raise ValueError("A log slider must start above zero")
        if step is not None and finite(step, "A slider's step") <= (1 if log else 0):
            raise ValueError("A slider's step must be above 0, and a log slider's factor above 1")
        if not isinstance(stops, Mapping):
            raise TypeError('Give each stop a label, as in stops={"half": 0.5}')
        super().__init__(spell(value), label)
        self.low, self.high, self.log = low, high, bool(log)
        self.stops = {checked_label(words): finite(at, "A stop") for words, at in stops.items()}
        self.unit, self.play = checked_label(unit), play and finite(play, "play")
        self.loop = flag(loop, "loop")
        if self.loop and not self.play:
            raise ValueError("loop=True needs play=, the seconds that one round takes")
        self._given_step = step and float(step)
        # Steps are counted from here: a step of the author's from the start, ours from zero.
        self.origin = value if step else 0.0

    def join(self, siblings: Mapping[str, Control], annotation: object) -> None:
        self.whole = self.whole and annotation not in (float, "float")

    @property
    def step(self) -> float | None:
        if self._given_step or self.log:
            return self._given_step
        return 1 if self.whole else 10.0 ** math.floor(math.log10((self.high - self.low) / 40))

    def is_on_step(self, *values: float) -> bool:
        """Whether whole steps lead to them. The track reaches its ends and its start regardless."""
        if not self.step:
            return True
        counts = (self.position(value) - self.position(self.origin) for value in values)
        steps = (count if self.log else count / self.step for count in counts)
        return all(abs(count - round(count)) < 1e-6 for count in steps)

    def parse(self, text: str) -> float:
        value = parse_number(text, self.low, self.high)
        if not self.whole:
            return value
        if not value.is_integer():
            decimal = f"Slider({self.low}, {self.high}, …)"
            raise ValueError(f"{text} is not a whole number; for decimals, write {decimal}")
        if value not in (self.low, self.high, float(self.default)) and not self.is_on_step(value):
            how = "times a power" if self.log else "plus a multiple"
            raise ValueError(f"{text} is not {self.origin:g} {how} of {self.step:g}")
        return int(value)

    def canonical(self, text: str) -> str:
        return spell(self.parse(text))

    def position(self, value: float) -> float:
        """The native input's value: the number itself or, on a log track, a count of steps."""
        if not self.log:
            return value
        factor = self.step or (self.high / self.low) ** (1 / _LOG_POSITIONS)
        return round(math.log(value / self.low, factor), 9)

    def extremes(self) -> list[str]:
        inside = (at for at in self.stops.values() if self.low < at < self.high)
        return [spell(value) for value in (self.low, *inside, self.high)]

    def settings(self) -> dict[str, object]:
        names = ("low", "high", "step", "origin", "log", "whole", "play", "loop")
        return {name: getattr(self, name) for name in names}


@overload
def Slider(
    low: int,
    high: int,
    value: int,
    *,
    step: int | None = ...,
    log: bool = ...,
    label: Label = ...,
    unit: str = ...,
    stops: Mapping[str, float] | None = ...,
    play: float | None = ...,
    loop: bool = ...,
) -> int: ...
@overload
def Slider(
    low: float,
    high: float,
    value: float,
    *,
    step: float | None = ...,
    log: bool = ...,
    label: Label = ...,
    unit: str = ...,
    stops: Mapping[str, float] | None = ...,
    play: float | None = ...,
    loop: bool = ...,
) -> float: ...
def Slider(
    low: float,
    high: float,
    value: float,
    *,
    step: float | None = None,
    log: bool = False,
    label: Label = "",
    unit: str = "",
    stops: Mapping[str, float] | None = None,
    play: float | None = None,
    loop: bool = False,
) -> Any:
    """A number from `low` to `high`; a whole one if they, `value` and `step` are all `int`,
    unless the argument is annotated as a `float`.

    On a `log` slider `step` is a factor. `stops` are labelled values that the thumb snaps to.
    `play` adds a button that runs the slider from end to end in that many seconds, and
    with `loop` round again.
    """
    return SliderControl(low, high, value, step, log, label, unit, stops or {}, play, loop)
