"""Python files as they are published: less hidden checks, and the solutions that are withheld."""

import ast
import io
import re
import tokenize
from collections.abc import Collection, Mapping
from inspect import CO_GENERATOR, cleandoc
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...kit.practice.needs import changed_by, names_in
from .starters import texts_of

Name = tuple[Path, str]
_IMPORTS = (ast.Import, ast.ImportFrom)


class _Statement(NamedTuple):
    node: ast.stmt
    writes: set[Name]  # none, if it must stay
    reads: set[Name]


def redacted(texts: Mapping[Path, str], withheld: Collection[Name]) -> dict[Path, str]:
    """What only the removed code has a use for goes too, even a whole module.

    But a student may need a solution's helpers, so those stay unless their names start with _.
    """
    now, gone, spared = dict(texts), set[Name](), set[Name]()
    for path, text in texts.items():
        names = {name for file, name in withheld if file == path}
        for node in reversed(_statements(text) if names or "hidden" in text else []):
            if isinstance(node, ast.FunctionDef) and node.name in names:
                gone |= {(path, name) for name in _read(node)}
                spared |= {(path, name) for name in _read(node) if name[0] != "_"}
                now[path] = _with(now[path], node.lineno, node, _starter(path, node))
            elif any(map(_is_hidden_check, getattr(node, "decorator_list", []))):
                gone |= {(path, name) for name in _read(node)}
                now[path] = _without(now[path], node)
    return _swept(now, gone, spared) if gone else now


def starts_hidden_check(path: Path, line: int) -> bool:
    """Whether `redacted` will know it for one."""
    marked = (getattr(node, "decorator_list", []) for node in ast.parse(path.read_bytes()).body)
    return any(any(map(_is_hidden_check, each)) and each[0].lineno == line for each in marked)


def hidden_checks_in(source: bytes, exercise: str) -> list[int]:
    """Their lines."""
    marks = (d for node in ast.parse(source).body for d in getattr(node, "decorator_list", []))
    own = (d for d in marks if re.match(rf"([\w.]+\.)?{exercise}\.check", ast.unparse(d)))
    return [mark.lineno for mark in own if _is_hidden_check(mark)]


def with_private_helpers(solution: str, path: Path) -> str:
    """So that it also runs in the published file."""
    body = ast.parse(path.read_bytes()).body
    own = (node for node in body if any(name[0] == "_" for name in _written(node)))
    return "\n".join([*map(ast.unparse, own), solution])


def phrases_of(text: str) -> set[str]:
    """Those that a translation may have."""
    nodes = (node for statement in _statements(text) for node in ast.walk(statement))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = (part for t in tokens if t.type == tokenize.COMMENT for part in t.string.split("#"))
    return {*strings, *map(cleandoc, strings), *map(str.strip, comments)}


def _swept(texts: dict[Path, str], gone: set[Name], spared: set[Name]) -> dict[Path, str]:
    """Less the statements that make what the removed code read, unless the rest reads that too."""
    bodies = {path: _statements(text) for path, text in texts.items()}
    files = {path: [_statement(path, n, bodies) for n in body] for path, body in bodies.items()}
    statements = [each for own in files.values() for each in own]

    def reached(names: set[Name]) -> set[Name]:
        while more := {n for s in statements if s.writes & names for n in s.reads} - names:
            names = names | more
        return names

    suspects = reached(gone)
    needed = reached(spared.union(*(s.reads for s in statements if not s.writes & suspects)))
    for path, own in files.items():
        unused = [s for s in own if s.writes & suspects and not s.writes & needed]
        for each in reversed(unused):
            texts[path] = _without(texts[path], each.node)
        rest = (s.node for s in own if s not in unused and not isinstance(s.node, _IMPORTS))
        if unused and all(isinstance(node, ast.Expr) for node in rest):
            texts[path] = "" if not any(file == path for file, _ in needed) else texts[path]
    return texts


def _statement(path: Path, node: ast.stmt, bodies: Mapping[Path, list[ast.stmt]]) -> _Statement:
    if not isinstance(node, _IMPORTS):
        imported = {n for each in bodies[path] if isinstance(each, _IMPORTS) for n in _bound(each)}
        writes = {(path, name) for name in _written(node) - imported}
        return _Statement(node, writes, {(path, name) for name in _read(node)})
    reads = set[Name]()
    for alias, (other, body) in product(node.names, bodies.items()):
        is_source = other.stem == (getattr(node, "module", "") or "").rpartition(".")[2]
        if other.stem == alias.name.rpartition(".")[2] or (is_source and alias.name == "*"):
            reads |= {(other, name) for each in body for name in _bound(each)}
        elif is_source:
            reads.add((other, alias.name))
    # A student's code can use what the file imports from outside, such as np.
    return _Statement(node, {(path, name) for name in _bound(node) if reads}, reads)


def _bound(node: ast.stmt) -> set[str]:
    return {*names_in(ast.unparse(node)).stores}


def _read(node: ast.stmt) -> set[str]:
    names = names_in(ast.unparse(node))
    return {*names.reads, *names.defers}


def _written(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        marks = " ".join(map(ast.unparse, node.decorator_list))
        return set() if re.search(r"\b(widget|exercise|check)\b", marks) else {node.name}
    return _bound(node) | {*changed_by(node)}


def _is_hidden_check(decorator: ast.expr) -> bool:
    match decorator:
        case ast.Call(ast.Attribute(attr="check"), keywords=[ast.keyword("hidden", value)]):
            return not (isinstance(value, ast.Constant) and not value.value)
    return False


def _starter(path: Path, function: ast.FunctionDef) -> str:
    codes = compile(ast.Module([function], []), "", "exec").co_consts
    own = (code for code in codes if getattr(code, "co_name", "") == function.name)
    yields = bool(next(own).co_flags & CO_GENERATOR)
    starter = texts_of(path, function.lineno, str).starter
    return f"{starter}\n\n\n{function.name}.withhold({'yields=True' * yields})"


def _statements(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


def _without(text: str, node: ast.stmt) -> str:
    """And less the comments just above it."""
    rows = text.split("\n")
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    while first > 1 and rows[first - 2].startswith("#"):
        first -= 1
    return _with(text, first, node, "")


def _with(text: str, first: int, node: ast.stmt, instead: str) -> str:
    """To its end, and to that of any comments that are indented under it."""
    rows = text.split("\n")
    rest = re.sub(
        r"\A(?:\s*\n)?(?:[ \t]+#.*\n\s*?)*", "", "\n".join(rows[node.end_lineno :]) + "\n"
    )
    return "\n".join([*rows[: first - 1], *([instead, "", ""] if instead else []), rest[:-1]])
