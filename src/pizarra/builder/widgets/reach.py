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
