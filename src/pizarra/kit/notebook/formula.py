"""A SymPy expression as MathML."""

from html import unescape
from typing import Any

from sympy import Function, pretty, true
from sympy.core.function import AppliedUndef
from sympy.printing.mathml import MathMLPresentationPrinter

from ..panels.base import Panel, Room
from ..text import escape
from .printed import Printed

_FONT = 24


class Formula(Panel):
    kind = "Formula"

    def __init__(self, mathml: str, sketch: str) -> None:
        super().__init__("", None)
        self._mathml = mathml
        # Its shape in characters is near enough to its shape in type.
        lines = sketch.split("\n")
        self._ems = 0.6 * max(1, *map(len, lines)), 0.9 * len(lines) + 1

    def width_for(self, room: Room, usual: float) -> float:
        return min(80 * (self._ems[0] * _FONT // 80 + 1), 2 * usual)

    def height_for(self, room: Room) -> float:
        return self._ems[1] * _FONT

    def render(self, room: Room) -> str:
        math = f'<math display="block">{self._mathml}</math>'
        return f'<div class="formula" style="--ems:{self._ems[0]:.1f}">{math}</div>'


class _Printer(MathMLPresentationPrinter):  # type: ignore[misc]
    def mathml_tag(self, expression: Any) -> Any:
        """SymPy would write F(x) as f(x)."""
        is_named = isinstance(expression, AppliedUndef)
        return expression.name if is_named else super().mathml_tag(expression)

    def _print_Basic(self, expression: Any) -> Any:
        """SymPy would spell out the name of its class."""
        raise NotImplementedError

    def _print_Order(self, order: Any) -> Any:
        if any(order.point):
            raise NotImplementedError
        return self._print(Function("O")(order.expr))

    def _print_Piecewise(self, piecewise: Any) -> Any:
        rows = [
            self._tag(
                "mtr",
                self._tag("mtd", self._print(value)),
                self._tag("mtd", *([] if case == true else [self._print(case)])),
            )
            for value, case in piecewise.args
        ]
        brace = self._tag("mo", self.dom.createTextNode("{"))
        return self._tag("mrow", brace, self._tag("mtable", *rows))

    def _tag(self, name: str, *children: Any) -> Any:
        element = self.dom.createElement(name)
        for child in children:
            element.appendChild(child)
        return element


def formula(expression: Any) -> Panel:
    sketch = pretty(expression, use_unicode=True, wrap_line=False)
    try:
        mathml = _written(_Printer()._print(expression))
    except (NotImplementedError, AttributeError, TypeError):  # SymPy has no MathML for it
        return Printed(sketch)
    return Formula(mathml, sketch)


def _written(node: Any) -> str:
    """SymPy would write a symbol's name unescaped."""
    if node.nodeType == node.TEXT_NODE:
        return escape(unescape(node.data))
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    inner = "".join(map(_written, node.childNodes))
    return f"<{node.tagName}{attributes}>{inner}</{node.tagName}>"
