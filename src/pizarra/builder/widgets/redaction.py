"""Python files as they are published: less hidden checks, and the solutions that are withheld."""

import ast
import io
import re
import tokenize
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from inspect import CO_GENERATOR, cleandoc
from pathlib import Path

from .starters import texts_of


def redacted(texts: Mapping[Path, str], withheld: Collection[tuple[Path, str]]) -> dict[Path, str]:
    """What only the removed code has a use for goes too, even a whole module.

    But a student may need a solution's helpers, so those stay unless their names start with _.
    """
    now, gone, spared = dict(texts), set[str](), set[str]()
    for path, text in texts.items():
        names = {name for file, name in withheld if file == path}
        for node in reversed(_statements(text) if names or "hidden" in text else []):
            if isinstance(node, ast.FunctionDef) and node.name in names:
                gone |= (words := _words(ast.unparse(node)))
                spared |= {word for word in words if word[0] != "_"}
                now[path] = _with(now[path], node.lineno, node, _starter(path, node))
            elif any(map(_is_hidden_check, getattr(node, "decorator_list", []))):
                gone |= _words(ast.unparse(node))
                now[path] = _without(now[path], node)
    while gone and (used := _remove_unused(now, gone - spared)):
        gone |= used
    return now


def starts_hidden_check(path: Path, line: int) -> bool:
    """Whether `redacted` will know it for one."""
    marked = (getattr(node, "decorator_list", []) for node in ast.parse(path.read_bytes()).body)
    return any(any(map(_is_hidden_check, each)) and each[0].lineno == line for each in marked)


def with_private_helpers(solution: str, path: Path) -> str:
    """So that it also runs in the published file."""
    body = ast.parse(path.read_bytes()).body
    own = (node for node in body if any(name[0] == "_" for name in _defined(node)))
    return "\n".join([*map(ast.unparse, own), solution])


def phrases_of(text: str) -> set[str]:
    """Those that a translation may have."""
    nodes = (node for statement in _statements(text) for node in ast.walk(statement))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = (part for t in tokens if t.type == tokenize.COMMENT for part in t.string.split("#"))
    return {*strings, *map(cleandoc, strings), *map(str.strip, comments)}


def _remove_unused(texts: dict[Path, str], suspects: set[str]) -> set[str]:
    """One statement or module that nothing else mentions. Returns what that mentioned."""
    counts = {path: Counter(re.findall(r"\w+", text)) for path, text in texts.items()}
    for path, text in texts.items():
        others = set[str]().union(*(each for other, each in counts.items() if other != path))
        if text and path.stem in suspects - others and not re.search(r"(?m)^@", text):
            texts[path] = ""
            return _words(text)
        for node in _statements(text) if suspects & counts[path].keys() else ():
            own = Counter(re.findall(r"\w+", ast.get_source_segment(text, node) or ""))
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            unused = suspects - (counts[path] - own).keys() - (set() if is_import else others)
            # A student's code can use what the file imports from outside, such as np.
            is_own = not is_import or any(other.stem in own for other in texts)
            if is_own and (names := {*_defined(node)}) and names <= unused:
                texts[path] = _without(text, node)
                return {*own}
    return set()


def _defined(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            marks = _words(" ".join(map(ast.unparse, node.decorator_list)))
            yield from [] if marks & {"widget", "exercise", "check"} else [name]
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            yield from (alias.asname or alias.name.partition(".")[0] for alias in names)
        case ast.Assign() | ast.AnnAssign():
            names_ = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            yield from (n.id for n in names_ if isinstance(n.ctx, ast.Store))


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


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
