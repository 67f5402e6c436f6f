"""A file as numbered lines, and the patterns that more than one step looks for in them."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Complain = Callable[[int, str], None]  # takes a line number and what is wrong there

LECTURE_SUFFIXES = (".md", ".qmd")
LIST_MARKER = r"(?:[-*+•]|[0-9]{1,9}[.)])"
DIV_FENCE = re.compile(r":{3,}(.*)")

# Control characters, and the noncharacters that stand for addresses.
_UNPRINTABLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufeff]")
_ODD_SPACES = str.maketrans(dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "))
_MARGIN = re.compile(rf"(?:[\s>]|{LIST_MARKER}(?=\s))*+(?:#{{1,6}}\s)?")


class Code(NamedTuple):
    info: str  # what follows the opening fence: "python", "widget valley"
    text: str


class Line(NamedTuple):
    number: int
    text: str
    code: Code | None = None  # a whole block that starts here; `text` is then only its margin


def read_lines(path: Path, complain: Complain, zero: int = 0) -> list[Line]:
    """Numbered from `zero` + 1."""
    advice = "Save it again with the encoding UTF-8."
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start)
        complain(zero + row + 1, f"The file is not UTF-8. {advice}")
        return []
    if "\0" in text:
        complain(zero + 1, f"The file is not UTF-8 text: it holds zero bytes. {advice}")
        return []
    text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))
    rows = re.split(r"\r\n?|\n", text)
    return [Line(number, row) for number, row in enumerate(rows, zero + 1)]


def plain_spaces(text: str) -> str:
    """Non-breaking spaces arrive by pasting, and look like any other."""
    return text.translate(_ODD_SPACES)


def even_margin(text: str) -> str:
    """The line with only ordinary spaces around its list markers, quote marks and hashes."""
    margin = _MARGIN.match(text)
    assert margin  # it can be empty
    return plain_spaces(margin[0]).expandtabs(4) + text[margin.end() :]


def div_step(text: str) -> int:
    """1 where a ::: block opens, and -1 where one closes."""
    fence = DIV_FENCE.match(text.strip())
    return 0 if not fence else 1 if fence[1].strip() else -1


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def is_blank(line: Line) -> bool:
    return not line.code and not line.text.strip()


def is_widget(line: Line) -> bool:
    return bool(line.code and re.match(r"widget(?![\w-])", line.code.info, re.IGNORECASE))


def heading_level(text: str) -> int:
    """0 for any other line, and for a heading that is indented into a list."""
    hashes = re.match(r" ?(#{1,6})(?: |$)", text)
    return len(hashes[1]) if hashes else 0


def is_slide_break(text: str) -> bool:
    return bool(re.fullmatch(r"\s{0,3}-{3,}\s*", text))
