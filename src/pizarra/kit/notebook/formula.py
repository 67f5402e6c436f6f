"""A SymPy expression as MathML."""

from html import unescape
from typing import Any

from sympy import pretty
from sympy.printing.mathml import MathMLPresentationPrinter

from ..panels.base import Panel, Room
from ..text import escape
from .printed import Printed

_FONT = 24


class Formula(Panel):
    def __init__(self, mathml: str, sketch: str) -> None:
        super().__init__("", None)
        self._mathml = mathml
        # Its shape in characters is near enough to its shape in type.
        lines = sketch.split("\n")
        self._ems = 0.55 * max(1, *map(len, lines)), 0.9 * len(lines) + 1

    def width_for(self, room: Room, usual: float) -> float:
        return min(80 * (self._ems[0] * _FONT // 80 + 1), 2 * usual)

    def height_for(self, room: Room) -> float:
        return self._ems[1] * _FONT

    def render(self, room: Room) -> str:
        math = f'<math display="block">{self._mathml}</math>'
        return f'<div class="formula" style="--ems:{self._ems[0]:.1f}">{math}</div>'


def formula(expression: Any) -> Panel:
    sketch = pretty(expression, use_unicode=True, wrap_line=False)
    try:
        mathml = _written(MathMLPresentationPrinter()._print(expression))
    except (AttributeError, TypeError):  # how SymPy fails on what it has no MathML for
        return Printed(sketch)
    return Formula(mathml, sketch)


def _written(node: Any) -> str:
    """SymPy would write a symbol's name unescaped."""
    if node.nodeType == node.TEXT_NODE:
        return escape(unescape(node.data))
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    inner = "".join(map(_written, node.childNodes))
    return f"<{node.tagName}{attributes}>{inner}</{node.tagName}>"
