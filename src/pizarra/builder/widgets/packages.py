"""The extra packages of a deck's requirements.txt, as wheels that the browser's Python can use.

pip judges environment markers by the machine that it runs on, so it is asked for one wheel at a
time and the dependencies are followed here.
"""

import hashlib
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from ..files import decode_redirected
from ..problems import BuildError, Problem
from ..scratch import clear_scratch, scratch_folder

CACHE = ".pizarra-cache"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYTHON = "3.14"

_PROVIDED = {"numpy", "pizarra"}
_BROWSER = {
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "implementation_name": "cpython",
    "implementation_version": f"{PYTHON}.0",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}


class _UnusableError(Exception):
    """Why a line of requirements.txt cannot be met."""


def bundle_packages(deck: Path) -> dict[str, bytes]:
    """Wheels by file name. They are kept in the deck, so only the first build needs a network."""
    clear_scratch(deck / CACHE)
    path = deck / "requirements.txt"
    if not path.is_file():
        return {}
    wheels: dict[str, Path] = {}
    problems = []
    lines = decode_redirected(path.read_bytes(), path).splitlines()
    for number, line in enumerate(lines, start=1):
        try:
            if requirement := _parse(line):
                _add_with_dependencies(requirement, wheels, deck / CACHE)
        except _UnusableError as error:
            problems.append(Problem(path, number, str(error)))
    if problems:
        raise BuildError(problems)
    return {wheel.name: wheel.read_bytes() for wheel in sorted(wheels.values())}


def _parse(line: str) -> Requirement | None:
    text = re.sub(r"(^|\s)#.*", "", line).strip()
    if not text:
        return None
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        raise _UnusableError(
            f"Cannot read '{text}'. Write one package a line, such as 'sympy' or 'sympy>=1.13'."
        ) from None
    if not _is_needed(requirement, extras=set()):
        return None
    installed = _installed_version(requirement.name)
    is_needed_here = not requirement.marker or requirement.marker.evaluate()
    if is_needed_here and not (installed and requirement.specifier.contains(installed, True)):
        state = f"is installed as version {installed}" if installed else "is not installed"
        raise _UnusableError(
            f"'{text}' {state} where Pizarra runs, and the build needs it to draw the figures. "
            f'Run: "{sys.executable}" -m pip install -r requirements.txt'
        )
    return requirement


def _is_needed(requirement: Requirement, extras: set[str]) -> bool:
    if canonicalize_name(requirement.name) in _PROVIDED:
        return False
    marker = requirement.marker
    return not marker or any(marker.evaluate(_BROWSER | {"extra": e}) for e in {"", *extras})


def _installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _add_with_dependencies(listed: Requirement, wheels: dict[str, Path], cache: Path) -> None:
    pending = [listed]
    for requirement in pending:
        name = canonicalize_name(requirement.name)
        label = f"'{requirement.name}'"
        if requirement is not listed:
            label += f", which '{listed.name}' needs,"
        if requirement.url:
            raise _UnusableError(f"{label} is given by an address. Only a name can be bundled.")
        if name not in wheels:
            wheels[name] = _wheel(requirement, label, cache)
        version = parse_wheel_filename(wheels[name].name)[1]
        if not requirement.specifier.contains(version, prereleases=True):
            raise _UnusableError(
                f"{label} must be {requirement.specifier}, but {version} is already in use. "
                "List it first, with a version that suits every package."
            )
        for dependency in _dependencies(wheels[name]):
            if _is_needed(dependency, requirement.extras) and dependency not in pending:
                pending.append(dependency)


def _dependencies(wheel: Path) -> Iterator[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        [info] = (top for top in zipfile.Path(archive).iterdir() if top.name.endswith(".dist-info"))
        yield from map(Requirement, metadata.PathDistribution(info).requires or [])


def _wheel(requirement: Requirement, label: str, cache: Path) -> Path:
    choices = [f"{requirement.name}{requirement.specifier}"]
    installed = _installed_version(requirement.name)
    if installed and requirement.specifier.contains(installed, prereleases=True):
        # The version that drew the still frames, if the browser can have it too.
        choices.insert(0, f"{requirement.name}=={installed}")
    folder = cache / hashlib.sha256(repr((PLATFORM, choices)).encode()).hexdigest()[:16]
    if not any(folder.glob("*.whl")):
        cache.mkdir(exist_ok=True)
        (cache / ".gitignore").write_bytes(b"*\n")
        if not any(_download(choice, label, folder) for choice in choices):
            raise _UnusableError(
                f"{label} has no wheel that runs in the browser. "
                f"It needs one of pure Python, or one for Python {PYTHON} on {PLATFORM}."
            )
    return next(folder.glob("*.whl"))


def _download(choice: str, label: str, folder: Path) -> bool:
    """Whether there is such a wheel."""
    with scratch_folder(folder.parent) as scratch:
        command = [sys.executable, "-P", "-m", "pip", "download", f"--dest={scratch}", "--no-deps"]
        command += ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON]
        command += ["--no-input", "--disable-pip-version-check", "--retries=1", choice]
        settings = os.environ | {"TMPDIR": str(scratch)}  # for pip's own unfinished files
        pip = subprocess.run(
            command, env=settings, capture_output=True, text=True, errors="replace", check=False
        )
        if pip.returncode == 0:
            [wheel] = scratch.glob("*.whl")
            folder.mkdir(exist_ok=True)
            wheel.replace(folder / wheel.name)
            return True
    # pip ends with "No matching distribution" whether or not it reached the index.
    if "Retrying" in pip.stderr:
        raise _UnusableError(f"{label} could not be downloaded. The first build needs a network.")
    if "No matching distribution" not in pip.stderr:
        reason = pip.stderr.strip().rpartition("\n")[2]
        raise _UnusableError(f"{label} could not be downloaded. {reason}")
    return False
