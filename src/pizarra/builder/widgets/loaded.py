"""The widgets that a deck can use: its own, and the course's."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ...kit.controls.base import Control
from ...kit.practice.exercise import file_of
from ...kit.running.loading import ALWAYS_INSTALLED
from ..memo import remembered
from ..paths import ENGINE
from ..problems import BuildError, Problem
from .discovery import Definition, Folder, Needs
from .imports import Import
from .interpreter import Address, WidgetError, ask
from .packages import package_of
from .reach import names_reached
from .redaction import hidden_checks_in

_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(?!widgets\b)(\w+)'")


@dataclass(frozen=True)
class LoadedWidget:
    """A widget, or an exercise, which has no controls.

    Two are equal when their address is, which changes with their sources and any data file.
    """

    address: Address
    line: int = field(compare=False)  # of its `def`
    sources: list[Path] = field(compare=False)  # its own file first
    other_files: frozenset[Path] = field(compare=False)  # those of the folder that may be data
    imports: list[tuple[Path, Import]] = field(compare=False)  # from outside the folder
    exercises: list[str] = field(compare=False)  # the `file` of each one that it may call

    def __repr__(self) -> str:
        return repr((self.root, self.address.module, self.name, self.address.version))

    @property
    def name(self) -> str:
        return self.address.name

    @property
    def package(self) -> str:
        return self.address.package

    @property
    def root(self) -> Path:
        """The widgets/ folder."""
        return self.address.root

    @property
    def path(self) -> Path:
        return self.sources[0]

    @cached_property
    def controls(self) -> dict[str, Control]:
        return _describe(self)[0]

    @property
    def streams(self) -> bool:
        return _describe(self)[1]

    @property
    def declared(self) -> list[str]:
        """What `data=` says."""
        return _describe(self)[2]

    def publishable(self, spelled: str) -> Path | None:
        """The data file that the code names so. macOS may store é as e and an accent."""
        return self._composed.get(normalize("NFC", spelled))

    @cached_property
    def _composed(self) -> dict[str, Path]:
        return {normalize("NFC", str(path)): path for path in self.other_files}

    def may_open_more(self, files: Iterable[Path]) -> bool:
        return not self.other_files <= set(files)

    def file(self, name: str) -> Path:
        """The file that Python knows as `_deck/NAME`."""
        return self.root / name.partition("/")[2]

    def ask(self, job: str, *arguments: object) -> Any:
        """Raises BuildError for what the widget raises, at the deepest line of its own code."""
        try:
            return ask(job, self.address, *arguments)
        except WidgetError as error:
            failure = error.failure
        file, line = failure["file"], failure["line"]
        place = (self.file(file), line) if file and "/<" not in file else (self.path, self.line)
        raise BuildError([Problem(*place, with_advice(failure["message"]))])


def with_advice(message: str) -> str:
    if missing := _NO_MODULE.match(message):
        message += f". Install it, and list it in requirements.txt: {package_of(missing[1])}"
    return message


class Library:
    """A deck's widgets as they are now. Make a new one for each build."""

    def __init__(self, deck: Path) -> None:
        self.deck = deck.resolve()
        self._roots = {"_course": ENGINE / "widgets"}
        if deck.resolve() != ENGINE:
            self._roots = {"_deck": deck.resolve() / "widgets", **self._roots}
        self._folder = cache(Folder)  # the course's is read only for a name that the deck lacks
        self._definitions = cache(_definitions)
        self._loaded: dict[str, LoadedWidget] = {}
        package, root = next(iter(self._roots.items()))
        self.own = package, self._folder(root)

    def names(self, mark: str = "widget") -> list[str]:
        folders = map(self._folder, self._roots.values())
        return sorted({name for folder in folders for name in self._definitions(folder, mark)})

    def load(self, name: str) -> LoadedWidget:
        """Raises KeyError for an unknown name, and BuildError for a file that does not import."""
        name = normalize("NFKC", name)  # as Python does with the function's name
        if name not in self._loaded:
            loaded = self._find("widget", name)
            _describe(loaded)
            self._loaded[name] = loaded
        return self._loaded[name]

    def exercise_names(self) -> list[str]:
        return self.names("exercise")

    def load_exercise(self, name: str) -> LoadedWidget:
        """Raises KeyError for an unknown name."""
        return self._find("exercise", normalize("NFKC", name))

    def _find(self, mark: str, name: str) -> LoadedWidget:
        for package, root in self._roots.items():
            folder = self._folder(root)
            if found := self._definitions(folder, mark).get(name):
                return _load(mark, package, folder, found)
        raise KeyError(name)


def _definitions(folder: Folder, mark: str) -> dict[str, list[Definition]]:
    by_name: dict[str, list[Definition]] = {}
    for definition in folder.definitions(mark):
        by_name.setdefault(definition.name, []).append(definition)
    return by_name


@remembered
def _load(mark: str, package: str, folder: Folder, definitions: list[Definition]) -> LoadedWidget:
    definition = _only(mark, definitions, folder)
    path = definition.path
    if any("." in part for part in path.relative_to(folder.root).with_suffix("").parts):
        message = "Python cannot import a file or folder with a dot in its name. Rename it."
        raise BuildError([Problem(path, None, message)])
    needs = folder.needs(path, definition.name)
    sources = [file for file in needs.modules.values() if file in folder.files]
    module = f"{package}.{folder.module_name(path)}"
    for other in folder.files if mark == "exercise" else ():
        is_apart = other.suffix == ".py" and other not in sources
        if is_apart and f"{definition.name}.check(".encode() in folder.read(other):
            folder.summary(other)  # which reports a mistake in it
            message = f"This check would never run. Move it to {path.name}, with its exercise."
            if lines := hidden_checks_in(folder.read(other), definition.name):
                raise BuildError([Problem(other, lines[0], message)])
    exercises = (folder.summary(source).definitions["exercise"] for source in sources)
    names = [each.name for found in exercises for each in found]
    reached = names_reached(definition.name, map(folder.read, sources)) if names else set()
    return LoadedWidget(
        address_of(package, folder, module, definition.name, needs),
        definition.line,
        sources,
        frozenset(folder.data_stamps),
        needs.outside,
        [file_of(package, name) for name in names if name in reached],
    )


def address_of(package: str, folder: Folder, module: str, name: str, needs: Needs) -> Address:
    texts = [folder.read(file) for file in needs.modules.values() if file in folder.files]
    version = hashlib.sha256(repr((texts, folder.data_stamps)).encode()).hexdigest()
    libraries = frozenset(needs.imports - ALWAYS_INSTALLED)
    return Address(package, folder.root, module, name, version, libraries)


@remembered
def _describe(loaded: LoadedWidget) -> tuple[dict[str, Control], bool, list[str]]:
    controls, streams, declared = loaded.ask("describe")
    return controls, streams, declared


def _only(mark: str, definitions: list[Definition], folder: Folder) -> Definition:
    first, *others = definitions
    if others:
        place = f"{first.path.relative_to(folder.root.parent).as_posix()}:{first.line}"
        message = f"The {mark} '{first.name}' is also defined at {place}. Rename one of them."
        raise BuildError(Problem(other.path, other.line, message) for other in others)
    return first
