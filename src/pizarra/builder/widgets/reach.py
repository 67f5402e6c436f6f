"""The names that a function may come to call, found without running it."""

import ast
from collections.abc import Iterable, Iterator

from ..memo import remembered


def names_reached(start: str, sources: Iterable[bytes]) -> set[str]:
    """By spelling alone, whichever file a name is in, so there may be too many."""
    files = [_mentions(source) for source in sources]
    reached = [start, ""]
    for name in reached:
        reached += {other for file in files for other in file.get(name, ())}.difference(reached)
    return set(reached)


def code_reached(starts: Iterable[str], sources: list[bytes]) -> Iterator[str]:
    """The statements behind those names, less their comments, docstrings and decorators."""
    reached = set().union(*(names_reached(start, sources) for start in starts))
    for source in sources:
        for statement in ast.parse(source).body:
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if is_import or _is_words(statement) or reached.isdisjoint(_defined(statement)):
                continue
            if isinstance(statement, ast.FunctionDef):
                statement.decorator_list = []
                statement.body = [part for part in statement.body if not _is_words(part)]
            yield ast.unparse(statement)


def _is_words(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


@remembered
def _mentions(source: bytes) -> dict[str, set[str]]:
    """What each of a module's names refers to. Under "" is what runs whenever it is imported."""
    found: dict[str, set[str]] = {}
    for statement in ast.parse(source).body:
        nodes = list(ast.walk(statement))
        spelled = {getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes}
        for name in _defined(statement):
            found.setdefault(name, set()).update(spelled)
        for node in nodes:
            if isinstance(node, ast.alias) and node.asname:
                found.setdefault(node.asname, set()).add(node.name)
    return found


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            yield name
        case _:
            yield ""
