"""`{{< include FILE >}}`, which lets lectures share slides."""

import re
from collections.abc import Iterator
from pathlib import Path

from .. import limits
from ..files import DeckFiles, FileError
from ..lecture import Lecture
from ..source import Complain, Line, read_lines
from .fences import Comments, gather_code
from .front_matter import front_matter_end

_INCLUDE = re.compile(r"""( *)\{\{< *include +["']?([^"'<>]+?)["']? *>\}\}\s*""")


class Includes:
    def __init__(self, lecture: Lecture, deck: Path, complain: Complain, warn: Complain) -> None:
        self.comments: Comments = {}
        self._lecture = lecture
        self._deck = deck
        self._files = DeckFiles(deck.resolve())
        self._complain, self._warn = complain, warn
        self._count = 0

    def gather(self, lines: list[Line], within: tuple[Path, ...]) -> Iterator[Line]:
        """As `gather_code`, with each included file in its place. `within` ends with this one."""
        for line in gather_code(lines, self.comments, self._complain):
            include = _INCLUDE.fullmatch(line.code.text if line.code else line.text)
            if not include:
                yield line
            elif not (path := self._find(include[2], line.number, within)):
                continue
            elif line.code:
                text = "\n".join(each.text for each in self._read(path)).rstrip()
                yield line._replace(code=line.code._replace(text=text))
            else:
                yield Line(line.number, "")
                for each in self.gather(self._without_front_matter(path), (*within, path)):
                    yield each._replace(text=include[1] + each.text)
                yield Line(line.number, "")

    def _find(self, name: str, line: int, within: tuple[Path, ...]) -> Path | None:
        self._count += 1
        if self._count > limits.INCLUDES:
            if self._count == limits.INCLUDES + 1:
                self._complain(line, f"This is over the limit of {limits.INCLUDES} includes.")
            return None
        # Quarto starts from the lecture's folder even in an included file.
        own, lectures = within[-1].parent, within[0].parent
        is_quartos = not self._files.has(name, own) and self._files.has(name, lectures)
        try:
            path = self._files.find(name, lectures if is_quartos else own).resolve()
        except FileError as error:
            self._complain(line, str(error))
            return None
        if path in within:
            circle = " includes ".join(each.name for each in (*within[within.index(path) :], path))
            self._complain(line, f"These files never end: {circle}. Remove this include.")
            return None
        return path

    def _read(self, path: Path) -> list[Line]:
        zero = self._lecture.add_source(self._deck / path.relative_to(self._deck.resolve()))
        return read_lines(path, self._complain, zero)

    def _without_front_matter(self, path: Path) -> list[Line]:
        lines = self._read(path)
        end = front_matter_end(lines)
        if end:
            message = "An included file's front matter is not read. Move it to the lecture's."
            self._warn(lines[0].number, message)
        return lines[end:]
