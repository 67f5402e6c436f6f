"""What a widgets/ folder holds, and which modules a widget needs, found without running any."""

import ast
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from ...kit.running.loading import ALWAYS_INSTALLED
from ..files import decode, is_hidden
from ..problems import BuildError, Problem

MAX_FILE_MB = 100
TOO_LARGE = f"This file is larger than the limit of {MAX_FILE_MB} MB."

_WIDGET_IN_BROKEN_FILE = re.compile(r"^@(?:\w+\.)?widget\b.*?^\s*def\s+(\w+)", re.M | re.S)


@dataclass(frozen=True)
class Definition:
    """Where a function is marked with @widget."""

    name: str
    path: Path
    line: int


@dataclass
class Needs:
    """The local modules that one module needs, itself first, and what else they import."""

    modules: dict[str, Path] = field(default_factory=dict)
    imports: set[str] = field(default_factory=set)


class Folder:
    """A widgets/ folder at one moment: each file is read at most once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = list(_visible_files(root))
        self._contents: dict[Path, bytes] = {}
        # A folder is a package whether or not it has an __init__.py, which is listed as its path.
        self.modules: dict[str, Path] = {}
        for path in self.files:
            if path.suffix == ".py":
                for file in (path, *self._initialisers(path)):
                    self.modules.setdefault(self.module_name(file), file)

    @cached_property
    def data_stamps(self) -> dict[Path, tuple[int, int, int]]:
        """The files that a widget might open, each with something that changes when it does."""
        translations = self.root / "lang"
        others = (p for p in self.files if p.suffix != ".py" and translations not in p.parents)
        return {p: ((s := p.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns) for p in others}

    def read(self, path: Path) -> bytes:
        if path not in self._contents:
            if path.stat().st_size > MAX_FILE_MB * 2**20:
                raise BuildError([Problem(path, None, TOO_LARGE)])
            self._contents[path] = path.read_bytes()
        return self._contents[path]

    def tree(self, path: Path) -> ast.Module:
        try:
            return _parse(self.read(path), path)
        except (SyntaxError, ValueError) as error:
            decode(self.read(path), path)  # raises if the encoding is the real cause
            line, text = getattr(error, "lineno", None), getattr(error, "msg", error)
            raise BuildError([Problem(path, line, f"{type(error).__name__}: {text}")]) from None

    def module_name(self, path: Path) -> str:
        parts = path.relative_to(self.root).with_suffix("").parts
        return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)

    def definitions(self) -> Iterator[Definition]:
        for path in self.files:
            if path.suffix == ".py":
                try:
                    yield from _definitions(path, self.tree(path))
                except BuildError:
                    yield from _likely_definitions(path, self.read(path))

    def is_sibling(self, name: str) -> bool:
        """Whether a plain `import name` means a module of this folder."""
        top = name.partition(".")[0]
        return top in self.modules and top not in ALWAYS_INSTALLED

    def needs(self, path: Path) -> Needs:
        needs = Needs()
        pending = [path]
        for file in pending:
            if self.module_name(file) in needs.modules:
                continue
            needs.modules[self.module_name(file)] = file
            pending += self._initialisers(file)
            if file not in self.files:
                continue
            for name, is_relative in self._imported_names(file):
                if not (is_relative or self.is_sibling(name)):
                    needs.imports.add(name.partition(".")[0])
                elif name in self.modules:
                    pending.append(self.modules[name])
        return needs

    def _initialisers(self, path: Path) -> list[Path]:
        return [self.root / up / "__init__.py" for up in path.relative_to(self.root).parents]

    def _imported_names(self, path: Path) -> Iterator[tuple[str, bool]]:
        """Dotted names that may be modules; a relative one is given from the root."""
        for node in _import_statements(self.tree(path)):
            if isinstance(node, ast.Import):
                yield from ((alias.name, False) for alias in node.names)
                continue
            base = path.relative_to(self.root).parts[: -node.level] if node.level else ()
            base += (node.module,) if node.module else ()
            yield ".".join(base), node.level > 0
            yield from ((".".join((*base, alias.name)), node.level > 0) for alias in node.names)


def _visible_files(root: Path) -> Iterator[Path]:
    real_root = root.resolve()
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s != "__pycache__")
        for name in sorted(names):
            path = Path(folder, name)
            if path.is_file() and is_publishable(path.resolve(), real_root) and name[0] != ".":
                yield path


def is_publishable(path: Path, root: Path) -> bool:
    return path.is_relative_to(root) and not is_hidden(path, root)


@lru_cache(maxsize=512)
def _parse(source: bytes, path: Path) -> ast.Module:
    return ast.parse(source, str(path))


@lru_cache(maxsize=512)
def _import_statements(tree: ast.Module) -> list[ast.Import | ast.ImportFrom]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def _definitions(path: Path, tree: ast.Module) -> list[Definition]:
    spellings = {"widget"} | {
        alias.asname
        for node in _import_statements(tree)
        for alias in node.names
        if alias.name == "widget"
    }

    def is_widget(decorator: ast.expr) -> bool:
        match decorator:
            case ast.Call(func=function):
                return is_widget(function)
            case ast.Name(id=name) | ast.Attribute(attr=name):
                return name in spellings
        return False

    return [
        Definition(node.name, path, node.lineno)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and any(map(is_widget, node.decorator_list))
    ]


def _likely_definitions(path: Path, source: bytes) -> list[Definition]:
    """The widgets of a file that does not parse, so that using one reports the real mistake."""
    names = _WIDGET_IN_BROKEN_FILE.findall(source.decode(errors="replace")) or [path.stem]
    return [Definition(normalize("NFKC", name), path, 1) for name in dict.fromkeys(names)]
