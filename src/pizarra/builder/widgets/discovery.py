"""What a widgets/ folder holds, and which modules a widget needs, found without running any."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.machinery import PathFinder
from pathlib import Path
from unicodedata import normalize

from ...kit.running.loading import ALWAYS_INSTALLED
from ..files import decode, is_hidden
from ..memo import remembered
from ..problems import BuildError, Problem
from .imports import Import, Need, imports_in

MAX_FILE_MB = 100
TOO_LARGE = f"This file is larger than the limit of {MAX_FILE_MB} MB."

_IN_BROKEN_FILE = r"(?ms)^@(?:\w+\.)?{}\b.*?^\s*def\s+(\w+)"


@dataclass(frozen=True)
class Definition:
    """Where a function is marked with @widget, or with @exercise."""

    name: str
    path: Path
    line: int


@dataclass(frozen=True)
class _Summary:
    """Of one file."""

    definitions: dict[str, list[Definition]]  # by their decorator
    standalone: set[str]  # the widgets that nothing else in it calls
    imports: list[Import]


@dataclass
class Needs:
    """The local modules that one module needs, itself first, and what else they import."""

    modules: dict[str, Path] = field(default_factory=dict)
    outside: list[tuple[Path, Import]] = field(default_factory=list)

    @property
    def imports(self) -> set[str]:
        return {one.top for _, one in self.outside}


class Folder:
    """A widgets/ folder at one moment: each file is read at most once."""

    def __init__(self, root: Path, files: Iterable[Path] | None = None) -> None:
        self.root = root
        self.files = list(_visible_files(root) if files is None else files)
        self._contents: dict[Path, bytes] = {}
        self._summaries: dict[Path, _Summary] = {}
        # A folder is a package whether or not it has an __init__.py, which is listed as its path.
        self.modules: dict[str, Path] = {}
        for path in self.files:
            if path.suffix == ".py":
                for file in (path, *self._initialisers(path)):
                    self.modules.setdefault(self.module_name(file), file)

    def __repr__(self) -> str:
        """Changes with any of its files, so that what is found in it can be remembered."""
        return self._version

    @cached_property
    def _version(self) -> str:
        texts = {path: self.read(path) for path in self.files if path.suffix == ".py"}
        return hashlib.sha256(repr((self.root, texts, self.data_stamps)).encode()).hexdigest()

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

    def summary(self, path: Path) -> _Summary:
        try:
            if path not in self._summaries:
                self._summaries[path] = _summarise(self.read(path), path)
            return self._summaries[path]
        except (SyntaxError, ValueError) as error:
            decode(self.read(path), path)  # raises if the encoding is the real cause
            line, text = getattr(error, "lineno", None), getattr(error, "msg", error)
            raise BuildError([Problem(path, line, f"{type(error).__name__}: {text}")]) from None

    def module_name(self, path: Path) -> str:
        parts = path.relative_to(self.root).with_suffix("").parts
        return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)

    def definitions(self, mark: str = "widget") -> Iterator[Definition]:
        for path in self.files:
            if path.suffix == ".py":
                try:
                    yield from self.summary(path).definitions[mark]
                except BuildError:
                    yield from _likely_definitions(path, self.read(path), mark)

    def is_sibling(self, name: str) -> bool:
        """Whether a plain `import name` means a module of this folder."""
        top = name.partition(".")[0]
        return top in self.modules and top not in ALWAYS_INSTALLED

    def needs(self, path: Path, widget: str = "") -> Needs:
        """Leaves out the packages that only the file's other widgets import, in their bodies."""
        needs = Needs()
        others = self.summary(path).standalone - {widget} if widget else set()
        pending = [(path, Need.REQUIRED)]  # a module is needed no more than what imports it
        for file, need in pending:
            needs.modules.setdefault(self.module_name(file), file)
            found = [(initialiser, need) for initialiser in self._initialisers(file)]
            for one in self._imports(file) if file in self.files else ():
                one = one.at_most(Need.NEVER if file == path and one.function in others else need)
                if one.level or self.is_sibling(one.name):
                    found += (
                        [(self.modules[one.name], one.need)] if one.name in self.modules else []
                    )
                elif one.need is not Need.NEVER:
                    needs.outside.append((file, one))
            pending += [step for step in dict.fromkeys(found) if step not in pending]
        return needs

    def needs_of(self, cells: list[ast.Module], lecture: Path) -> Needs:
        """Of code that is in no file of the folder, and imports as if it were."""
        needs = Needs()
        for one in (one for tree in cells for one in imports_in(tree)):
            if not one.level and not self.is_sibling(one.name):
                needs.outside.append((lecture, one))
            elif (path := self.modules.get(one.name)) in self.files and path:
                theirs = self.needs(path)
                needs.modules |= theirs.modules
                needs.outside += theirs.outside
        return needs

    def _initialisers(self, path: Path) -> list[Path]:
        return [self.root / up / "__init__.py" for up in path.relative_to(self.root).parents]

    def _imports(self, path: Path) -> Iterator[Import]:
        """A relative name is given from the root."""
        for one in self.summary(path).imports:
            base = path.relative_to(self.root).parts[: -one.level] if one.level else ()
            yield replace(one, name=".".join(filter(None, (*base, one.name))))


def beside(notebook: Path, imported: set[str]) -> Folder:
    """The modules in a notebook's folder, which may be far too large to walk."""
    root = notebook.resolve().parent
    modules = [p for p in sorted(root.glob("*.py")) if is_publishable(p.resolve(), root)]
    packages = {path.parent for path in root.glob("*/__init__.py")}
    packages |= {root / name for name in imported if not PathFinder.find_spec(name)}
    inside = (path for folder in sorted(packages) for path in _visible_files(folder))
    return Folder(root, [*modules, *(path for path in inside if path.suffix == ".py")])


def _visible_files(root: Path) -> Iterator[Path]:
    real_root = root.resolve()
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s != "__pycache__")
        real_folder = Path(folder).resolve()
        for name in sorted(names):
            path = Path(folder, name)
            real = path.resolve() if path.is_symlink() else real_folder / name
            if path.is_file() and is_publishable(real, real_root) and name[0] != ".":
                yield path


def is_publishable(path: Path, root: Path) -> bool:
    return path.is_relative_to(root) and not is_hidden(path, root)


@remembered
def _summarise(source: bytes, path: Path) -> _Summary:
    tree = ast.parse(source, str(path))
    definitions = {
        mark: _definitions(path, tree, mark) if mark.encode() in source else []
        for mark in ("widget", "exercise")
    }
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    standalone = {each.name for each in definitions["widget"]} - mentioned
    return _Summary(definitions, standalone, imports_in(tree))


def _definitions(path: Path, tree: ast.Module, mark: str) -> list[Definition]:
    spellings = {mark} | {
        alias.asname
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name == mark
    }

    def is_mark(decorator: ast.expr) -> bool:
        match decorator:
            case ast.Call(func=function):
                return is_mark(function)
            case ast.Name(id=name) | ast.Attribute(attr=name):
                return name in spellings
        return False

    return [
        Definition(node.name, path, node.lineno)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and any(map(is_mark, node.decorator_list))
    ]


def _likely_definitions(path: Path, source: bytes, mark: str) -> list[Definition]:
    """The widgets of a file that does not parse, so that using one reports the real mistake."""
    names = re.findall(_IN_BROKEN_FILE.format(mark), source.decode(errors="replace")) or [path.stem]
    return [Definition(normalize("NFKC", name), path, 1) for name in dict.fromkeys(names)]
