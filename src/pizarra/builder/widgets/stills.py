"""Runs a widget once, at build time, for the frame that the page shows before Python arrives."""

from collections.abc import Mapping

from ...kit.frame import Size, render
from ...kit.readouts import Goal, Readout
from ...kit.running.run import waiting_for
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


def waiting(still: Still, name: str, locale: Locale, size: Size) -> Still:
    """With nothing that the solution of that exercise has drawn or worked out."""
    readouts = {
        key: Readout(key, None, each.label, fmt=each.fmt, unit=each.unit, shown=False)
        for key, each in still.readouts.items()
    }
    frame = render([*waiting_for(name), *readouts.values()], locale, size)
    html = frame["skeleton"].replace(">{}", " data-front>{}").format(*frame["panels"])
    return still._replace(frame=frame, html=html, cover="", readouts=readouts)


@remembered
def _still(
    loaded: LoadedWidget, state: Pairs, language: str, words: Pairs, size: Size, goal: Goal | None
) -> Still:
    still: Still = loaded.ask("still", state, Locale(language, dict(words)), size, goal)
    return still
