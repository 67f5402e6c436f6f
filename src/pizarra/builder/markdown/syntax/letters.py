"""Lists marked `a)`, `(i)` or `A.`. One such line alone may be "A. Turing", so it takes two."""

import re
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

_SURE = "\ufde4"
LETTER_MARKER = rf"[0-9]{{1,2}}[aAiI]{_SURE}"  # an item's place and its list's type

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + unit for tens in ("", "x") for unit in _UNITS][1:]
_SERIES = {"a": list(ascii_lowercase), "i": _ROMAN}
_SERIES |= {kind.upper(): [name.upper() for name in names] for kind, names in _SERIES.items()}
_CANDIDATE = re.compile(r"([ >]*)(\(?)([a-z]{1,5}|[A-Z]{1,5}|[#@])([.)])( +\S.*)")


class Letters(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        found = {i: item for i, line in enumerate(lines) if (item := _CANDIDATE.fullmatch(line))}
        runs: list[tuple[str, list[int]]] = []
        latest: dict[tuple[str, ...], tuple[str, list[int]]] = {}  # by margin and punctuation
        for i, item in found.items():
            style = (item[1], item[2], item[4])
            kind, rows = latest.get(style, ("a", []))
            if item[3] in ("#", "@"):  # Pandoc's "any number"
                lines[i] = f"{item[1]}1.{item[5]}"
            elif rows and [item[3]] == _SERIES[kind][len(rows) :][:1]:
                rows.append(i)
            elif item[3] in _SERIES:
                latest[style] = (item[3], [i])
                runs.append(latest[style])
        for kind, rows in runs:
            for place, i in enumerate(rows if len(rows) > 1 else [], 1):
                lines[i] = f"{found[i][1]}{place}{kind}{_SURE}{found[i][5]}"
        return lines


class LeftoverLetters(Postprocessor):
    """Those that turned out to start no item, as in the rows of a table."""

    def run(self, text: str) -> str:
        pattern = rf"([0-9]{{1,2}})([aAiI]){_SURE}"
        return re.sub(pattern, lambda m: f"{_SERIES[m[2]][int(m[1]) - 1]})", text)


def list_of(marker: str) -> Element:
    """The empty list that an item with this marker would start."""
    number = re.match(r"([0-9]+)([aAiI]?)", marker)
    if not number:
        return Element("ul")
    start = {} if int(number[1]) == 1 else {"start": str(int(number[1]))}
    return Element("ol", start | ({"type": number[2]} if number[2] else {}))
