"""Imports a lecture's packages as Python starts, so that its snapshot has them."""

import sys
from collections.abc import Iterable
from importlib import import_module

from ..text import Locale
from ..widget import widget
from .run import Run


def import_ahead(names: Iterable[str]) -> None:
    """Some of `names` are of things in a module, or of a module that a widget can do without."""
    for name in names:
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise
    if "matplotlib" in sys.modules:
        import_module("..notebook.backend", __package__)
        import_module("..notebook.figure", __package__)


def draw_a_sample() -> None:
    """For the builder, which watches what a first figure will read."""

    @widget
    def sample() -> None:
        print("words")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.plot([0, 1], "o-", label="line")
            pyplot.legend()
            pyplot.colorbar(pyplot.imshow([[0, 1]]))

    run = Run(sample, {})
    run.advance()
    run.draw(Locale("en", {}), (800, 500))
