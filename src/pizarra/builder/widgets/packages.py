"""The packages of a deck's requirements.txt and their dependencies, as wheels for the browser."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..files import decode_redirected
from ..paths import CACHE
from ..problems import BuildError, Problem
from ..scratch import clear_scratch
from .distribution import Distribution
from .pypi import Search, installed_version
from .wheels import PLATFORM, PYTHON, UnusableError, Wheel, applies, pinned

_PROVIDED = {"numpy", "pizarra", "ipywidgets", "ipython"}  # the kit stands in for the last two
_refusals: dict[tuple[Path, str], str] = {}  # the preview must not wait for each again


class Requirements:
    """Raises BuildError. Wheels are kept in the deck, so only a first build needs a network."""

    def __init__(self, deck: Path, is_lone: bool = False) -> None:
        """The list beside a lone file may be another tool's, so `offer` picks from it."""
        self.path, self._cache = deck / "requirements.txt", deck / CACHE
        self.wheels: dict[str, Wheel] = {}
        self.lines: dict[str, int] = {}  # of the line that brought each wheel
        self.listed: set[str] = set()
        self.distribution = Distribution(self._cache)
        self._dependencies: dict[str, set[str]] = {}
        self._waiting: dict[str, Requirement] = {}
        self._is_open = is_lone or not self.path.is_file()  # to packages that are not listed
        clear_scratch(self._cache)
        if not self.path.is_file():
            return
        problems: list[Problem] = []
        listed: dict[int, Requirement] = {}
        lines = decode_redirected(self.path.read_bytes(), self.path).splitlines()
        for number, line in enumerate(lines, start=1):
            with self._noting(problems, number):
                if requirement := _parse(line):
                    listed[number] = requirement
        if is_lone:
            self._waiting = {canonicalize_name(each.name): each for each in listed.values()}
            return
        self.listed = {canonicalize_name(requirement.name) for requirement in listed.values()}
        for number, requirement in listed.items():
            with self._noting(problems, number):
                self._add(requirement, number)
        if problems:
            raise BuildError(problems)

    def offer(self, module: str) -> str:
        """Takes a notebook's package unlisted, if Pyodide's distribution has it. Says why not."""
        name, before = canonicalize_name(package_of(module)), dict(self.wheels)
        if (self.path, name) not in _refusals and self._is_open and installed_version(name):
            try:
                if name in self._waiting or self._is_pyodides(name):
                    self._take(name)
                    for helper in self._waiting.keys() & self.wheels[name].mentions:
                        self._take(helper)
            except UnusableError as error:
                self.wheels, _refusals[self.path, name] = before, str(error)
        return _refusals.get((self.path, name), "")

    def _is_pyodides(self, name: str) -> bool:
        try:
            return bool(self.distribution.version(name))
        except UnusableError as error:
            raise UnusableError(f"'{name}' {error}") from None

    def _take(self, name: str) -> None:
        self.listed.add(name)
        self._add(self._waiting.get(name) or Requirement(name), 0)

    def with_dependencies(self, names: Iterable[str]) -> set[str]:
        found = list(names)
        for name in found:
            found += self._dependencies[name].difference(found)
        return set(found)

    @contextmanager
    def _noting(self, problems: list[Problem], line: int) -> Iterator[None]:
        try:
            yield
        except UnusableError as error:
            problems.append(Problem(self.path, line, str(error)))

    def _add(self, listed: Requirement, line: int) -> None:
        pending: list[tuple[Requirement, Wheel | None]] = [(listed, None)]
        for requirement, parent in pending:
            try:
                wheel = self._meet(requirement, parent)
            except UnusableError as error:
                why = f", which '{listed.name}' needs," if parent else ""
                raise UnusableError(f"'{requirement.name}'{why} {error}") from None
            self.wheels[wheel.name] = wheel
            self.lines.setdefault(wheel.name, line)
            names = self._dependencies.setdefault(wheel.name, set())
            # Both lists count: only pandas's own has tzdata, and only the lock's has C libraries.
            for needed in (*wheel.requires, *map(Requirement, wheel.depends)):
                if _is_needed(needed, requirement.extras):
                    names.add(canonicalize_name(needed.name))
                    if (needed, wheel) not in pending:
                        pending.append((needed, wheel))

    def _meet(self, requirement: Requirement, parent: Wheel | None) -> Wheel:
        if requirement.url:
            raise UnusableError("is given by an address. Only a name can be bundled.")
        name = canonicalize_name(requirement.name)
        if name in self.wheels:
            wheel = self.wheels[name]
        elif parent and name not in self.listed and parent.only_the_lock_names(name):
            wheel = self.distribution.wheel(name)  # on PyPI, that name may be anyone's
        else:
            wheel = self._find(requirement)
        # Pyodide tests its packages together, even where their own bounds are out of date.
        is_tested = parent and parent.is_pyodides and wheel.is_pyodides
        if is_tested or requirement.specifier.contains(wheel.version, prereleases=True):
            return wheel
        if wheel.is_pyodides:
            raise UnusableError(
                f"must be {requirement.specifier}, but the browser can only have {wheel.version}, "
                "from Pyodide's distribution. Allow that version."
            )
        raise UnusableError(
            f"must be {requirement.specifier}, but {wheel.version} is already in use. "
            "List it first, with a version that suits every package."
        )

    def _find(self, requirement: Requirement) -> Wheel:
        self._cache.mkdir(exist_ok=True)
        (self._cache / ".gitignore").write_bytes(b"*\n")
        name, search = canonicalize_name(requirement.name), Search(requirement, self._cache)
        if (wheel := search.wheel()) and not wheel.refuses_numpy(pinned()["numpy"]):
            return wheel
        if self.distribution.version(name):
            wheel = self.distribution.wheel(name)
            search.settle()
        if not wheel:
            raise UnusableError(
                "has no wheel that runs in the browser, on PyPI or in Pyodide's distribution. "
                f"It needs one of pure Python, or one for Python {PYTHON} on {PLATFORM}."
            )
        return wheel  # if our NumPy does not suit it, a lecture that uses it says so


@cache
def package_of(module: str) -> str:
    """The line of requirements.txt that brings a top-level module: scikit-learn for sklearn."""
    entries = pinned()["lock"]["packages"].items()
    known = [name for name, entry in entries if module in entry["imports"]]
    return min(metadata.packages_distributions().get(module) or known or [module], key=len)


def _parse(line: str) -> Requirement | None:
    text = re.sub(r"(^|\s)#.*", "", line).strip()
    if not text:
        return None
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise UnusableError(
            f"Cannot read '{text}'. Write one package a line, such as 'sympy' or 'sympy>=1.13'."
        ) from None
    if not _is_needed(requirement, extras=set()):
        return None
    installed = installed_version(requirement.name)
    if not installed and (package := package_of(requirement.name)) != requirement.name:
        raise UnusableError(f"'{requirement.name}' is a module. Write its package: {package}")
    is_needed_here = not requirement.marker or requirement.marker.evaluate()
    if is_needed_here and not (installed and requirement.specifier.contains(installed, True)):
        state = f"is installed as version {installed}" if installed else "is not installed"
        raise UnusableError(
            f"'{text}' {state} where Pizarra runs, and the build needs it to draw the figures. "
            f'Run: "{sys.executable}" -m pip install -r requirements.txt'
        )
    return requirement


def _is_needed(requirement: Requirement, extras: set[str]) -> bool:
    return canonicalize_name(requirement.name) not in _PROVIDED and applies(requirement, extras)
