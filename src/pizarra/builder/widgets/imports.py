"""What a module's source imports, and whether it can do without."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

_CATCHES_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_NEVER = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'"}
_ASKS_THE_MACHINE = {"platform", "version_info", "find_spec"}


class Need(IntEnum):
    NEVER = 0  # the line does not run in a widget
    OPTIONAL = 1
    REQUIRED = 2


@dataclass(frozen=True)
class Import:
    name: str = ""  # dotted, and perhaps of something in a module
    level: int = 0  # the dots of a relative import
    line: int = 0
    need: Need = Need.REQUIRED
    instead_of: frozenset[str] = frozenset()  # it runs only if one of these fails to import
    function: str = ""  # the top-level one that it is in

    @property
    def top(self) -> str:
        return self.name.partition(".")[0]

    def at_most(self, need: Need) -> "Import":
        return replace(self, need=min(self.need, need))


def imports_in(tree: ast.Module) -> list[Import]:
    found: list[Import] = []
    for node in tree.body:
        found += _within(
            [node], Import(function=node.name if type(node) is ast.FunctionDef else "")
        )
    return found


def _within(nodes: Iterable[ast.AST], context: Import) -> Iterator[Import]:
    # Not by recursion alone: a long sum is a deep tree.
    pending = list(nodes)
    for node in pending:
        match node:
            case ast.Import(names=aliases):
                yield from (replace(context, name=a.name, line=node.lineno) for a in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                base = [module] if module else []
                for parts in (base, *([*base, alias.name] for alias in aliases)):
                    yield replace(context, name=".".join(parts), level=level, line=node.lineno)
            case ast.Call(
                func=ast.Name(id="import_module" | "__import__")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(name))],
            ) if not name.startswith("."):
                yield replace(context, name=name, line=node.lineno)
            case ast.Try() if any(map(_forgives, node.handlers)):
                tried = list(_within(node.body, context.at_most(Need.OPTIONAL)))
                yield from tried
                fallback = replace(context, instead_of=frozenset(one.top for one in tried))
                yield from _within(node.handlers, fallback)
                yield from _within(node.orelse, context.at_most(Need.OPTIONAL))
                pending += node.finalbody
            case ast.With(items=items) if any(_words(item) & _CATCHES_IMPORTS for item in items):
                yield from _within(node.body, context.at_most(Need.OPTIONAL))
            case ast.If(test=test) if ast.unparse(test) in _NEVER:
                yield from _within(node.body, context.at_most(Need.NEVER))
                pending += node.orelse
            case ast.If(test=test) if _words(test) & _ASKS_THE_MACHINE:
                yield from _within([*node.body, *node.orelse], context.at_most(Need.OPTIONAL))
            case _:
                pending += ast.iter_child_nodes(node)


def _forgives(handler: ast.ExceptHandler) -> bool:
    catches = not handler.type or bool(_words(handler.type) & _CATCHES_IMPORTS)
    return catches and not isinstance(handler.body[-1], ast.Raise)


def _words(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree)}
