"""What the front matter, or else deck.yaml, says about a lecture."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .source import Line

Tree = str | list["Tree"] | dict[str, "Tree"]


class Option(NamedTuple):
    value: Tree
    path: Path  # the file that gives it
    line: int


Options = Mapping[str, Option]
Placed = Mapping[str, tuple[Tree, int]]  # each value, and its line as the lecture counts them


def text_option(options: Placed, key: str) -> Line | None:
    value, line = options.get(key, (None, 0))
    if isinstance(value, dict):  # as Quarto may give a logo
        value = value.get("path")
    return Line(line, value) if isinstance(value, str) and value not in ("", "false") else None


def overlaid(under: Options, over: Options) -> Options:
    """`over` wins, but its macros add to the others."""
    merged = {**under, **over}
    for key in ("macros", "header-includes"):
        if key in under and key in over:
            merged[key] = over[key]._replace(value=_joined(under[key].value, over[key].value))
    return merged


def _joined(first: Tree, second: Tree) -> Tree:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | second
    lists = (each if isinstance(each, list) else [each] for each in (first, second))
    return [item for items in lists for item in items]
