"""Numbers that run through a lecture, and references to them.

A passage leaves a token for each, so that it need not be read again when one is added above it.
"""

import html
import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

from ..source import Complain
from ..words import say

# By the prefix that Quarto gives their labels.
THEOREMS = {
    "thm": "Theorem",
    "lem": "Lemma",
    "cor": "Corollary",
    "prp": "Proposition",
    "cnj": "Conjecture",
    "def": "Definition",
    "exm": "Example",
    "exr": "Exercise",
}
KINDS = {"eq": "Equation", "fig": "Figure", "tbl": "Table", **THEOREMS}

_MARK = re.compile("\ufde0([0-9]+)\ufde1")
_PENDING = re.compile("\ufde2([0-9]+)\ufde3")


class Target(NamedTuple):
    """Its token becomes its number."""

    kind: str
    labels: tuple[str, ...]
    line: int
    own_name: str = ""  # given by the author, in place of a number
    whole: str = ""  # the label of the figure that it is a lettered part of


class Pointer(NamedTuple):
    """Its token becomes "Figure 2", "(2)" or "2" as a link, or a plain 2 inside a formula."""

    label: str
    form: Literal["named", "bracketed", "number", "plain"]
    line: int


Mark = Target | Pointer


def mark_token(index: int) -> str:
    return f"\ufde0{index}\ufde1"


def kind_of(label: str) -> str:
    """`fig` for Quarto's `fig-loss`, and for pandoc-crossref's `fig:loss`."""
    prefix = re.match(r"([a-z]+)[-:]", label)
    return prefix[1] if prefix else ""


def anchor(label: str) -> str:
    """The id of what is labelled. A label such as `line` could also be the id of a widget."""
    return re.sub(r"[^\w:.-]", "_", label if kind_of(label) else f"eq:{label}")


class Numbering:
    def __init__(self, warn: Complain) -> None:
        self._warn = warn
        self._counts = Counter[str]()
        self._named: dict[str, tuple[str, str]] = {}  # kind and number, by label
        self._wholes: dict[str, str] = {}
        self._pending: list[Pointer] = []

    def name_section(self, label: str, title: str) -> None:
        self._named[label] = ("sec", html.escape(title))

    def count(self, markup: str, marks: Sequence[Mark], first_line: int, is_shown: bool) -> str:
        """Number the targets. Those in the notes take no number from the slides."""
        settled: dict[str, str] = {}  # a formula has each token twice

        def settle(token: re.Match[str]) -> str:
            if token[0] not in settled:
                mark = marks[int(token[1])]
                mark = mark._replace(line=first_line + mark.line)
                if isinstance(mark, Target):
                    settled[token[0]] = self._number(mark, is_shown)
                else:
                    settled[token[0]] = f"\ufde2{len(self._pending)}\ufde3"
                    self._pending.append(mark)
            return settled[token[0]]

        return _MARK.sub(settle, markup) if marks else markup

    def link(self, markup: str) -> str:
        """Once all is counted, since a reference may come before its target."""
        return _PENDING.sub(lambda token: self._link(self._pending[int(token[1])]), markup)

    def _number(self, target: Target, is_shown: bool) -> str:
        if is_shown and not target.own_name:
            self._counts[target.kind] += 1
        number = html.escape(target.own_name) or (
            str(self._counts[target.kind]) if is_shown else "∗"
        )
        for label in target.labels:
            if label in self._named:
                message = f"The label '{label}' is already in use. Give this one its own."
                self._warn(target.line, message)
            self._named.setdefault(label, (target.kind, number))
            self._wholes[label] = target.whole
        return "" if target.own_name else number

    def _link(self, pointer: Pointer) -> str:
        if pointer.label not in self._named:
            close = get_close_matches(pointer.label, self._named, n=1)
            advice = f"Did you mean '{close[0]}'?" if close else "Add the label, or remove this."
            message = f"Nothing in this lecture has the label '{pointer.label}'. {advice}"
            self._warn(pointer.line, message)
            return "??"
        kind, text = self._named[pointer.label]
        if whole := self._named.get(self._wholes.get(pointer.label, "")):
            text = whole[1] + text
        if pointer.form == "plain":
            return text
        if pointer.form == "bracketed":
            text = f"({text})"
        elif pointer.form == "named" and kind in KINDS:
            text = f"{say(KINDS[kind])}&nbsp;{text}"
        return f'<a class="reference" href="#{anchor(pointer.label)}">{text}</a>'
