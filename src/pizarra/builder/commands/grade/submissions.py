"""Reads what students have handed in, from a folder or a zip. Nothing is unpacked to disk."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZipFile

from ...problems import BuildError, Problem

_MOST_FILES, _MOST_MB, _MOST_MB_IN_ALL = 5000, 20, 1000
_DEEPEST = 2  # Moodle's zip, and a student's own inside it


@dataclass(frozen=True)
class Submission:
    file: str
    student: str
    lecture: str  # empty in an export of a whole site's work
    entries: dict[str, str]

    def text_of(self, exercise: str) -> str | None:
        """As it stood in the editor."""
        return self.entries.get(f"draft:{exercise}", self.entries.get(f"edit:{exercise}"))

    def answers(self, lecture: str, quiz: str) -> list[list[str]]:
        """The first and the last, or nothing."""
        found = []
        for kind in ("first", "answer"):
            match _parsed(self.entries.get(f"{kind}:{lecture}:{quiz}", "")):
                case {"given": list(given), "isMarked": True}:
                    found.append([printable(str(each)) for each in given[:26]])
        return found[:1] + found[-1:]


class Inbox:
    def __init__(self, work: Path) -> None:
        """Raises BuildError if it is over a limit."""
        self.remarks: list[str] = []
        self.submissions: list[Submission] = []
        self._work, self._files, self._bytes = work, 0, 0
        for path in sorted(work.rglob("*")) if work.is_dir() else [work]:
            if path.is_file():
                name = path.relative_to(work).as_posix() if work.is_dir() else path.name
                self._take(name, partial(FileIO, path), 0 if path == work else 1)

    def remark(self, file: str, words: str) -> None:
        self.remarks.append(f"{file}: {words}")

    def _take(self, name: str, opener: Callable[[], IO[bytes]], depth: int) -> None:
        if any(part.startswith(("._", "__MACOSX", ".DS_")) for part in name.split("/")):
            return
        self._files += 1
        if self._files > _MOST_FILES or self._bytes > _MOST_MB_IN_ALL * 1e6:
            limit = f"{_MOST_FILES:,} files, or {_MOST_MB_IN_ALL:,} MB"
            raise BuildError([Problem(self._work, None, f"This is over the limit of {limit}.")])
        name = printable(name, 300)
        try:
            with opener() as file:
                if name.lower().endswith(".zip") and depth < _DEEPEST:
                    for member, inner in _members(BytesIO(self._read(file)) if depth else file):
                        self._take(f"{name}/" * bool(depth) + member, inner, depth + 1)
                else:
                    self.submissions.append(_submission(name, self._read(file)))
        except BuildError:
            raise
        except Exception as error:  # a damaged zip fails in a dozen ways
            self.remark(name, f"not marked. {printable(str(error), 200)}")

    def _read(self, file: IO[bytes]) -> bytes:
        content = file.read(_MOST_MB * 10**6 + 1)
        self._bytes += len(content)
        if len(content) > _MOST_MB * 10**6:
            raise ValueError(f"It is over {_MOST_MB} MB.")
        return content


def printable(text: str, most: int = 100) -> str:
    joiners = "\u200c\u200d"  # which Persian and Indian names are spelled with
    kept = (c if c.isprintable() or c in joiners else " " for c in text[:most])
    return " ".join("".join(kept).split())


def _members(file: IO[bytes]) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    with ZipFile(file) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        yield from ((m.filename, partial(archive.open, m)) for m in members if not m.is_dir())


def _submission(name: str, content: bytes) -> Submission:
    match said := _parsed(content):
        case {"format": "pizarra-work", "version": 1, "entries": dict(entries)} if all(
            isinstance(value, str) for value in entries.values()
        ):
            student, lecture = (said.get(key) for key in ("student", "lecture"))
            student = printable(student) if isinstance(student, str) else ""
            lecture = lecture if isinstance(lecture, str) else ""
            return Submission(name, student or PurePosixPath(name).stem, lecture, entries)
        case {"format": "pizarra-work", "version": int(version)} if version > 1:
            raise ValueError("It comes from a newer version of Pizarra.")
    is_ours = b"pizarra-work" in content
    raise ValueError("It is damaged." if is_ours else "It is not a file of work from Pizarra.")


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
