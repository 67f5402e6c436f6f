"""Finds a beginner's slip by mending it. Advice is given only if the mended code does better."""

import ast
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from time import monotonic
from typing import NamedTuple

from ..text import Text

_MOST_TRIES, _MOST_SECONDS = 60, 1.5
ONE_CONDITION = "`if` takes one value. On arrays, write `np.where(condition, yes, no)`."
_IMPORT = "import numpy as np\n"

Mender = Callable[[ast.expr], str | None]  # what the student may have meant


class Slip(NamedTuple):
    mend: Mender
    advice: str
    is_plain: bool = True  # so that the end of an error bears it out; any other must pass


def _caret(node: ast.expr) -> str | None:
    """In the text, since the two signs take different neighbours."""
    is_caret = isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor)
    return ast.unparse(node).replace(" ^ ", " ** ") if is_caret else None


def _of_math(node: ast.expr) -> str | None:
    match node:
        case ast.Attribute(ast.Name("math"), name):
            return f"np.{name}"
    return None


def _of_two(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name(), name), [a, b]) if name in (
            "max",
            "min",
        ):
            return f"np.{name}imum({ast.unparse(a)}, {ast.unparse(b)})"
    return None


def _logic(node: ast.expr) -> str | None:
    def each(sign: str, parts: list[ast.expr]) -> str:
        return sign.join(f"np.asarray({ast.unparse(part)}, bool)" for part in parts)

    match node:
        case ast.BoolOp(sign, parts):
            return each(" & " if isinstance(sign, ast.And) else " | ", parts)
        case ast.UnaryOp(ast.Not(), part):
            return f"~{each('', [part])}"
        case ast.Compare(low, [first, second], [middle, high]):
            return each(
                " & ", [ast.Compare(low, [first], [middle]), ast.Compare(middle, [second], [high])]
            )
    return None


def _choice(node: ast.expr) -> str | None:
    if isinstance(node, ast.IfExp):
        return f"np.where({', '.join(map(ast.unparse, (node.test, node.body, node.orelse)))})"
    return None


def _grouped_later(node: ast.expr) -> str | None:
    match node:
        case ast.BinOp(ast.BinOp(a, first, b), second, c):
            return ast.unparse(ast.BinOp(a, first, ast.BinOp(b, second, c)))
    return None


def _grouped_sooner(node: ast.expr) -> str | None:
    match node:
        case ast.BinOp(a, first, ast.BinOp(b, second, c)):
            return ast.unparse(ast.BinOp(ast.BinOp(a, first, b), second, c))
    return None


def _product(node: ast.expr) -> str | None:
    match node:
        case ast.BinOp(a, ast.Mult(), b):
            return ast.unparse(ast.BinOp(a, ast.MatMult(), b))
    return None


def _root(node: ast.expr) -> str | None:
    is_quotient = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    mended, count = re.subn(r"\*\* (-?\d+ / \d+)$", r"** (\1)", ast.unparse(node))
    return mended if is_quotient and count else None


def _beside(node: ast.expr) -> str | None:
    match node:
        case ast.Call(a, [b], []):
            return ast.unparse(ast.BinOp(a, ast.Mult(), b))
    return None


def _uncalled(node: ast.expr) -> str | None:
    return f"{ast.unparse(node)}()" if isinstance(node, ast.Attribute) else None


def _degrees(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Attribute(_, "sin" | "cos" | "tan") as function, [angle]):
            return f"{ast.unparse(function)}(np.radians({ast.unparse(angle)}))"
    return None


def _reduced(name: str) -> Mender:
    """Of a whole right-hand side or result, unless that is a single number."""
    reduce = f"(lambda values: np.{name}(values) if np.ndim(values) else values)"
    return lambda node: f"{reduce}({ast.unparse(node)})" if hasattr(node, "is_whole") else None


_BRACKETS = (
    "Look at the brackets in `{code}`: `**` is done first, then `*` and `/`, then `+` and `-`."
)
_SLIPS = [
    Slip(_caret, "A power is written `**`, not `^`."),
    Slip(_of_math, "`{code}` takes one number. Write `{mended}`, which takes arrays too."),
    Slip(
        _of_two,
        "`max` and `min` pick from one list. To compare two values, or arrays, "
        "write `np.maximum` or `np.minimum`.",
    ),
    Slip(
        _logic,
        "`{code}` works on single values. On arrays, write `&` for and, `|` for or, `~` for not, "
        "with brackets around each comparison.",
    ),
    Slip(_choice, ONE_CONDITION),
    Slip(_reduced("mean"), "`{code}` has a value for each item. Is their mean missing?", False),
    Slip(_reduced("sum"), "`{code}` has a value for each item. Is their sum missing?", False),
    Slip(_grouped_later, _BRACKETS, False),
    Slip(_grouped_sooner, _BRACKETS, False),
    Slip(_product, "`*` multiplies item by item. A product of matrices is written `@`.", False),
    Slip(_root, _BRACKETS, False),
    Slip(_degrees, "Angles are in radians: write `{mended}`.", False),
    Slip(_beside, "A product needs its `*`: write `{mended}`.", False),
    Slip(_uncalled, "`{code}` is a function. To call it, write `{mended}`.", False),
]


def advice_on(
    text: str, error: BaseException, line: int, outcome: Callable[[str], BaseException | None]
) -> Text | None:
    """`line` is where `text` raised `error`, or 0. `outcome` is another text's error."""
    deadline = monotonic() + _MOST_SECONDS
    for _, (slip, node, mended, whole) in zip(range(_MOST_TRIES), _mendings(text), strict=False):
        after = outcome(_IMPORT + whole)
        is_there = slip.is_plain and node.lineno <= line <= (node.end_lineno or 0)
        if after is None or (is_there and _is_past(error, after)):
            code = ast.get_source_segment(text, node) or ""
            return Text(slip.advice, code=code, mended=mended)
        if monotonic() > deadline:
            break
    return None


def _is_past(error: BaseException, after: BaseException) -> bool:
    """The code now gives a result, or lacks only another name."""
    return isinstance(after, AssertionError | NameError) and str(after) != str(error)


def _mendings(text: str) -> Iterator[tuple[Slip, ast.expr, str, str]]:
    """Each slip that may be at each place, with that part and the whole text as mended."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    if any(isinstance(node, ast.While) for node in nodes):
        return  # mended wrongly, it might never end
    for statement in (n for n in nodes if isinstance(n, ast.Return | ast.Assign) and n.value):
        for part in getattr(statement.value, "elts", [statement.value]):
            vars(part)["is_whole"] = True
    for slip in _SLIPS:
        found = [(n, new) for n in nodes if isinstance(n, ast.expr) and (new := slip.mend(n))]
        # One who makes a plain slip makes it everywhere.
        for node, mended in found:
            places = [each for each, _ in found] if slip.is_plain else [node]
            yield slip, node, mended, ast.unparse(_Mending(slip, places).visit(deepcopy(tree)))


class _Mending(ast.NodeTransformer):
    def __init__(self, slip: Slip, places: list[ast.expr]) -> None:
        self._mend, self._spans = slip.mend, {*map(_span, places)}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        mended = isinstance(node, ast.expr) and _span(node) in self._spans and self._mend(node)
        return ast.parse(mended, mode="eval").body if mended else node


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
