"""What every panel does, and the room that it gets."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from .. import svg
from ..inputs import listed
from ..options import measure
from ..readouts import Readout
from ..scales import Limits
from ..text import (
    Content,
    Label,
    Locale,
    Phrase,
    Run,
    are_years,
    checked_content,
    checked_label,
    escape,
)

PLOT_ASPECT = 1.5


class Room(NamedTuple):
    """A panel's size in slide pixels."""

    width: float
    height: float
    locale: Locale
    narrow: bool
    limits: dict[str, Limits]  # its automatic axes: given if they must hold still, and kept here
    is_sharp: bool = False  # the controls are at rest, so there is time for detail
    view: tuple[float, float] | None = None  # of surfaces, if the reader has turned them
    ranges: Mapping[str, Sequence[Limits]] = MappingProxyType({})  # of each Point, along x and y

    @property
    def font(self) -> float:
        return 14 if self.narrow else 16

    def sized(self, width: float, height: float) -> "Room":
        return self._replace(width=max(width, 1), height=height)


class Panel(ABC):
    """`weight` is its share of a row or stack; `aspect`, for a picture, its shape on a phone.

    Without them, the layout asks it what its content needs.
    """

    aspect: float | None = None  # every picture has one, and words have none
    gets_crowded = False  # whether its parts collide when it is lower than it needs
    turns = False  # whether it looks different from another side
    kind = "Text"

    def __init__(
        self, title: Label, weight: float | None, aspect: float | None = None, alt: Label = ""
    ) -> None:
        self.alt = checked_label(alt, "alt")
        self.title = "" if title is None else checked_content(title, "title")
        self.weight = _checked_weight(weight)
        self.has_own_aspect = aspect is not None
        if aspect is not None:
            self.aspect = min(measure(aspect, "aspect", least=0.001), 50)
        self._last: tuple[Room | None, str] = (None, "")

    @abstractmethod
    def render(self, room: Room) -> str: ...

    @abstractmethod
    def width_for(self, room: Room, usual: float) -> float:
        """The width that suits it at this height, where a plain plot would take `usual`."""

    @abstractmethod
    def height_for(self, room: Room) -> float | None:
        """The height that it needs at this width, or None if any will do."""

    def html(self, room: Room) -> str:
        """A panel that a widget keeps from frame to frame is drawn once, if its axes are fixed."""
        if room.limits or room != self._last[0]:
            html = self.render(room)
            if self.alt and not self.aspect:  # its own words are still read
                label = escape(room.locale.phrase(self.alt).plain())
                html = f'<div role="figure" aria-label="{label}">{html}</div>'
            self._last = room, html
        return self._last[1]

    def readouts(self) -> Iterable[Readout]:
        return ()

    def name(self) -> Content:
        """What a button that shows it says."""
        return self.title or self.kind

    def heading(self, room: Room) -> tuple[str, float]:
        """The title as SVG, and the height that it takes."""
        lines = wrap(room.locale.phrase(self.title), room.width, room.font * 1.05)
        step = room.font * 1.3
        ink = (
            svg.text(line, 1, (i + 0.55) * step, room.font, "title") for i, line in enumerate(lines)
        )
        return "".join(ink), len(lines) * step + 4

    def title_height(self, room: Room) -> float:
        return self.heading(room)[1] if self.title else 4

    def picture(
        self,
        room: Room,
        ink: str,
        facts: Iterable[Content],
        attributes: str = "",
        is_named: bool = True,
    ) -> str:
        """The panel's `<svg>`, described by its `alt`, or else by its title and `facts`.

        Unless something in it `is_named`, those do not say what it is about.
        """
        told = [self.alt] if self.alt else [fact for fact in (self.title, *facts) if fact]
        said = (room.locale.phrase(fact).plain() for fact in told or [self.kind])
        attributes += "" if is_named or self.alt or self.title else ' data-undescribed=""'
        layout = "narrow" if room.narrow else "wide"
        return (
            f'<svg class="picture {layout}" viewBox="0 0 {room.width:.0f} {room.height:.0f}" '
            f'font-size="{room.font:g}" role="img" aria-label="{escape(". ".join(said))}"'
            f"{attributes}>{ink}</svg>"
        )


class Stack:
    """Panels one above the other, in one column. A matplotlib figure or a DataFrame is one too."""

    def __init__(self, *panels: object, weight: float | None = None) -> None:
        if not all(isinstance(panel, Panel) for panel in panels):
            from ..notebook.outputs import captured, once_each

            panels = tuple(once_each([*map(captured, panels)]))
        self.panels = tuple(panel for panel in panels if isinstance(panel, Panel))
        if not panels or len(self.panels) < len(panels):
            raise TypeError("A Stack holds panels such as Plot, one by one; put * before a list")
        self.weight = _checked_weight(weight)


def _checked_weight(weight: object) -> float | None:
    return None if weight is None else measure(weight, "weight", least=0.001)


def contents(given: object, name: str) -> list[Content]:
    """A row of headings or captions. One label stands for a list of it."""
    if given is None or isinstance(given, Label):
        return [checked_content(given, name)] if given else []
    items = [checked_content(item, f"Each of {name}") for item in listed(given, name, '["a", "b"]')]
    numbers = [item for item in items if not isinstance(item, Label)]
    return [*map(as_year, items)] if are_years(numbers) else items


def as_year(content: Content) -> Content:
    return f"{content:.0f}" if isinstance(content, int | float) else content


def wrap(phrase: Phrase, width: float, font: float) -> list[Phrase]:
    """`phrase` broken at spaces into lines that fit `width`."""
    if phrase.width(font) <= width:
        return [phrase] if phrase else []
    words: list[list[Run]] = [[]]
    for run in phrase:
        first, *others = [run.text] if run.script else run.text.split(" ")
        words[-1].append(Run(first, run.script))
        words += [[Run(word, "")] for word in others]
    lines = [Phrase(words[0])]
    for word in words[1:]:
        longer = Phrase([*lines[-1], Run(" ", ""), *word])
        if longer.width(font) <= width:
            lines[-1] = longer
        else:
            lines.append(Phrase(word))
    return lines
