"""What the front matter, or else deck.yaml, says about a lecture."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

Complain = Callable[[int, str], None]  # takes a line and what is wrong there
Tree = str | list["Tree"] | dict[str, "Tree"]
YES, NO = ("true", "yes", "on", "1", "sí", "si"), ("false", "no", "off", "0")


class Option(NamedTuple):
    value: Tree
    path: Path  # the file that gives it
    line: int


Options = Mapping[str, Option]


def listed(value: Tree) -> list[Tree]:
    return value if isinstance(value, list) else [value]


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
    return [*listed(first), *listed(second)]
