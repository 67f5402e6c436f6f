"""The two texts of an exercise that a student sees, both made from its solution's source."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from ..problems import BuildError, Problem

_BLANK = re.compile(r"#\s*blank\s*(?::\s*(.*?))?\s*(?:#\s*(.*))?", re.IGNORECASE)
_INSTRUCTION = re.compile(r"#\s*(?:noqa|type:|fmt:|pragma).*")  # for the author's tools

Rows = dict[int, str]  # by line of the file; a row may stand for several


@dataclass(frozen=True)
class Texts:
    starter: str
    solution: str


def texts_of(path: Path, line: int, translate: Callable[[str], str]) -> Texts:
    """Of the function whose `def` is on that line. Raises BuildError."""
    source = decode_source(path.read_bytes())
    [function] = (
        n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef) and n.lineno == line
    )
    lines = source.split("\n")
    rows = {n: lines[n - 1] for n in range(line, _end(function) + 1)}
    if function.body[0].lineno == line:
        raise BuildError([Problem(path, line, "Start an exercise's body on a line of its own.")])

    blanks: dict[int, tuple[str, str]] = {}  # by line: what the starter has there, and a comment
    for number, column, comment in _comments(source):
        if number in rows:
            blank = _BLANK.fullmatch(comment)
            words = (blank[2] or "") if blank else _INSTRUCTION.sub("", comment).lstrip("# ")
            said = f"# {translate(words.strip())}" if words.strip() else ""
            code = rows[number][:column]
            rows[number] = (code + said).rstrip()
            if blank:
                blanks[number] = (blank[1] or "...", said and f"  {said}")

    _replace(rows, line, _header_end(function, lines), _header(function))
    body, indent = function.body, " " * function.body[0].col_offset
    if (docstring := ast.get_docstring(function)) is not None:
        first, *others = translate(docstring).split("\n")
        rest = "".join(f"\n{indent}{row}".rstrip(" ") for row in others)
        closing = f"\n{indent}" if others else ""
        _replace(rows, body[0].lineno, _end(body[0]), f'{indent}"""{first}{rest}{closing}"""')
        body = body[1:]
    solution = _joined(rows)

    if body and not blanks:
        _replace(rows, body[0].lineno, _end(function), f"{indent}return ...")
    for number, (stand_in, said) in blanks.items():
        statement = _statement_at(body, number)
        if not statement:
            message = "Put '# blank' at the end of the line of code that the student is to write."
            raise BuildError([Problem(path, number, message)])
        if statement.lineno in rows:  # and not inside another blank
            text = " " * statement.col_offset + _opening(statement) + stand_in + said
            _replace(rows, statement.lineno, _end(statement), text)
    return Texts(_joined(rows), solution)


def _comments(source: str) -> Iterator[tuple[int, int, str]]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            yield *token.start, token.string


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _header_end(function: ast.FunctionDef, lines: list[str]) -> int:
    above = range(function.body[0].lineno - 1, function.lineno - 1, -1)
    return next(n for n in above if lines[n - 1].strip()[:1] not in ("", "#"))


def _header(function: ast.FunctionDef) -> str:
    """With no annotations, which would fill a phone's screen."""
    arguments = deepcopy(function.args)
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(arguments)}):"


def _statement_at(body: list[ast.stmt], line: int) -> ast.stmt | None:
    """The innermost one. On the first line of a loop or an `if`, that is all of it."""
    inside = (n for top in body for n in ast.walk(top) if isinstance(n, ast.stmt))
    around = [node for node in inside if node.lineno <= line <= _end(node)]
    return max(around, key=lambda node: (node.lineno, -node.col_offset), default=None)


def _opening(statement: ast.stmt) -> str:
    """What is left of a statement in front of its blank."""
    match statement:
        case ast.Return():
            return "return "
        case ast.Expr(value=ast.Yield()):
            return "yield "
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
            emptied = deepcopy(statement)
            emptied.value = ast.Name("")
            return re.sub(r"^\((.*)\) = $", r"\1 = ", ast.unparse(emptied))
    return ""


def _replace(rows: Rows, first: int, last: int, text: str) -> None:
    for number in range(first + 1, last + 1):
        rows.pop(number, None)
    rows[first] = text


def _joined(rows: Rows) -> str:
    return "\n".join(rows.values())
