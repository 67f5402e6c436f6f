"""All that reading a lecture asks of the disk: the same on every system, and inside the deck."""

import re
import unicodedata
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from .options import Complain

Answer = TypeVar("Answer")
Answers = dict[tuple[Callable[[Path], Any], Path], Any]

# Control characters, and the noncharacters that stand for what Markdown must not touch.
_UNPRINTABLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff]")
_ODD_SPACES = str.maketrans(dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "))


class FileError(Exception):
    pass


class DeckFiles:
    def __init__(self, deck: Path) -> None:
        self.deck = deck.resolve()
        self.answers: Answers = {}  # while these hold, so does what was made of them
        self._as_given = deck.absolute()

    def ask(self, question: Callable[[Path], Answer], path: Path) -> Answer:
        if (question, path) not in self.answers:
            self.answers[question, path] = question(path)
        answer: Answer = self.answers[question, path]
        return answer

    def would_give(self, answers: Answers) -> bool:
        try:
            return all(question(path) == answer for (question, path), answer in answers.items())
        except (OSError, RuntimeError):
            return False

    def inside(self, path: Path) -> Path:
        """A path under the deck's real one, however either was spelled."""
        if path.absolute().is_relative_to(self._as_given):
            return self.deck / path.absolute().relative_to(self._as_given)
        return self.ask(Path.resolve, path)

    def as_given(self, path: Path) -> Path:
        return self._as_given / path.relative_to(self.deck)

    def read(self, path: Path, complain: Complain, zero: int = 0) -> str:
        """Its text, whose lines count from `zero` + 1."""
        advice = "Save it again with the encoding UTF-8."
        try:
            text = self.ask(Path.read_bytes, path).decode("utf-8-sig")
        except UnicodeDecodeError as error:
            row = error.object.count(b"\n", 0, error.start)
            complain(zero + row + 1, f"The file is not UTF-8. {advice}")
            return ""
        if "\0" in text:
            complain(zero + 1, f"The file is not UTF-8 text: it holds zero bytes. {advice}")
            return ""
        return printable(text.replace("\r\n", "\n").replace("\r", "\n"))

    def find(self, name: str, folder: Path) -> Path:
        """`name` is relative to `folder`, or to the deck if it starts with a slash."""
        outside = FileError(f"'{name}' is outside the deck's folder. Copy it into the deck.")
        path = self.deck if name.startswith("/") else folder
        for part in name.split("/"):
            if part == "..":
                if path == self.deck:
                    raise outside
                path = path.parent
            elif part not in ("", "."):
                path /= self._entry(path, part, name)
                if not self.ask(Path.exists, path):
                    raise FileError(f"'{name}' is a symbolic link that leads nowhere.")
                if not self.ask(Path.resolve, path).is_relative_to(self.deck):
                    raise outside
        spellings = (each.relative_to(self.deck) for each in (path, self.ask(Path.resolve, path)))
        if any(part.startswith(".") for each in spellings for part in each.parts):
            raise FileError(f"'{name}' is a dot-file, or in a dot-folder: those are not published.")
        if not self.ask(Path.is_file, path):
            raise FileError(f"'{name}' is a folder. Name a file in it.")
        return path

    def has(self, name: str, folder: Path) -> bool:
        try:
            self.find(name, folder)
        except FileError:
            return False
        return True

    def _entry(self, folder: Path, part: str, name: str) -> str:
        entries = self.ask(_listing, folder)
        if part in entries:
            return entries[part]
        visible = sorted(entry for entry in entries if not entry.startswith("."))
        if same := [entry for entry in visible if entry.casefold() == part.casefold()]:
            raise FileError(
                f"The letter case of '{name}' differs from that on disk, which breaks it once "
                f"published. Write '{same[0]}' for '{part}'."
            )
        if close := get_close_matches(part, visible, n=1):
            raise FileError(f"'{name}' does not exist. Did you mean '{close[0]}' for '{part}'?")
        place = Path(self.deck.name, folder.relative_to(self.deck)).as_posix()
        raise FileError(f"'{name}' does not exist: there is no '{part}' in {place}/.")


def _listing(folder: Path) -> dict[str, str]:
    """Names on disk by their composed form: macOS stores é as e and an accent."""
    try:
        return {composed(entry.name): entry.name for entry in folder.iterdir()}
    except OSError:
        return {}


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def printable(text: str) -> str:
    return composed(_UNPRINTABLE.sub("", text))


def plain_spaces(text: str) -> str:
    """Non-breaking spaces arrive by pasting, and look like any other."""
    return text.translate(_ODD_SPACES)
