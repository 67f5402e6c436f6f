"""What a widget returns besides its panels."""

import math
import operator
from collections.abc import Sequence
from typing import NamedTuple, SupportsFloat

from .numerals import finer_formats, rounded
from .text import Label, Locale, as_number, escape, label_for

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Goal(NamedTuple):
    """A slide's challenge, such as `mse < 40`. It is compared, never evaluated."""

    readout: str
    comparison: str
    target: float

    def is_met(self, value: float | None) -> bool:
        if value is None or math.isnan(value):
            return False
        # To twelve figures, so that 0.1 + 0.2 is 0.3.
        value = value if isinstance(value, int) else float(f"{value:.12g}")
        return bool(_COMPARISONS[self.comparison](value, self.target))


class Readout:
    """A named number: shown under the figure or in a table, and quotable in the slide's text.

    `None` means that it does not apply. With `shown=False` only the text and goals see it.
    """

    def __init__(
        self,
        name: str,
        value: SupportsFloat | None,
        label: Label = "",
        *,
        fmt: str = "",
        unit: str = "",
        shown: bool = True,
    ) -> None:
        if not isinstance(name, str):
            raise TypeError('A readout has its name first, as in Readout("mean", x.mean())')
        self.name, self.value = name, as_number(value)
        self.label = label or label_for(name)
        self.fmt, self.unit, self.shown = fmt, unit, shown
        self.goal: Goal | None = None  # the slide's, if it is about this number
        next(finer_formats(0, fmt))  # a wrong format is then reported at the widget's own line

    def exact(self) -> str:
        """The unrounded value, spelled so that both JavaScript and Python can read it."""
        if self.value is None:
            return ""
        if math.isfinite(self.value):
            return repr(self.value)
        return repr(self.value).replace("inf", "Infinity").replace("nan", "NaN")

    def text(self, locale: Locale) -> str:
        return locale.number(self.value, self._format(), self.unit).html()

    def _format(self) -> str:
        """With more digits where rounding would put the number on the wrong side of its goal."""
        value, goal = self.value, self.goal
        if goal and value is not None and math.isfinite(value):
            for fmt in finer_formats(value, self.fmt):
                if goal.is_met(rounded(value, fmt)) == goal.is_met(value):
                    return fmt
        return self.fmt

    def html(self, locale: Locale) -> str:
        attributes = f'data-readout="{escape(self.name)}" data-value="{self.exact()}"'
        return f"<span {attributes}>{self.text(locale)}</span>"


class Stop(NamedTuple):
    """A stop on the slider named `control`, for a value that the widget computes."""

    control: str
    value: float
    label: Label


class Unused:
    """The controls, by name, that change nothing while the others stay as they are."""

    def __init__(self, *controls: str) -> None:
        self.controls = controls


class Progress(NamedTuple):
    """How far a widget that yields has come, from 0 to 1."""

    fraction: float
    label: Label = ""


class Options(NamedTuple):
    """What the `Pick` named `control` offers now, and which of that is in use. Never translated."""

    control: str
    offered: Sequence[str]
    chosen: Sequence[str]


class Download(NamedTuple):
    """A file that the reader can save, once the widget is live."""

    name: str
    data: bytes
    label: Label
