"""Which of a lecture's cells a cell depends on."""

import ast
import dis
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ..notebook.magics import parse_cell

EVERYTHING = "*"  # among what a cell changes: a style, say, which any later cell may feel


class Step(NamedTuple):
    """A cell, and what the build saw it do."""

    text: str
    binds: tuple[str, ...] = ()  # the names that it gave new objects
    changes: tuple[str, ...] = ()  # those whose objects it changed in place
    may_fail: bool = False


class Origin(NamedTuple):
    """Where in a lecture a widget is made."""

    cell: int
    name: str  # of its function
    order: int  # among that cell's widgets of that name
    needs_all: bool = False  # for it depends on something that no variable shows


class Names(NamedTuple):
    reads: frozenset[str] = frozenset()  # before it has bound them
    defers: frozenset[str] = frozenset()  # what its functions read, whenever they are called
    stores: frozenset[str] = frozenset()


def needed(steps: Sequence[Step], origin: Origin, edits: Mapping[int, str]) -> dict[int, Step]:
    """By number, with a student's `edits` in force."""
    own = steps[: origin.cell + 1]
    own = edited(own, edits) if edits else own
    numbers = range(len(own)) if origin.needs_all else sorted(needs_of(own)[-1])
    return {number: own[number] for number in numbers}


def needs_of(steps: Sequence[Step]) -> list[set[int]]:
    """For each, the numbers of those that it needs, with its own."""
    makers: dict[str, set[int]] = {}  # the cells that have made a name's object what it is
    deferred: dict[str, set[str]] = {}
    needs: list[set[int]] = []
    for index, step in enumerate(steps):
        reads, defers, stores = names_in(step.text)
        reached = reach(reads | (defers - stores), deferred)
        wanted = (*reached, *step.changes, EVERYTHING)
        needs.append(own := {index}.union(*(makers.get(name, ()) for name in wanted)))
        makers |= dict.fromkeys([*step.binds, *step.changes], own)
        later = set(defers).union(*(deferred.get(name, ()) for name in reached))
        deferred |= dict.fromkeys(step.binds, later)
        deferred |= {name: later | deferred.get(name, set()) for name in step.changes}
    return needs


def reach(names: frozenset[str], deferred: Mapping[str, set[str]]) -> set[str]:
    """Those names, and all that is read by the functions that they may hold."""
    found, waiting = set(names), [*names]
    for name in waiting:
        waiting += (more := deferred.get(name, set()) - found)
        found |= more
    return found


def edited(steps: Sequence[Step], texts: Mapping[int, str]) -> list[Step]:
    """From the first edit on, what the build saw may not be all that a cell does."""
    imported = {name for step in steps for name in _imported(step.text)}
    variables = {name for step in steps for name in step.binds} - imported

    def widened(step: Step, text: str) -> Step:
        before, now = names_in(step.text), names_in(text)
        touched = {*now.reads, *now.defers} - before.reads - before.defers
        # It may bind these or not, so what they were still counts.
        unsure = (now.stores & before.stores).difference(step.binds)
        changes = {*step.changes, *changed_by(parsed(text)), *unsure, *(touched & variables)}
        binds = {*step.binds, *(now.stores - before.stores)}
        return Step(text, (*binds,), (*(changes - imported),), step.may_fail)

    first = min(texts)
    return [
        *steps[:first],
        *(widened(s, texts.get(i, s.text)) for i, s in enumerate(steps[first:], first)),
    ]


@lru_cache(maxsize=2048)
def names_in(text: str) -> Names:
    """Bytecode has them in the order in which they are used."""
    try:
        code = compile(parsed(text), "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return Names()
    reads, stores = set[str](), set[str]()
    for each in dis.get_instructions(code):
        if each.opname in ("STORE_NAME", "STORE_GLOBAL"):
            stores.add(each.argval)
        elif _is_read(each) and each.argval not in stores:
            reads.add(each.argval)
    inner = (each for part in _nested(code) for each in dis.get_instructions(part))
    defers = frozenset(each.argval for each in inner if _is_read(each))
    return Names(frozenset(reads), defers, frozenset(stores))


def _is_read(instruction: dis.Instruction) -> bool:
    """A function that sets one of the lecture's variables counts as reading it."""
    return instruction.opname.endswith("_GLOBAL") or instruction.opname in (
        "LOAD_NAME",
        "DELETE_NAME",
    )


def _nested(code: CodeType) -> Iterator[CodeType]:
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield inner
        yield from _nested(inner)


def _imported(text: str) -> Iterator[str]:
    aliases = (node for node in ast.walk(parsed(text)) if isinstance(node, ast.alias))
    return (alias.asname or alias.name.partition(".")[0] for alias in aliases)


def changed_by(code: ast.AST, by_calls: bool = True) -> Iterator[str]:
    """The variables that it may change in place: `a[0] = …`, `a.append(…)`."""
    for node in ast.walk(code):
        match node:
            case (
                ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            ) if by_calls or not isinstance(node, ast.Expr):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id


def statements_of(tree: ast.Module) -> Iterator[ast.stmt]:
    """`import numpy, pandas` counts as two."""
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([a]), statement) for a in statement.names)
        else:
            yield statement


def parsed(text: str) -> ast.Module:
    """Running it is what reports a mistake."""
    try:
        return parse_cell(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
