"""Findings from running a widget here too: whether it is pure, and the browser agrees with it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from ....kit.running.agreement import disagreements
from ....kit.running.loading import NOTEBOOK
from ...deck.embedding import Embedded
from ...problems import BuildError
from ...widgets.answers import MOST_FRAMES, Pairs, Visit
from ...widgets.datafiles import published_as
from ...widgets.loaded import LoadedWidget

FRAMES_REPEATED = 2  # the rest of a stream takes too long to draw three more times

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
        self, state: Mapping[str, str], frame: int | None, live: Mapping[str, str] | None
    ) -> Iterator[tuple[str, str]]:
        """`live` holds the browser's readouts in that `frame`, or the last; None if it failed."""
        loaded, name = self.embedded.loaded, self.embedded.block.id
        try:
            visit, is_pure = _visit(loaded, self._start, tuple(state.items()), frame or MOST_FRAMES)
            opened = published_as(loaded, visit.opened)
        except BuildError as error:
            if live is not None:
                yield f"'{name}' fails in this computer's Python", f": {error}"
            return
        for file in opened.keys() - self.embedded.data.keys():
            advice = "Name it, or a pattern that it fits, in @widget(data=[…])"
            folder = "" if loaded.package == NOTEBOOK else "widgets/"
            yield f"'{name}' opens {folder}{file}, which is not published. {advice}", ""
        if self._is_pure and not is_pure:
            yield f"'{name}' {_IMPURE}", ""
        self._is_pure &= is_pure
        if live is not None and self._is_pure:
            for readout in disagreements(visit.readouts, live, loaded.streams):
                here, there = (side.get(readout) or "nothing" for side in (visit.readouts, live))
                details = f": {there} there, and {here} in this computer's Python"
                yield f"The readout {name}.{readout} differs in the browser", details


def _visit(loaded: LoadedWidget, start: Pairs, state: Pairs, frame: int) -> tuple[Visit, bool]:
    """Also whether it draws the same again: straight away, and back at the start."""

    def draw(state: Pairs, frames: int) -> int:
        return int(loaded.ask("visit", state, frames, False).drawing)

    def repeats(frames: int) -> bool:
        before = _first_drawing(loaded, start, frames)
        once = draw(state, frames) if loaded.streams and frames != frame else visit.drawing
        return draw(state, frames) == once and draw(start, frames) == before

    _first_drawing(loaded, start, FRAMES_REPEATED)  # before anything can spoil it
    visit: Visit = loaded.ask("visit", state, frame, False)
    # A stream may remember its work, and so take fewer frames to the same last one.
    return visit, repeats(FRAMES_REPEATED) or (loaded.streams and repeats(MOST_FRAMES))


@lru_cache(maxsize=256)
def _first_drawing(loaded: LoadedWidget, start: Pairs, frames: int) -> int:
    return int(loaded.ask("visit", start, frames, True).drawing)
