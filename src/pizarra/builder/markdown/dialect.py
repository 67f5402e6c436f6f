"""Which tool a lecture was written for, where the tools disagree about the same text."""

import re
from enum import Enum, auto
from pathlib import Path

from .document.fences import Comments
from .options import Options
from .source import Line

_PANDOC_FORMATS = ("revealjs", "beamer", "pptx", "slidy", "ioslides", "powerpoint")
_BEAMER_KEYS = {"aspectratio", "colortheme", "fonttheme", "innertheme", "outertheme"}
_BEAMER_KEYS |= {"classoption", "section-titles", "titlegraphic", "beameroption"}
_BEAMER_THEMES = re.compile(
    "(?i)metropolis|madrid|warsaw|berlin|copenhagen|frankfurt|singapore|boadilla|cambridgeus"
    "|pittsburgh|szeged|dresden|darmstadt|malmoe|montpellier|antibes|annarbor|berkeley"
)
_REVEAL_KEYS = {"revealOptions", "separator", "verticalSeparator", "highlightTheme"}


class Dialect(Enum):
    OWN = auto()
    PANDOC = auto()  # and so Quarto and R Markdown
    MARP = auto()
    REMARK = auto()
    REVEAL = auto()


def dialect_of(path: Path, options: Options, lines: list[Line], comments: Comments) -> Dialect:
    def given(key: str) -> str:
        return str(options[key].value) if key in options else ""

    formats = given("format") + given("output")
    if "marp" in options or "headingDivider" in options:
        return Dialect.MARP
    if "xaringan" in formats or any(line.text.rstrip() == "???" for line in lines):
        return Dialect.REMARK
    if is_quartos(path) or any(name in formats for name in _PANDOC_FORMATS):
        return Dialect.PANDOC
    if _BEAMER_KEYS & options.keys() or _BEAMER_THEMES.fullmatch(given("theme")):
        return Dialect.PANDOC
    said = (text for texts in comments.values() for text in texts)
    if _REVEAL_KEYS & options.keys() or any(re.match(r"\.slide\b|[sv]$", text) for text in said):
        return Dialect.REVEAL
    first = next((line.text for line in lines if line.text), "")
    is_remark = not options and re.match(r"(?:class|name|layout|count): [\w-]+(?:,|$)", first)
    return Dialect.REMARK if is_remark else Dialect.OWN


def is_quartos(path: Path) -> bool:
    return path.suffix.lower() == ".qmd"
