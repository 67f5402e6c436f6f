"""What nbgrader and Otter keep from students: solutions, hidden tests and marking schemes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ....kit.practice.needs import parsed

Cell = Mapping[str, Any]

_MARKER = re.compile(
    r"(BEGIN|END) +(SOLUTION|HIDDEN +TESTS?|MARK(?:ING)? +SCHEME|TESTS)\b"
    r"|(?i:^[^\w\s]+ *(begin|end) +(solution|hidden +tests?)\W*$)"
)
_ON_ITS_LINE = r"(\s*(?:[\w, .]+=(?!=) *)?).*# ?SOLUTION( NO PROMPT)?\s*"
_PROMPT = re.compile(r"\s*(?:\"\"\"|''')?;? *# ?(?:BEGIN|END) PROMPT\s*")
# Otter's cells of settings and of tests, by their first line.
_NOT_FOR_READERS = re.compile(
    r"\s*(?:```\w*\s*|\"\"\" *)?#* ?(?:(?:BEGIN|END) (?:QUESTION|ASSIGNMENT|TEST CONFIG)"
    r"|ASSIGNMENT CONFIG|HIDDEN(?: TEST)? *\n|IGNORE *\n|(?i:(?:hidden )?test|ignore) ##)"
)
_OTTERS_ANSWER = re.compile(r"(?i)\s*(?:\*\*|<strong>)solution:?(?:\*\*|</strong>)")
_OF_A_SOLUTION = re.compile(r"(?!.*\b(?:no|without)\b).*\bsolutions?\b.*")
_SHORTEST_SECRET = 10
_STUB = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError|\A\s*YOUR ANSWER HERE\s*\Z")


class Solutions:
    """Takes a notebook's cells in order, since one of Otter's regions holds whole cells."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self._is_otters = any("BEGIN QUESTION" in cell["source"] for cell in cells)
        self._region = ""
        # To anyone else, "# solution" is an ordinary comment.
        self._on_its_line = re.compile(_ON_ITS_LINE, re.IGNORECASE * self._is_otters)
        self._secrets: set[str] = set()

    def tells(self, output: object) -> bool:
        """Whether a saved output quotes a solution above it, as `f??` does."""
        text = json.dumps(output, ensure_ascii=False) if self._secrets else ""
        return any(json.dumps(row, ensure_ascii=False)[1:-1] in text for row in self._secrets)

    def parted(self, cell: Cell) -> tuple[str, str]:
        """The text for readers; and, if the cell has a solution, that for the build to run."""
        text, metadata, is_code = cell["source"], cell["metadata"], cell["cell_type"] == "code"
        first = _marker(text.strip().partition("\n")[0])
        if first and (cell["cell_type"] == "raw" or "\n" not in text.strip()):
            self._region = first[1] * first[0]
            return "", ""
        if _NOT_FOR_READERS.match(text) or self._region not in ("", "solution"):
            return "", ""
        public, had_solution = _without_secrets(text, "..." * is_code, self._on_its_line)
        is_answer = (
            self._region
            or (metadata.get("nbgrader", {}).get("solution") and not _STUB.search(text))
            or any(map(_OF_A_SOLUTION.fullmatch, tags_of(cell)))
            or "hidden" in (metadata.get("solution"), metadata.get("solution2"))
            or (self._is_otters and not is_code and _OTTERS_ANSWER.match(text))
        )
        public = "" if is_answer and not had_solution else public
        secret = text * bool(is_code and (is_answer or had_solution))
        rows = (row.strip() for row in secret.split("\n") if row not in public)
        self._secrets |= {row for row in rows if len(row) > _SHORTEST_SECRET}
        return public, secret


def tags_of(cell: Cell) -> list[str]:
    """With hyphens between their words. MyST may give one with no list."""
    tags = cell["metadata"].get("tags", [])
    tags = tags.replace(",", " ").split() if isinstance(tags, str) else tags
    return [re.sub("[_ ]", "-", tag.lower()) for tag in tags]


def _marker(row: str) -> tuple[bool, str] | None:
    """Whether it opens a region, and of what."""
    if not (found := _MARKER.search(row.strip())):
        return None
    verb, name = (word.lower() for word in found.groups() if word)
    return verb == "begin", name


def _without_secrets(text: str, stub: str, on_its_line: re.Pattern[str]) -> tuple[str, bool]:
    """Also whether one was a solution. A region that lacks an end or a start reaches the cell's."""
    kept: list[str] = []
    depth, had_solution = 0, False
    for row in text.split("\n"):
        if marker := _marker(row):
            opens, name = marker
            had_solution |= name == "solution"
            if opens and not depth and name == "solution" and "NO PROMPT" not in row:
                kept.append(row.removesuffix(row.lstrip()) + stub)
            elif not opens and not depth:
                kept = []
            depth = max(depth + (1 if opens else -1), 0)
        elif not depth and stub and row.strip()[:1] != "#" and (own := on_its_line.fullmatch(row)):
            had_solution = True
            if not parsed(row.strip()).body:  # it is only a part of its statement
                return "", True
            kept += [] if own[2] else [own[1] + stub]
        elif not depth and not _PROMPT.fullmatch(row):
            kept.append(row)
    return "\n".join(kept), had_solution
