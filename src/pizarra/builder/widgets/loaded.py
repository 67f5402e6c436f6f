"""The widgets that a deck can use: its own, and the course's."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ...kit.controls.base import Control
from ...kit.running.loading import ALWAYS_INSTALLED
from ..memo import remembered
from ..paths import ENGINE
from ..problems import BuildError, Problem
from .discovery import Definition, Folder
from .imports import Import
from .interpreter import Address, WidgetError, ask
from .packages import package_of

_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(?!widgets\b)(\w+)'")


@dataclass(frozen=True)
class LoadedWidget:
    """Two are equal when their address is, which changes with their sources and any data file."""

    address: Address
    line: int = field(compare=False)  # of its `def`
    sources: list[Path] = field(compare=False)  # its own file first
    other_files: frozenset[Path] = field(compare=False)  # those of the folder that may be data
    imports: list[tuple[Path, Import]] = field(compare=False)  # from outside the folder

    def __repr__(self) -> str:
        return repr((self.root, self.address.module, self.name, self.address.version))

    @property
    def name(self) -> str:
        return self.address.name

    @property
    def root(self) -> Path:
        """The widgets/ folder."""
        return self.address.root

    @property
    def path(self) -> Path:
        return self.sources[0]

    @property
    def controls(self) -> dict[str, Control]:
        return _describe(self)[0]

    @property
    def streams(self) -> bool:
        return _describe(self)[1]

    @property
    def declared(self) -> list[str]:
        """What `data=` says."""
        return _describe(self)[2]

    def file(self, name: str) -> Path:
        """The file that Python knows as `_deck/NAME`."""
        return self.root / name.partition("/")[2]

    def ask(self, job: str, *arguments: object) -> Any:
        """Raises BuildError for what the widget raises, at the deepest line of its own code."""
        try:
            return ask(job, self.address, *arguments)
        except WidgetError as error:
            failure = error.failure
        message, file, line = failure["message"], failure["file"], failure["line"]
        if missing := _NO_MODULE.match(message):
            message += f". Install it, and list it in requirements.txt: {package_of(missing[1])}"
        place = (self.file(file), line) if file else (self.path, self.line)
        raise BuildError([Problem(*place, message)])


class Library:
    """A deck's widgets as they are now. Make a new one for each build."""

    def __init__(self, deck: Path) -> None:
        self._found: dict[str, tuple[str, Folder, list[Definition]]] = {}
        self._loaded: dict[str, LoadedWidget] = {}
        self._add("_course", ENGINE / "widgets")
        if deck.resolve() != ENGINE:
            self._add("_deck", deck.resolve() / "widgets")

    def names(self) -> list[str]:
        return sorted(self._found)

    def load(self, name: str) -> LoadedWidget:
        """Raises KeyError for an unknown name, and BuildError for a file that does not import."""
        name = normalize("NFKC", name)  # as Python does with the function's name
        if name not in self._loaded:
            self._loaded[name] = _load(*self._found[name])
        return self._loaded[name]

    def _add(self, package: str, root: Path) -> None:
        folder = Folder(root)
        by_name: dict[str, list[Definition]] = {}
        for definition in folder.definitions():
            by_name.setdefault(definition.name, []).append(definition)
        self._found |= {name: (package, folder, found) for name, found in by_name.items()}


def _load(package: str, folder: Folder, definitions: list[Definition]) -> LoadedWidget:
    definition = _only(definitions, folder)
    path = definition.path
    if any("." in part for part in path.relative_to(folder.root).with_suffix("").parts):
        message = "Python cannot import a file or folder with a dot in its name. Rename it."
        raise BuildError([Problem(path, None, message)])
    needs = folder.needs(path, definition.name)
    sources = [file for file in needs.modules.values() if file in folder.files]
    version = hashlib.sha256(repr(([*map(folder.read, sources)], folder.data_stamps)).encode())
    module = f"{package}.{folder.module_name(path)}"
    libraries = frozenset(needs.imports - ALWAYS_INSTALLED)
    address = Address(package, folder.root, module, definition.name, version.hexdigest(), libraries)
    loaded = LoadedWidget(
        address, definition.line, sources, frozenset(folder.data_stamps), needs.outside
    )
    _describe(loaded)
    return loaded


@remembered
def _describe(loaded: LoadedWidget) -> tuple[dict[str, Control], bool, list[str]]:
    controls, streams, declared = loaded.ask("describe")
    return controls, streams, declared


def _only(definitions: list[Definition], folder: Folder) -> Definition:
    first, *others = definitions
    if others:
        place = f"{first.path.relative_to(folder.root.parent).as_posix()}:{first.line}"
        message = f"The widget '{first.name}' is also defined at {place}. Rename one of them."
        raise BuildError(Problem(other.path, other.line, message) for other in others)
    return first
