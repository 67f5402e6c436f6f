"""What a widget prints, as a panel."""

from collections.abc import Iterable, Sequence

from ..panels.base import Panel, Room
from ..readouts import Readout
from ..running.console import plain
from ..text import escape

_FONT, _LEAST_FONT = 17, 12  # as in static/css/notebook.css
_ADVANCE, _LINE = 0.6, 1.35  # of the monospaced font, in em
_MOST_LINES = 60


class Printed(Panel):
    def __init__(self, text: str) -> None:
        super().__init__("", None)
        text = plain(text)
        # A progress bar writes over its own line.
        lines = [line.rstrip().rpartition("\r")[2].expandtabs() for line in text.split("\n")]
        half = _MOST_LINES // 2
        self.lines = lines if len(lines) <= _MOST_LINES else [*lines[:half], "…", *lines[-half:]]
        self._columns = max(1, *map(len, self.lines))

    def width_for(self, room: Room, usual: float) -> float:
        """In steps, so that it does not change with every digit."""
        return min(80 * (self._columns * _ADVANCE * _FONT // 80 + 1), 1.5 * usual)

    def height_for(self, room: Room) -> float:
        across = max(int(room.width / (_ADVANCE * _LEAST_FONT)), 1)
        return _LINE * _FONT * sum(max(len(line) - 1, 0) // across + 1 for line in self.lines)

    def render(self, room: Room) -> str:
        text = escape("\n".join(self.lines))
        # One version serves a still's two layouts, so the browser does the fitting.
        shape = f"--columns:{self._columns};--lines:{len(self.lines)}"
        return f'<div class="printout" style="{shape}"><pre>{text}</pre></div>'


class Transcript(Panel):
    """Printing with tables and formulas among it. As one panel, a phone shows them together."""

    def __init__(self, parts: Sequence[Panel]) -> None:
        super().__init__("", None)
        self._parts = parts

    def readouts(self) -> Iterable[Readout]:
        return (readout for part in self._parts for readout in part.readouts())

    def width_for(self, room: Room, usual: float) -> float:
        return max(part.width_for(room, usual) for part in self._parts)

    def height_for(self, room: Room) -> float:
        return sum(part.height_for(room) or 0 for part in self._parts)

    def render(self, room: Room) -> str:
        return f'<div class="transcript">{"".join(part.html(room) for part in self._parts)}</div>'
