"""Definitions such as `[paper]: https://…`, which serve every slide of the file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..source import Line

_TITLE = r"""(?:"[^"]*+"|'[^']*+'|\([^()]*+\))"""
_DEFINITION = re.compile(
    r" {0,3}\[([^\[\]^\n]++)\]: *+\n? *+(?:<([^<>\n]++)>|((?=\S*[./?#])\S++))"
    rf"(?:(?: *+\n *+| ++)({_TITLE}))? *+"
)
_LABEL = re.compile(r"\[([^\[\]]++)\]")


class Reference(NamedTuple):
    label: str
    url: str
    title: str
    line: int


def take_references(lines: list[Line]) -> tuple[dict[str, Reference], list[Line]]:
    """The definitions by label, and the other lines. An unused `[1]: Smith.` is only text."""
    definitions = {i: found for i in range(len(lines)) if (found := _definition_at(lines, i))}
    used = _labels(line for i, line in enumerate(lines) if i not in definitions)
    references: dict[str, Reference] = {}
    others = list(lines)
    for i, found in definitions.items():
        is_comment = found[3] == "#"  # [//]: # (a remark)
        if (label := _fold(found[1])) in used or "://" in found[0] or is_comment:
            title = (found[4] or "")[1:-1]
            reference = Reference(label, found[2] or found[3], title, lines[i].number)
            references.setdefault(label, reference)
            for row in range(i, i + 1 + found[0].count("\n")):
                others[row] = Line(lines[row].number, "")
    return references, others


def references_in(lines: list[Line], references: dict[str, Reference]) -> list[Reference]:
    labels = sorted(_labels(lines)) if references else []
    return [references[label] for label in labels if label in references]


def _definition_at(lines: list[Line], start: int) -> re.Match[str] | None:
    """Its address and its title may each be on a line of their own."""
    if "]:" not in lines[start].text:
        return None
    texts = ("\n".join(line.text for line in lines[start : start + n]) for n in (3, 2, 1))
    return next(filter(None, map(_DEFINITION.fullmatch, texts)), None)


def _labels(lines: Iterable[Line]) -> set[str]:
    return set(map(_fold, _LABEL.findall("\n".join(line.text for line in lines))))


def _fold(label: str) -> str:
    return " ".join(label.lower().split())
