"""What every control does: turn the text that stands in a URL into the widget's argument."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from numbers import Real
from typing import cast

from ..inputs import time_kind
from ..text import Label, Locale


class Control(ABC):
    kind: str  # names its template and its script: see docs/architecture.md
    cells = 1  # how much of the grid of controls it takes
    figure_width = 0  # if it stands beside the figure instead, how many pixels it takes there
    is_shared = False  # whether an audience tells its value: a number or a name, never free text
    is_gathered = False  # whether its widget takes the audience's values of it

    def __init__(self, default: str, label: Label) -> None:
        self.default = default
        self.label = checked_label(label)

    @abstractmethod
    def parse(self, text: str) -> object:
        """The argument for `text`, or a ValueError that says what would be accepted."""

    def canonical(self, text: str) -> str:
        """The one spelling of `text` that the page uses too."""
        self.parse(text)
        return text

    def join(self, siblings: Mapping[str, "Control"], annotation: object) -> None:
        """Meet the widget's other controls, and the type that its own argument is given."""
        return

    def extremes(self) -> list[str]:
        """The values that `pizarra check` tries, from the least to the most."""
        return []

    def settings(self) -> dict[str, object]:
        """What the page's script needs to know, as JSON."""
        return {}


def checked_label(label: Label) -> Label:
    """Written once now, so that a mistake in it is reported at the control's own line."""
    if not isinstance(label, Label):
        raise TypeError(f"A control's label is text, not {label!r:.30}")
    Locale().phrase(label)
    return label


def finite(value: object, what: str) -> float:
    is_real = isinstance(value, Real) and not time_kind(value)
    if not is_real or not abs(cast(float, value)) <= sys.float_info.max:
        raise TypeError(f"{what} must be a finite number, not {value!r:.30}")
    return float(cast(float, value))


def parse_number(text: str, low: float = -math.inf, high: float = math.inf) -> float:
    try:
        value = float(text)
    except ValueError:
        hint = "; write decimals with a point" if "," in text else ""
        raise ValueError(f"'{text}' is not a number{hint}") from None
    if not (math.isfinite(value) and low <= value <= high):
        raise ValueError(f"{text} is outside {low:g} to {high:g}")
    return value


def spell(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")
