"""What starts a line, as CommonMark spells it. Each line keeps its length, and so its offsets."""

import re
from string import ascii_lowercase

from ..files import plain_spaces

_MARGIN = re.compile(r"(?:[\s>]|(?:[-*+•]|[0-9]{1,9}[.)])(?=\s))*+(?:#{1,6}\s)?")
_LETTERED = re.compile(r"([ \t>]*)(\(?([a-z]{1,5}|[A-Z]{1,5}|[#@]))[.)](?= +\S)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_SERIES = {"a": list(ascii_lowercase), "i": [t + unit for t in ("", "x") for unit in _UNITS][1:]}
_SERIES |= {kind.upper(): [name.upper() for name in names] for kind, names in _SERIES.items()}

Letters = dict[int, tuple[str, int]]  # by row: the type of an item's list, and its place there


def with_plain_margins(rows: list[str]) -> tuple[list[str], Letters]:
    """Pasted bullets and spaces become plain ones, and `a)`, `(i)` or `A.` a number."""
    rows = [_MARGIN.sub(lambda m: plain_spaces(m[0]).replace("•", "-"), row, 1) for row in rows]
    found = {i: item for i, row in enumerate(rows) if (item := _LETTERED.match(row))}
    letters = {i: ("", 0) for i, item in found.items() if item[3] in "#@"}  # Pandoc's "any number"
    latest: dict[str, tuple[str, list[int]]] = {}  # by margin and punctuation
    for i, item in found.items():
        style = item[0].replace(item[3], "")
        kind, run = latest.get(style, ("a", []))
        if run and [item[3]] == _SERIES[kind][len(run) :][:1]:
            run.append(i)  # one such line alone may be "A. Turing", so it takes two
            letters |= {run[0]: (kind, 1), i: (kind, len(run))}
        elif item[3] in _SERIES:
            latest[style] = item[3], [i]
    for i in letters:
        rows[i] = found[i][1] + "1".zfill(len(found[i][2])) + rows[i][found[i].end(2) :]
    return rows, letters
