"""What a cell gets when it imports `ipywidgets`."""

import sys
from typing import Any

from .components import Box, Component, Control, Output, Words, jslink
from .functions import fixed, interact, interact_manual, interactive, interactive_output
from .inputs import INPUTS

# The slide lays controls out, so these only hold them, or stand among them.
_BOXES = "Box HBox VBox GridBox Tab Accordion Stack AppLayout GridspecLayout TwoByTwoLayout"
_ORNAMENTS = """Widget DOMWidget Layout Image Valid IntProgress FloatProgress
    Style ButtonStyle SliderStyle"""
_WITH_NO_VALUE = "Button FileUpload Controller"

_NAMES: dict[str, Any] = {
    **{name: type(name, (Box,), {}) for name in _BOXES.split()},
    **{name: type(name, (Component,), {}) for name in _ORNAMENTS.split()},
    **{name: type(name, (Control,), {}) for name in _WITH_NO_VALUE.split()},
    **{name: type(name, (Words,), {}) for name in ("Label", "HTML", "HTMLMath")},
    **INPUTS,
    **dict.fromkeys(["link", "dlink", "jslink", "jsdlink"], jslink),
    **{each.__name__: each for each in (Output, fixed, interactive, interactive_output)},
    "show_inline_matplotlib_plots": lambda: None,
    "interact": interact,
    "interact_manual": interact_manual,
    **dict.fromkeys(["widgets", "interaction"], sys.modules[__name__]),
}
globals().update(_NAMES, __all__=[*_NAMES], __version__="8")


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    raise ImportError(f"Pizarra stands in for ipywidgets, and has no {name}")
