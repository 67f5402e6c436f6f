"""Which files of a deck are lectures, and reading each with the deck's settings."""

import re
from pathlib import Path

from ..files import visible_files
from ..markdown import read_lecture
from ..markdown.lecture import Lecture
from ..markdown.source import LECTURE_SUFFIXES
from ..problems import Problem
from .settings import Settings


def read_one(
    path: Path, deck: Path, settings: Settings, preview: bool
) -> tuple[Lecture, list[Problem]]:
    notes = preview or settings.public_notes
    return read_lecture(path, deck, notes=notes, drafts=preview, shared=settings.options)


def lecture_files(slides: Path) -> list[Path]:
    def in_reading_order(path: Path) -> list[str]:  # lecture 2 comes before lecture 10
        return [re.sub(r"\d+", lambda n: n[0].zfill(9), part.lower()) for part in path.parts]

    def is_lecture(path: Path) -> bool:
        is_aside = any(part.startswith("_") for part in path.relative_to(slides).parts)
        is_readme = path.name.lower().partition(".")[0] == "readme"
        return path.suffix.lower() in LECTURE_SUFFIXES and not is_aside and not is_readme

    return sorted(filter(is_lecture, visible_files(slides)), key=in_reading_order)
