"""What of a lecture's hidden code the cells on show need. When in doubt, code is needed."""

import ast
import builtins
import re
import symtable
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from ...kit.practice.needs import parsed

# These stand among the names: for the state of every module, and for every variable.
_MODULES, _ALL = "<modules>", "<all>"
# Any other built-in function reaches only what it is given.
_OUTWARD = {"open", "__import__"}
_SHOWS = {"print", "display"}


class Source(NamedTuple):
    text: str
    is_hidden: bool
    has_failed: bool = False  # so it must fail again, at the same place
    reads_files_at: frozenset[int] = frozenset()  # lines


class _Code(NamedTuple):
    """A statement, or an expression of one."""

    text: str
    binds: set[str]
    names: set[str]  # the lecture's own that it binds or reads, now or when it is called


def needed_of(cells: Sequence[Source], prose: str) -> list[str]:
    """Each cell's text, less the hidden code that nothing on show, or named in `prose`, needs."""
    trees = [parsed(cell.text).body for cell in cells]
    statements = [
        (index, node, _code(node))
        for index, (cell, body) in enumerate(zip(cells, trees, strict=True))
        for node in ([ast.Module(body, [])] if cell.has_failed else body)
    ]
    bound = {name for _, _, code in statements for name in code.binds}
    varying = {n for _, node, code in statements if not _is_constant(node) for n in code.binds}
    own = {n for *_, code in statements if _MODULES not in code.names for n in code.binds}
    shows = _SHOWS - own

    # Each statement, with the names that call for it whole, and for each of its acts.
    plans: list[tuple[int, _Code, set[str], list[tuple[_Code, set[str]]]]] = []
    sharing = _Sharing(inert=(bound - varying) | (vars(builtins).keys() - _OUTWARD - bound))
    for index, node, code in statements:
        acts = [code if act is node else _code(act) for act in _acts(node, shows)]
        # Such as `key = np.load("key.npy")`, which would take that file into the site.
        only_loads = (
            isinstance(node, ast.Assign)
            and code.binds
            and cells[index].reads_files_at & lines_of(node)
            and not (code.names - code.binds) & own & varying
        )
        reaches = [] if only_loads else [(act, sharing.reach(act)) for act in acts]
        if code.binds or acts:
            sharing.join(code)
        plans.append((index, code, code.binds if cells[index].is_hidden else {_MODULES}, reaches))

    needed = {_MODULES} | _words(" ".join([prose, *(c.text for c in cells if not c.is_hidden)]))
    while True:
        kept: list[list[_Code]] = [[] for _ in cells]
        for index, code, callers, reaches in plans:
            is_whole = _ALL in needed or callers & needed
            kept[index] += [code] if is_whole else [act for act, to in reaches if to & needed]
        more = {name for part in kept for code in part for name in code.names | _quoted(code)}
        if more <= needed:
            texts = ("\n".join(code.text for code in part) for part in kept)
            return [t if c.is_hidden else c.text for t, c in zip(texts, cells, strict=True)]
        needed |= more


def lines_of(statement: ast.AST) -> set[int]:
    return {*range(getattr(statement, "lineno", 1), getattr(statement, "end_lineno", 0) + 1)}


class _Sharing:
    """Names that have met in a statement may lead to the same object from then on."""

    def __init__(self, inert: set[str]) -> None:
        self._inert = inert  # through which nothing can be changed
        self._groups: dict[str, set[str]] = {}
        self._bound: set[str] = set()

    def join(self, code: _Code) -> None:
        self._bound |= code.binds
        group = self._met(code)
        self._groups |= dict.fromkeys(group - {_MODULES}, group)

    def reach(self, code: _Code) -> set[str]:
        """What it may change. A name that no cell has bound is some module's."""
        met = self._met(code)
        return met | ({_MODULES} if met - self._bound - code.binds else set())

    def _met(self, code: _Code) -> set[str]:
        return {met for name in code.names - self._inert for met in self._groups.get(name, [name])}


def _acts(node: ast.AST, shows: set[str]) -> Iterator[ast.AST]:
    """The parts of it that may do more than show a value or give it a name, in order."""
    parts: Iterable[ast.AST | None]
    match node:
        case ast.Constant() | ast.Name() | ast.Pass():
            parts = []
        case ast.Expr(value) | ast.Assign(value=value) | ast.AnnAssign(value=value) if all(
            isinstance(target, ast.Name) for target in _targets(node)
        ):
            parts = [value]
        case ast.FunctionDef(args=args, decorator_list=[]) | ast.Lambda(args=args):
            parts = [*args.defaults, *args.kw_defaults]
        case ast.ClassDef(bases=[], keywords=[], decorator_list=[], body=body) if not any(
            any(_acts(statement, shows)) for statement in body
        ):
            parts = []
        case ast.Call(ast.Name(name), args, keywords) if name in shows and all(
            keyword.arg not in (None, "file") for keyword in keywords
        ):
            parts = [*args, *(keyword.value for keyword in keywords)]
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.JoinedStr(items):
            parts = items
        case ast.Dict(keys, values):
            parts = (part for pair in zip(keys, values, strict=True) for part in pair)
        case ast.FormattedValue(value, _, spec):
            parts = [value, spec]
        case ast.BinOp(ast.Constant(str()) | ast.JoinedStr() as left, _, right):
            parts = [left, right]
        case _:
            yield ast.List([node]) if isinstance(node, ast.Starred) else node
            return
    for part in filter(None, parts):
        yield from _acts(part, shows)


def _code(node: ast.AST) -> _Code:
    text = ast.unparse(ast.Expr(node) if isinstance(node, ast.expr) else node)
    try:
        tables = [symtable.symtable(text, "", "exec")]
    except SyntaxError:  # in a cell that may fail
        return _Code(text, set(), set())
    binds, names = set(), set()
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            # A class reads the lecture's variable until it has bound its own.
            is_read_by_class = isinstance(table, symtable.Class) and symbol.is_referenced()
            if table is tables[0] or symbol.is_global() or is_read_by_class:
                names.add(name := symbol.get_name())
                binds |= {name} if symbol.is_assigned() or symbol.is_imported() else set()
    for part in ast.walk(node):
        match part:
            case ast.alias():
                names.add(_MODULES)
            case ast.Call(ast.Name("eval" | "exec")) | ast.Call(
                ast.Name("globals" | "locals" | "vars" | "dir"), []
            ):
                names.add(_ALL)
    return _Code(text, binds, names)


def _quoted(code: _Code) -> set[str]:
    """A library may look a variable up by its name, as pandas does in query("a > @least")."""
    nodes = list(ast.walk(parsed(code.text)))
    idle = {node.value for node in nodes if isinstance(node, ast.Expr)}  # docstrings
    texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in idle)
    return _words(" ".join(text for text in texts if isinstance(text, str)))


def _targets(node: ast.AST) -> list[ast.expr]:
    return [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [])


def _is_constant(node: ast.AST) -> bool:
    is_assignment = isinstance(node, ast.Assign | ast.AnnAssign)
    return is_assignment and isinstance(getattr(node, "value", None), ast.Constant)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", normalize("NFKC", text)))
