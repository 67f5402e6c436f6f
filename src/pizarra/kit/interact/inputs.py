"""ipywidgets' inputs, with its starting values, and the kit's control that stands for each."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from numbers import Real
from typing import Any, NamedTuple

from ..controls import base
from ..controls.field import FieldControl
from ..controls.range import RangeControl
from ..controls.simple import ChoiceControl, ToggleControl
from ..controls.slider import SliderControl
from .components import Control

_LONGEST_TEXT = 2000
_ADDRESS = " at 0x"  # in the name of an object that has none, and different in each run


class Wiring(NamedTuple):
    """The controls of one argument, by what follows its name, and how their values make it."""

    controls: dict[str, base.Control]
    argument: Callable[..., object]


class Input(Control):
    def wiring(self, label: str) -> Wiring:
        raise NotImplementedError

    def start_at(self, value: object) -> None:
        """A function's default, which is passed over if it does not suit."""


class _Slider(Input):
    number: Callable[[Any], Any] = float
    min: Any = 0
    max: Any = 100
    step: Any = 0.1

    def __init__(self, value: Any = None, *ends: Any, **traits: Any) -> None:
        given = dict(zip(("min", "max", "step"), ends, strict=False)) | traits
        super().__init__(**{key: trait for key, trait in given.items() if trait is not None})
        if self.min > self.max:
            raise ValueError(f"A slider's min, {self.min}, is above its max, {self.max}")
        self.min, self.max = self.number(self.min), self.number(self.max)
        self.value = self._start(value)

    def _start(self, value: Any) -> Any:
        return self._within(value or 0)

    def _within(self, value: Any) -> Any:
        return min(max(self.number(value), self.min), self.max)

    def start_at(self, value: object) -> None:
        with suppress(TypeError, ValueError):
            self.value = self._within(value)

    def _track(self, value: float, label: str) -> SliderControl:
        step = self.number(self.step) or None
        low, high, start = map(self.number, (self.min, self.max, value))
        track = SliderControl(low, high, start, step, False, label, "", {}, self.seconds)
        track.origin = float(self.min)
        return track

    def wiring(self, label: str) -> Wiring:
        if self.min == self.max:
            return Wiring({}, lambda: self.min)
        return Wiring({"": self._track(self._within(self.value), label)}, self.number)


class _WholeSlider(_Slider):
    number, step = int, 1


class _Play(_WholeSlider):
    interval = 100  # milliseconds

    def __init__(self, *given: Any, **traits: Any) -> None:
        super().__init__(*given, **traits)
        self.seconds = max((self.max - self.min) / self.step * self.interval / 1000, 1)


class _LogSlider(_Slider):
    """Its ends and its step are exponents."""

    base, max = 10, 4

    def _start(self, value: Any) -> Any:
        return self._within(1 if value is None else value)

    def _within(self, value: Any) -> Any:
        return min(max(float(value), self.base**self.min), self.base**self.max)

    def _track(self, value: float, label: str) -> SliderControl:
        low, high, step = (float(self.base**n) for n in (self.min, self.max, self.step))
        track = SliderControl(low, high, value, step, True, label, "", {}, self.seconds)
        track.origin = low
        return track


class _RangeSlider(_Slider):
    def _start(self, value: Any) -> Any:
        if value is None:
            value = (0.75 * self.min + 0.25 * self.max, 0.25 * self.min + 0.75 * self.max)
        return tuple(map(self._within, value))

    def wiring(self, label: str) -> Wiring:
        control = RangeControl(*(self._track(end, label) for end in self._start(self.value)))
        return Wiring({"": control}, lambda ends: tuple(map(self.number, ends)))


class _WholeRangeSlider(_RangeSlider):
    number, step = int, 1


class _Checkbox(Input):
    value = False

    def wiring(self, label: str) -> Wiring:
        return Wiring({"": ToggleControl(str(int(bool(self.value))), label)}, bool)


class _Text(Input):
    value: Any = ""

    def wiring(self, label: str) -> Wiring:
        typed = "" if self.value is None else str(self.value).replace("\n", r"\n")
        return Wiring({"": FieldControl(typed, label, _LONGEST_TEXT)}, self._read)

    def _read(self, typed: str) -> object:
        return typed


class _Textarea(_Text):
    def _read(self, typed: str) -> object:
        return typed.replace(r"\n", "\n")  # a field has one line


class _ColorPicker(_Text):
    value = "black"


class _DatePicker(_Text):
    value = None

    def _read(self, typed: str) -> object:
        return date.fromisoformat(typed) if typed else None


class _FloatText(_Text):
    value = 0.0

    def _read(self, typed: str) -> float:
        return base.parse_number(typed.replace("−", "-"))


class _IntText(_FloatText):
    value = 0

    def _read(self, typed: str) -> int:
        return math.trunc(super()._read(typed))


class _Selection(Input):
    options: Any = ()

    def __init__(self, *, index: Any = None, label: str | None = None, **traits: Any) -> None:
        options = traits.pop("options", ())
        super().__init__(options=options if isinstance(options, Mapping) else [*options], **traits)
        values = [value for _, value in self._pairs()]
        if "value" not in traits:
            named = (value for name, value in self._pairs() if name == label)
            self.value = next(named, self._first(values, index))

    def __getattr__(self, name: str) -> Any:
        """`label` and `index` follow the value."""
        if name not in ("label", "index"):
            raise AttributeError(name)
        place = self._place(self.value)
        return place if name == "index" or place is None else self._pairs()[place][0]

    def _first(self, values: list[Any], index: Any) -> Any:
        return values[index or 0] if values else None

    def _pairs(self) -> list[tuple[str, Any]]:
        items = [*(self.options.items() if isinstance(self.options, Mapping) else self.options)]
        are_pairs = all(isinstance(item, list | tuple) and len(item) == 2 for item in items)
        return [(str(k), v) for k, v in (items if are_pairs else zip(items, items, strict=True))]

    def _place(self, wanted: object) -> int | None:
        for place, (_, value) in enumerate(self._pairs()):
            with suppress(ValueError):  # arrays cannot be compared so
                if value is wanted or value == wanted:
                    return place
        return None

    def start_at(self, value: object) -> None:
        self.value = self.value if self._place(value) is None else value

    def _choice(self, value: object, label: str) -> tuple[base.Control, dict[Any, Any]]:
        """Also its options' values. In a link, an option is its number, or else its label."""
        pairs = self._pairs()
        keys: list[Any] = [
            v if type(v) is not bool and isinstance(v, Real) and math.isfinite(v) else name
            for name, v in pairs
        ]
        if len(set(keys)) < len(keys) or any(_ADDRESS in str(key) or key == "" for key in keys):
            keys = [*range(len(keys))]
        labels = {
            key: legible(getattr(v, "__name__", "?") if _ADDRESS in name else name or "—")
            for key, (name, v) in zip(keys, pairs, strict=True)
        }
        values = dict(zip(keys, (value for _, value in pairs), strict=True))
        return ChoiceControl(labels, keys[self._place(value) or 0], label), values

    def wiring(self, label: str) -> Wiring:
        if not self.options:
            return Wiring({}, lambda: None)
        if self.value is None and self._place(None) is None:  # nothing is chosen yet
            self.options = [("—", None), *self._pairs()]
        control, values = self._choice(self.value, label)
        return Wiring({"": control}, values.__getitem__)


class _SelectionRange(_Selection):
    def _first(self, values: list[Any], index: Any) -> Any:
        return tuple(values[place] for place in index or (0, 0))

    def wiring(self, label: str) -> Wiring:
        (low, values), (high, _) = (self._choice(end, label) for end in self.value)
        order = [*values].index
        return Wiring(
            {"_from": low, "_to": high},
            lambda *ends: tuple(values[end] for end in sorted(ends, key=order)),
        )


class _SelectMultiple(_Selection):
    """A switch for each option."""

    def _first(self, values: list[Any], index: Any) -> Any:
        return tuple(values[place] for place in index or ())

    def wiring(self, label: str) -> Wiring:
        pairs, chosen = self._pairs(), {self._place(value) for value in self.value}
        controls: dict[str, base.Control] = {
            f"_{place + 1}": ToggleControl(str(int(place in chosen)), legible(name))
            for place, (name, _) in enumerate(pairs)
        }
        return Wiring(
            controls, lambda *on: tuple(v for (_, v), is_on in zip(pairs, on, strict=True) if is_on)
        )


def legible(label: str) -> str:
    """As it is, unless it has more TeX than the kit reads."""
    for mark in ("\\(", "\\)", "$$"):
        label = label.replace(mark, "$")
    try:
        return str(base.checked_label(label))
    except ValueError:
        return label.replace("$", "").replace("\\", "")


_KINDS: dict[type[Input], str] = {
    _Slider: "FloatSlider BoundedFloatText",
    _WholeSlider: "IntSlider BoundedIntText",
    _Play: "Play",
    _LogSlider: "FloatLogSlider",
    _RangeSlider: "FloatRangeSlider",
    _WholeRangeSlider: "IntRangeSlider",
    _Checkbox: "Checkbox ToggleButton",
    _Text: "Text Password Combobox",
    _Textarea: "Textarea",
    _ColorPicker: "ColorPicker",
    _DatePicker: "DatePicker",
    _FloatText: "FloatText",
    _IntText: "IntText",
    _Selection: "Dropdown RadioButtons Select ToggleButtons SelectionSlider",
    _SelectionRange: "SelectionRangeSlider",
    _SelectMultiple: "SelectMultiple",
}
INPUTS: dict[str, Callable[..., Input]] = {
    name: type(name, (kind,), {}) for kind, names in _KINDS.items() for name in names.split()
}
