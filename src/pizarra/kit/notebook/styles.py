"""Keeps one widget's changes to matplotlib's rcParams from reaching another."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, cast

import matplotlib

from ..running.console import BACKEND

# The backend is ours to choose, and a browser has no LaTeX.
_NOT_STYLE = ("backend", "backend_fallback", "interactive", "text.usetex")
_DEFAULTS = {
    str(name): matplotlib.rcParamsDefault[name]
    for name in matplotlib.rcParamsDefault
    if name not in _NOT_STYLE
}
_settings = cast(dict[str, Any], matplotlib.rcParams)


def current() -> dict[str, Any]:
    """The settings that are not matplotlib's own."""
    # As a plain dictionary, which is a hundred times quicker to read.
    return {
        name: value
        for name, value in dict.items(_settings)
        if value is not (usual := _DEFAULTS.get(name, value)) and value != usual
    }


def swap(style: Mapping[str, Any]) -> dict[str, Any]:
    """Puts `style` in force, and returns the one that was."""
    if matplotlib.get_backend(auto_select=False) != BACKEND:
        matplotlib.use(BACKEND)
    before = current()
    dict.update(_settings, deepcopy({name: _DEFAULTS[name] for name in before} | dict(style)))
    _settings["text.usetex"] = False
    return before
