"""A line of text."""

from typing import cast

from ..options import is_whole
from ..text import Label
from .base import Control

_LONGEST = 2000  # so that it still fits in a link


class FieldControl(Control):
    kind = "field"

    def __init__(self, value: str, label: Label, most: int) -> None:
        if not isinstance(value, str):
            raise TypeError(f'A Field starts with text, as in Field("HHT"), not {value!r:.30}')
        if not (is_whole(most) and 1 <= most <= _LONGEST):
            raise ValueError(f"most is a number of characters, from 1 to {_LONGEST:,}")
        self.most = int(most)
        super().__init__(self.parse(value), label)

    def parse(self, text: str) -> str:
        if len(text) > self.most or "\n" in text or "\r" in text:
            raise ValueError(f"a field holds one line of up to {self.most} characters")
        return text

    def extremes(self) -> list[str]:
        return ["", self.default]

    def settings(self) -> dict[str, object]:
        return {"most": self.most}


def Field(value: str = "", *, label: Label = "", most: int = 200) -> str:
    """What the reader types, up to `most` characters."""
    return cast(str, FieldControl(value, label, most))
