"""The widgets that a lecture's cells make, as the rest of the build loads any other."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...kit.frame import Size
from ...kit.practice import needs
from ...kit.text import Locale
from ..markdown.lecture import Lecture, WidgetBlock
from ..memo import remembered
from ..problems import BuildError
from ..widgets.answers import Pairs
from ..widgets.interpreter import Address, Making, forget_cells
from ..widgets.loaded import LoadedWidget


@dataclass(frozen=True, repr=False)
class CellWidget(LoadedWidget):
    """Its `sources` are none: its code is in the cells, and theirs comes with them."""

    lecture: Path = field(compare=False)
    finds: Callable[[str], Path | None] = field(compare=False)  # a file that may be published

    @property
    def origin(self) -> needs.Origin:
        assert self.address.making
        return self.address.making.origin

    @property
    def path(self) -> Path:
        return self.lecture

    def publishable(self, spelled: str) -> Path | None:
        return self.finds(spelled)

    def may_open_more(self, files: Iterable[Path]) -> bool:
        return True


class Figures:
    """`address` is that of all the cells."""

    def __init__(
        self,
        lecture: Lecture,
        address: Address,
        locale: Locale,
        finds: Callable[[str], Path | None],
    ) -> None:
        self._lecture, self._address, self._locale, self._finds = lecture, address, locale, finds
        placed = [block for slide in lecture.slides for block in slide.widgets]
        self._placed = {block.name for block in placed}
        self._ids = Counter(name for block in placed for name in {block.id, block.name})
        self.by_name: dict[str, CellWidget] = {}

    def load(
        self,
        steps: Sequence[needs.Step],
        origin: needs.Origin,
        line: int,
        built: tuple[str, Size | None],
        is_whole: bool,
    ) -> CellWidget | None:
        """With the cells that it needs, if they draw what all the cells did: that is `built`.

        Failing that, with every cell. Unless those are `whole`, they too must draw the same.
        """
        html, size = built
        words = tuple(self._locale.catalogue.items())
        for tried in (origin, origin._replace(needs_all=True)):
            own = tuple(needs.needed(steps, tried, {}).items())
            making = Making(own, tried, self._lecture.path.resolve().parent)
            version = hashlib.sha256(repr((self._address.version, making, html)).encode())
            address = self._address._replace(
                name=origin.name, version=version.hexdigest(), making=making
            )
            place = self._lecture.place(line)
            loaded = CellWidget(address, place[1], [], frozenset(), [], [], place[0], self._finds)
            drawn = _drawn(loaded, self._locale.language, words, size)
            # A figure that shows the time, say, is never the same twice.
            if drawn == html or (drawn is not None and tried.needs_all and is_whole):
                return loaded
        return None

    def is_placed(self, name: str) -> bool:
        """By a widget block, which takes the first of that name."""
        return name in self._placed and name not in self.by_name

    def name(self, loaded: CellWidget, line: int, alt: str) -> list[WidgetBlock]:
        """Files it, and gives the block that shows it at its cell, unless the text has one."""
        if self.is_placed(id := loaded.name):
            self.by_name[id] = loaded
            return []
        self._ids[id] += 1
        id += f"-{self._ids[id]}" * (self._ids[id] > 1)
        self.by_name[id] = loaded
        return [WidgetBlock(id, id, line, {}, (), None, {}, alt)]


@remembered
def _drawn(loaded: CellWidget, language: str, words: Pairs, size: Size | None) -> str | None:
    forget_cells()
    try:
        return str(loaded.ask("as_output", Locale(language, dict(words)), size))
    except BuildError:
        return None
