"""Which files of a deck are lectures, and reading each with the deck's settings."""

import mimetypes
import re
from pathlib import Path

from ..files import visible_files
from ..markdown import read_lecture
from ..markdown.lecture import LECTURE_SUFFIXES, Lecture
from ..problems import Problem
from .settings import Settings

_MOST_NAMED = 5  # of each kind of file that is no lecture


def read_one(
    path: Path, deck: Path, settings: Settings, preview: bool
) -> tuple[Lecture, list[Problem]]:
    notes = preview or settings.public_notes
    return read_lecture(path, deck, notes=notes, drafts=preview, shared=settings.options)


def lecture_files(slides: Path) -> list[Path]:
    def in_reading_order(path: Path) -> list[str]:  # lecture 2 comes before lecture 10
        return [re.sub(r"\d+", lambda n: n[0].zfill(9), part.lower()) for part in path.parts]

    found = (path for path in visible_files(slides) if not _remedy(path.relative_to(slides)))
    return sorted(found, key=in_reading_order)


def why_none(slides: Path) -> str:
    """For a deck that has nothing to publish."""
    if lecture_files(slides):
        return "Every lecture is a draft. Remove 'draft: true' from one to publish it."
    passed: dict[str, list[str]] = {}
    for path in (path.relative_to(slides) for path in visible_files(slides)):
        kind = mimetypes.guess_type(path)[0] or ""
        if path.name != "deck.yaml" and not kind.startswith(
            ("image/", "audio/", "video/", "font/")
        ):
            passed.setdefault(_remedy(path), []).append(path.as_posix())
    if not passed:
        return "There is no lecture to publish here. Start a deck with: pizarra new DIR"
    rows = ["There is no lecture to publish here. These files were passed over:"]
    for remedy, names in passed.items():
        more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        rows.append(f"  {', '.join(names[:_MOST_NAMED])}{more}: {remedy}")
    return "\n".join(rows)


def _remedy(path: Path) -> str:
    """What would make a lecture of this file of slides/. Nothing, if it is one."""
    if path.suffix.lower() not in LECTURE_SUFFIXES:
        return (
            f"A lecture is Markdown, in a {' or '.join(LECTURE_SUFFIXES)} file. Rename one that "
            "is Markdown already, or convert it, as with: pandoc FILE -o lecture.md"
        )
    if any(part.startswith("_") for part in path.parts):
        return "A name that starts with _ is kept for including. Remove the _ to publish it."
    if path.name.lower().partition(".")[0] == "readme":
        return "A README is not published. Rename it, as to lecture.md."
    return ""
