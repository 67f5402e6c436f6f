"""Runs a widget once, at build time, for the frame that the page shows before Python arrives."""

from collections.abc import Mapping

from ...kit.frame import Size
from ...kit.readouts import Goal
from ...kit.text import Locale
from ..memo import remembered
from .answers import Pairs, Still
from .loaded import LoadedWidget


def draw_still(
    loaded: LoadedWidget, state: Mapping[str, str], locale: Locale, size: Size, goal: Goal | None
) -> Still:
    """The widget's figure or, if it yields, its last one. Raises BuildError if the widget does."""
    words = tuple(locale.catalogue.items())
    return _still(loaded, tuple(state.items()), locale.language, words, size, goal)


@remembered
def _still(
    loaded: LoadedWidget, state: Pairs, language: str, words: Pairs, size: Size, goal: Goal | None
) -> Still:
    still: Still = loaded.ask("still", state, Locale(language, dict(words)), size, goal)
    return still
