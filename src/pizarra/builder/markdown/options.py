"""What the front matter, or else deck.yaml, says about a lecture."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

Tree = str | list["Tree"] | dict[str, "Tree"]


class Option(NamedTuple):
    value: Tree
    path: Path  # the file that gives it
    line: int


Options = Mapping[str, Option]
