"""An argument that is no control: what the audience has made of one."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from .base import Control


class Gathered(NamedTuple):
    control: str

    def join(self, controls: Mapping[str, Control]) -> None:
        shared = [name for name, each in controls.items() if each.is_shared]
        if self.control not in shared:
            raise TypeError(
                f"Everyone({self.control!r}) must name a slider, range, choice, toggle, point or "
                f"seed of the same widget: {', '.join(shared) or 'it has none'}"
            )
        controls[self.control].is_gathered = True

    def parse(self, state: Mapping[str, str], controls: Mapping[str, Control]) -> tuple[Any, ...]:
        """The lecturer's window adds them to the state, under a name that no control can have."""
        texts = json.loads(state.get(f"*{self.control}", "[]"))
        return tuple(map(controls[self.control].parse, texts))


def Everyone(control: str) -> tuple[Any, ...]:
    """In the lecturer's window, each student's value of that control. Anywhere else, empty."""
    return Gathered(control)
