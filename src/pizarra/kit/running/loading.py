"""Imports widgets from their folders, and says where in them something went wrong.

Each folder is a package, such as `_deck`. In it a plain `import helpers` finds `helpers.py`.
"""

import builtins
import importlib
import os
import re
import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, TypedDict, TypeVar

import numpy as np

from ..widget import Widget
from . import positions
from .bytecode import compiled
from .chance import Chance
from .console import (
    BACKEND,
    STYLE,
    Outputs,
    UnavailableError,
    adopt_style,
    clear_output,
    display,
    no_input,
    plain,
    show_when_updated,
)

# A file of the same name never hides one of these.
ALWAYS_INSTALLED = sys.stdlib_module_names | {"numpy", "pizarra", "IPython", "ipywidgets"}
NOTEBOOK = "_notebook"  # the package of the modules that lie beside a notebook
_IN_A_BROWSER = sys.platform == "emscripten"
_PYTHONS = {sys.prefix, sys.base_prefix, str(Path(np.__file__).parents[1])}

Marked = TypeVar("Marked")


class Failure(TypedDict):
    message: str
    file: str  # as in "_deck/models/net.py"; empty if no line of a widget's was running
    line: int


class Packages:
    """Python's finder and loader for the widgets. It writes no .pyc, which could go stale."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self.folders = dict(folders)
        self.builtins = vars(builtins) | {"__import__": self._import, "input": no_input}
        self.builtins |= {"display": display, "clear_output": clear_output}
        self.on_import: Callable[[ModuleType], None] = lambda module: None
        os.environ["MPLBACKEND"] = BACKEND
        sys.meta_path.insert(0, self)
        if _IN_A_BROWSER:
            positions.widen_methods(self.builtins)

    def load(self, module: str, name: str) -> Widget:
        return self.find(module, name, Widget)

    def find(self, module: str, name: str, kind: type[Marked]) -> Marked:
        """Also moves into its folder, where its data files are."""
        self.enter(module)
        for member in vars(importlib.import_module(module)).values():
            if isinstance(member, kind) and vars(member)["name"] == name:
                return member
        raise LookupError(f"There is no @{kind.__name__.lower()} function named {name}")

    def enter(self, module: str) -> None:
        os.chdir(self._path(module).parent)

    def forget(self) -> None:
        """Import everything afresh next time."""
        for name in [name for name in sys.modules if name.partition(".")[0] in self.folders]:
            del sys.modules[name]

    def describe(self, error: BaseException, preferred: str = "/<") -> Failure:
        """The exception, and the deepest line of the widgets' own code that it passed through.

        A file whose name has `preferred` in it comes first: by default, any text of a student's.
        """
        places, detail = [("", 0)], plain(str(error))
        step = error.__traceback__
        while step:
            if own := self.name_of(step.tb_frame.f_code.co_filename):
                places.append((own, step.tb_lineno))
            step = step.tb_next
        if isinstance(error, SyntaxError) and (own := self.name_of(error.filename or "")):
            places.append((own, error.lineno or 1))
            detail = error.msg
        file, line = ([place for place in places if preferred in place[0]] or places)[-1]
        if isinstance(error, ImportError):
            for package in self.folders:
                detail = detail.replace(f"'{package}", "'widgets")
        # NumPy's account of a product's shapes fills five lines of a phone.
        detail = re.sub(r"Input operand .* gufunc signature \S+ \((.*)\)", r"\1", detail)
        message = type(error).__name__ + (f": {detail}" if detail else "")
        message = detail if isinstance(error, UnavailableError) else message
        return Failure(message=message, file=file, line=line)

    def name_of(self, file: str) -> str:
        """A widget's file from its package, or nothing for any other file."""
        for package, folder in self.folders.items():
            if file.startswith(f"{package}/<"):  # an exercise or a cell, which has no file
                return file
            # A notebook's folder may hold a whole Python.
            pythons = (prefix for prefix in _PYTHONS if not folder.is_relative_to(prefix))
            if Path(file).is_relative_to(folder) and not any(
                map(Path(file).is_relative_to, pythons)
            ):
                return f"{package}/{Path(file).relative_to(folder).as_posix()}"
        return ""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.folders:
            return None
        place = self._path(name)
        file = Path(f"{place}.py")
        is_package = name in self.folders or (place / "__init__.py").is_file() or not file.is_file()
        if is_package and not place.is_dir():
            return None
        origin = str(place / "__init__.py" if is_package else file)
        spec = ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = Path(module.__file__ or "")
        if file.is_file():
            vars(module)["__builtins__"] = self.builtins
            # Its own seed, so that a sample made here does not depend on what was imported before.
            seed = zlib.crc32(module.__name__.partition(".")[2].encode())
            with Chance(seed), Outputs({}) as outputs:
                exec(compiled(file.read_bytes(), str(file)), vars(module))
            vars(module)[STYLE] = outputs.style
            show_when_updated(outputs)

    def _path(self, module: str) -> Path:
        package, *parts = module.split(".")
        return self.folders[package].joinpath(*parts)

    def _is_sibling(self, package: str, name: str) -> bool:
        """Beside a notebook, a mere folder does not hide a library of its name."""
        spec = self.find_spec(f"{package}.{name}", None)
        is_folder = spec and package == NOTEBOOK and not Path(spec.origin or "").is_file()
        return bool(spec) and not (is_folder and PathFinder.find_spec(name))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        names = globals or sys._getframe(1).f_globals
        importer = names.get("__package__") or names.get("__name__", "")
        package, top = importer.partition(".")[0], name.partition(".")[0]
        if level == 0 and top == "IPython":
            return _ipython(name, fromlist)
        if level == 0 and top == "ipywidgets":  # whose modules all have the same names
            return importlib.import_module("..interact", __package__)
        if level == 0 and top not in ALWAYS_INSTALLED:
            if self._is_sibling(package, top):
                module = __import__(f"{package}.{name}", fromlist=fromlist)
                self.on_import(sys.modules[f"{package}.{name}"])
                _adopt_styles(sys.modules[f"{package}.{name}"], fromlist)
                return module if fromlist else sys.modules[f"{package}.{top}"]
            if top == "widgets":
                raise ImportError("Leave 'widgets' out: write 'from .helpers import f', say.")
        module = __import__(name, globals, locals, fromlist, level)
        self.on_import(module)
        if level:
            _adopt_styles(module, fromlist)
        return positions.view_of(module) if _IN_A_BROWSER and top == "numpy" else module


def _ipython(name: str, fromlist: Sequence[str]) -> ModuleType:
    """The part of it that shows things."""
    from ..notebook import ipython

    package = ModuleType("IPython")
    vars(package).update(display=ipython, core=package, get_ipython=lambda: None)
    return ipython if fromlist and name.endswith(".display") else package


def _adopt_styles(module: ModuleType, names: Sequence[str] | None) -> None:
    for each in (module, *(vars(module).get(name) for name in names or ())):
        adopt_style(each)
