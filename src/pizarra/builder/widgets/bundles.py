"""Which of a deck's packages each lecture takes to the browser, by what its widgets import."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..problems import BuildError, Problem
from .imports import Import, Need
from .packages import Requirements, package_of
from .wheels import Wheel, pinned

# In the runtime, or among the kit's stand-ins.
_OURS = {"numpy", "pizarra", "charset_normalizer", "IPython", "ipywidgets"}


class Importer(Protocol):
    """A widget, an exercise, or a lecture's cells."""

    @property
    def name(self) -> str: ...

    @property
    def imports(self) -> list[tuple[Path, Import]]: ...


@dataclass(frozen=True)
class Bundle:
    """One lecture's packages."""

    wheels: list[Wheel] = field(default_factory=list)
    users: list[str] = field(default_factory=list)  # the names of the widgets that need any
    imports: list[str] = field(default_factory=list)  # dotted, to import before any widget runs
    warnings: list[Problem] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        return {wheel.name for wheel in self.wheels}

    @property
    def is_compiled(self) -> bool:
        return any(wheel.is_compiled for wheel in self.wheels)


class Bundler:
    def __init__(self, requirements: Requirements, widgets: Iterable[Importer]) -> None:
        """`widgets` are all those of the deck."""
        self._requirements = requirements
        self._wheels = requirements.wheels
        imported = (name for widget in widgets for name in self._imported_by(widget))
        self._unimported = requirements.listed.difference(imported)

    def bundle(self, widgets: Sequence[Importer]) -> Bundle:
        """Raises BuildError if a widget imports what the browser will lack."""
        if problems := [problem for widget in widgets for problem in self._lacking(widget)]:
            raise BuildError(problems)
        users = [widget for widget in widgets if self._imported_by(widget)]
        names = self._with_helpers({name for user in users for name in self._imported_by(user)})
        wheels = [self._wheels[name] for name in sorted(names)]
        imports = {
            one.name for user in users for _, one in user.imports if self._providers(one.top)
        }
        warnings = list(self._bounds_passed(wheels))
        return Bundle(wheels, sorted({w.name for w in users}), sorted(imports), warnings)

    def _providers(self, module: str) -> set[str]:
        return {name for name, wheel in self._wheels.items() if _real(module) in wheel.modules}

    def _imported_by(self, widget: Importer) -> set[str]:
        return {name for _, one in widget.imports for name in self._providers(one.top)}

    def _with_helpers(self, imported: set[str]) -> set[str]:
        """What no widget imports was listed for a package that can use it: openpyxl, for pandas."""
        names = self._requirements.with_dependencies(imported)
        usable = {other for name in names for other in self._wheels[name].mentions}
        return names | self._requirements.with_dependencies(self._unimported & usable)

    def has(self, module: str) -> bool:
        is_built_in = _real(module) in pinned()["modules"] or module in _OURS
        return is_built_in or bool(self._providers(module))

    def _lacking(self, widget: Importer) -> Iterator[Problem]:
        for path, one in widget.imports:
            is_spare = one.instead_of and all(map(self.has, one.instead_of))
            if one.need is Need.REQUIRED and not is_spare and not self.has(one.top):
                yield Problem(path, one.line, advice_on(one))

    def _bounds_passed(self, wheels: list[Wheel]) -> Iterator[Problem]:
        """There is one NumPy, ours, since only it has 64-bit whole numbers."""
        for wheel in wheels:
            if bound := wheel.refuses_numpy(version := pinned()["numpy"]):
                message = (
                    f"'{wheel.name}' {wheel.version} asks for NumPy {bound.specifier}, and the "
                    f"browser has {version}. It may well work: pizarra check tries it."
                )
                line = self._requirements.lines[wheel.name]
                yield Problem(self._requirements.path, line, message, is_advice=True)


def _real(module: str) -> str:
    """A browser has no time zones of its own."""
    return "tzdata" if module == "zoneinfo" else module


def advice_on(missing: Import) -> str:
    module = _real(missing.top)
    if module in sys.stdlib_module_names:
        return f"The browser's Python has no module {module}."
    return (
        f"The browser will not have {module}. "
        f"Add this line to requirements.txt: {package_of(module)}"
    )
