"""What of a lecture's cells can run in a browser that lacks some of their packages or files."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...kit.practice.needs import changed_by, statements_of
from ..widgets.imports import Need, imports_in


class Portable(NamedTuple):
    text: str  # the statements that can run
    lacks: list[str]  # what the others need


class Sieve:
    """Takes the cells in order. What depends on something that is lacking is lacking too."""

    def __init__(self, missing_for: Callable[[str], list[str]]) -> None:
        """`missing_for` a module is whatever stops a browser from importing it."""
        self._missing_for = missing_for
        self._lost: dict[str, list[str]] = {}  # variables, with what each lacks
        self._modules: set[str] = set()

    def sift(
        self, text: str, tree: ast.Module, lacking: list[str], is_private: Callable[[str], bool]
    ) -> Portable:
        """If the whole cell is `lacking` something, it keeps its imports but for private ones."""
        kept, causes = [], list[str]()
        for statement in statements_of(tree):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            names = (one.name for one in imports_in(ast.Module([statement], [])))
            is_spared = is_import and not any(map(is_private, names))
            lacks = [*dict.fromkeys([*self._needs(statement), *([] if is_spared else lacking)])]
            bound = set(_bound(statement))
            self._modules = self._modules | bound if is_import else self._modules - bound
            if not lacks:
                self._lost = {name: why for name, why in self._lost.items() if name not in bound}
                kept.append(statement)
                continue
            causes += (cause for cause in lacks if cause not in causes)
            self._lost |= dict.fromkeys(bound | set(changed_by(statement)) - self._modules, lacks)
        return Portable("\n".join(map(ast.unparse, kept)) if causes else text, causes)

    def _needs(self, statement: ast.stmt) -> Iterator[str]:
        for one in imports_in(ast.Module([statement], [])):
            if one.need is not Need.OPTIONAL and not one.level:
                yield from self._missing_for(one.name)
        for name in _read(statement):
            yield from self._lost.get(name, [])
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            yield from self._lost.get("*", [])


def _read(statement: ast.stmt) -> list[str]:
    """The lecture's variables that it reads. A function's own do not count."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, ast.FunctionDef):
        own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    updated = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    read = (name.id for name in names if isinstance(name.ctx, ast.Load) or name in updated)
    return [name for name in read if name not in own]


def _bound(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.alias(name=name, asname=alias):
                yield alias or name.partition(".")[0]
