"""Typeset a formula with KaTeX."""

import html
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...paths import VENDOR
from .node import NodeProgram, OverBudgetError

_SPANISH_FUNCTIONS = ("sen", "senh", "arcsen", "tgh", "arcsenh")
_OPTIONS = {
    "strict": "ignore",  # lets accented letters and € into maths
    "macros": {
        r"\euro": r"\text{€}",
        r"\label": r"\@firstoftwo{}{#1}",
        r"\require": r"\@firstoftwo{}{#1}",
        r"\ensuremath": "#1",
        r"\xspace": "",
        r"\mathbbm": r"\mathbb",
        r"\mathds": r"\mathbb",
        r"\mbox": r"\text{#1}",
        **{f"\\{name}": rf"\operatorname{{{name}}}" for name in _SPANISH_FUNCTIONS},
    },
}
_katex = NodeProgram(
    Path(__file__).with_name("typeset.mjs"), VENDOR / "katex.min.js", VENDOR / "mhchem.min.js"
)


class Typeset(NamedTuple):
    html: str = ""
    error: str = ""
    position: int | None = None  # of the error, in the formula


@lru_cache(maxsize=8192)
def typeset(tex: str, display: bool) -> Typeset:
    try:
        return Typeset(**_katex.ask([tex, {**_OPTIONS, "displayMode": display}]))
    except OverBudgetError as error:
        return Typeset(error=str(error))


def text_of(markup: str) -> str:
    """For places that take only plain text. Of a typeset formula, its symbols."""
    return html.unescape(re.sub("<[^>]*>|[\u2061-\u2064]", "", markup.partition("<annotation")[0]))
