"""Which files of a deck are lectures, and reading each with the deck's settings."""

import mimetypes
import re
from pathlib import Path
from typing import NamedTuple

from ..files import visible_files
from ..markdown import read_lecture
from ..markdown.lecture import LECTURE_SUFFIXES, Lecture, is_lecture
from ..problems import BuildError, Problem
from .settings import Settings

_HEADER = 2000  # bytes
_MOST_NAMED = 5  # of each kind of file that is no lecture


class Source(NamedTuple):
    """What to build: a deck's folder, or one file as a deck."""

    folder: Path  # the deck's, outside which nothing is published
    slides: Path
    only: Path | None = None

    @classmethod
    def of(cls, given: Path) -> "Source":
        path = given.resolve()
        if not path.is_file():
            return cls(path, path / "slides")
        if not is_lecture(path):
            raise BuildError([Problem(path, None, _remedy(path, path.parent))])
        slides = next((folder for folder in path.parents[:2] if folder.name == "slides"), None)
        return cls(slides.parent, slides, path) if slides else cls(path.parent, path.parent, path)

    @property
    def is_lone(self) -> bool:
        """Whether it is a file in no deck, beside which static/, say, is not ours."""
        return self.slides == self.folder


def read_one(
    path: Path, deck: Path, settings: Settings, preview: bool
) -> tuple[Lecture, list[Problem]]:
    notes = preview or settings.public_notes
    return read_lecture(path, deck, notes=notes, drafts=preview, shared=settings.options)


def lecture_files(slides: Path) -> list[Path]:
    def in_reading_order(path: Path) -> list[str]:  # lecture 2 comes before lecture 10
        return [re.sub(r"\d+", lambda n: n[0].zfill(9), part.lower()) for part in path.parts]

    found = [path for path in visible_files(slides) if not _remedy(path, slides)]
    # Of a notebook and the text that jupytext pairs with it, the first has the outputs.
    notebooks = {path.with_suffix("") for path in found if path.suffix.lower() == ".ipynb"}
    paired = (p for p in found if p.with_suffix("") in notebooks and p.suffix.lower() != ".ipynb")
    twins = {p for p in paired if p.suffix == ".py" or b"jupytext:" in p.read_bytes()[:_HEADER]}
    return sorted({*found} - twins, key=in_reading_order)


def why_none(slides: Path) -> str:
    """For a deck that has nothing to publish."""
    if lecture_files(slides):
        return "Every lecture is a draft, or awaits its date. Remove one's 'draft:' or 'release:'."
    passed: dict[str, list[str]] = {}
    for path in (path.relative_to(slides) for path in visible_files(slides)):
        kind = mimetypes.guess_type(path)[0] or ""
        if path.name != "deck.yaml" and not kind.startswith(
            ("image/", "audio/", "video/", "font/")
        ):
            passed.setdefault(_remedy(slides / path, slides), []).append(path.as_posix())
    if not passed:
        return "There is no lecture to publish here. Start a deck with: pizarra new DIR"
    rows = ["There is no lecture to publish here. These files were passed over:"]
    for remedy, names in passed.items():
        more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        rows.append(f"  {', '.join(names[:_MOST_NAMED])}{more}: {remedy}")
    return "\n".join(rows)


def _remedy(file: Path, slides: Path) -> str:
    """What would make a lecture of this file. Nothing, if it is one."""
    path = file.relative_to(slides)
    if not is_lecture(file):
        return (
            f"A lecture is a {' or '.join(LECTURE_SUFFIXES)} file, or a .py with # %% before each "
            "cell. Rename one that is, or convert it, as with: pandoc FILE -o lecture.md"
        )
    if any(part.startswith("_") for part in path.parts):
        return "A name that starts with _ is kept for including. Remove the _ to publish it."
    if path.name.lower().partition(".")[0] == "readme":
        return "A README is not published. Rename it, as to lecture.md."
    return ""
