"""What a widget gets when it imports `IPython.display`."""

import re
from typing import Any, NoReturn

import numpy as np

from ..panels.base import Panel
from ..panels.sound import Sound
from ..panels.table import Words
from ..running.console import clear_output, display
from .printed import Printed

__all__ = ["Audio", "Latex", "Markdown", "Math", "clear_output", "display"]


class Rich:
    """Not itself a panel: a function that returns one is still a notebook's."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel


def __getattr__(name: str) -> Any:
    """A notebook often imports more than its widgets use, so only calling the rest fails."""
    if name.startswith("_"):
        raise AttributeError(name)

    def missing(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(
            f"Of IPython.display there is no {name}, only {', '.join(__all__)}"
        )

    return missing


def Audio(data: Any, *, rate: float, autoplay: bool = False, normalize: bool = True) -> Rich:
    samples = np.asarray(data, float).T  # IPython has a row for each channel
    loudest = np.abs(samples).max(initial=0)
    return Rich(Sound(samples / loudest if normalize and loudest else samples, rate))


def Latex(data: str) -> Rich:
    return Rich(Words(data.replace("$$", "$")))


def Markdown(data: str) -> Rich:
    """As plain text, with its formulas if it is one line: a browser has no Markdown reader."""
    text = re.sub(r"(?m)^#+ |\*\*|`", "", data.strip())
    return Rich(Printed(text)) if "\n" in text else Latex(text)


def Math(data: str) -> Rich:
    return Latex(f"${data.strip().strip('$')}$")
