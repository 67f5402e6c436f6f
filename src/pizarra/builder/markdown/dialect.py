"""Which tool a lecture was written for, where the tools disagree about the same text."""

from enum import Enum, auto
from pathlib import Path

from .options import Options
from .source import Line

_PANDOC_FORMATS = ("revealjs", "beamer", "pptx", "slidy", "ioslides", "powerpoint")


class Dialect(Enum):
    OWN = auto()
    PANDOC = auto()  # and so Quarto and R Markdown
    MARP = auto()
    REMARK = auto()


def dialect_of(path: Path, options: Options, lines: list[Line]) -> Dialect:
    formats = " ".join(str(options[key].value) for key in ("format", "output") if key in options)
    if "marp" in options or "headingDivider" in options:
        return Dialect.MARP
    if "xaringan" in formats or any(line.text.rstrip() == "???" for line in lines):
        return Dialect.REMARK
    if any(name in formats for name in _PANDOC_FORMATS):
        return Dialect.PANDOC
    is_pandoc = path.suffix.lower() == ".qmd" or "aspectratio" in options
    return Dialect.PANDOC if is_pandoc else Dialect.OWN
