"""Findings from running a widget here too: whether it is pure, and the browser agrees with it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ...kit.running.agreement import disagreements
from ..answers import Pairs, Visit
from ..datafiles import published_as
from ..embedding import Embedded
from ..library import LoadedWidget
from ..problems import BuildError

FRAMES_REPEATED = 3  # a stream's later ones take too long to draw twice

_IMPURE = (
    "is not pure: drawn twice with the same controls, it gave two figures. Make random generators "
    "inside the function, and change no array that is cached or global"
)


class Comparison:
    """One widget on one slide. A fault is its kind, and then the details of this case."""

    def __init__(self, embedded: Embedded) -> None:
        self.embedded = embedded
        self._start = tuple(embedded.state.items())
        self._is_pure = True

    def faults(
        self, state: Mapping[str, str], frame: int, live: Mapping[str, str] | None
    ) -> Iterator[tuple[str, str]]:
        """`live` holds the browser's readouts in that `frame`, or is None if it failed."""
        loaded, name = self.embedded.loaded, self.embedded.block.id
        try:
            visit, is_pure = _visit(loaded, self._start, tuple(state.items()), max(frame, 1))
            opened = published_as(loaded, visit.opened)
        except BuildError as error:
            if live is not None:
                yield f"'{name}' fails in this computer's Python", f": {error}"
            return
        for file in opened.keys() - self.embedded.data.keys():
            advice = "Name it, or a pattern that it fits, in @widget(data=[…])"
            yield f"'{name}' opens widgets/{file}, which is not published. {advice}", ""
        if self._is_pure and not is_pure:
            yield f"'{name}' {_IMPURE}", ""
        self._is_pure &= is_pure
        if live is not None and self._is_pure:
            for readout in disagreements(visit.readouts, live, loaded.streams):
                here, there = (side.get(readout) or "nothing" for side in (visit.readouts, live))
                details = f": {there} there, and {here} in this computer's Python"
                yield f"The readout {name}.{readout} differs in the browser", details


# Cached, because a translation runs the same numbers.
@lru_cache(maxsize=4096)
def _visit(loaded: LoadedWidget, start: Pairs, state: Pairs, frame: int) -> tuple[Visit, bool]:
    """Also whether it draws the same again: straight away, and back at the start."""
    few = min(frame, FRAMES_REPEATED)
    before = _first_drawing(loaded, start)
    visit: Visit = loaded.ask("visit", state, frame, False)
    once = visit if few == frame else loaded.ask("visit", state, few, False)
    twice, after = (loaded.ask("visit", *each, False) for each in ((state, few), (start, 1)))
    return visit, once.drawing == twice.drawing and after.drawing == before


@lru_cache(maxsize=256)
def _first_drawing(loaded: LoadedWidget, start: Pairs) -> int:
    return int(loaded.ask("visit", start, 1, True).drawing)
