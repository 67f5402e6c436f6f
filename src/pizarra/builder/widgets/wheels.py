"""A package's file for the browser, and what it says about itself."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..paths import VENDOR


@cache
def pinned() -> dict[str, Any]:
    """Of the Pyodide that we ship: its `address`, `lock` and `modules`, and our `numpy`."""
    return dict(json.loads((VENDOR / "distribution" / "pyodide.json").read_bytes()))


_INFO = pinned()["lock"]["info"]
ABI: str = _INFO["abi_version"]
PLATFORM = f"pyemscripten_{ABI}_wasm32"
PYTHON: str = _INFO["python"].rpartition(".")[0]

_BROWSER = {
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "implementation_name": "cpython",
    "implementation_version": _INFO["python"],
    "python_version": PYTHON,
    "python_full_version": _INFO["python"],
}


class UnusableError(Exception):
    """Why a package cannot be had. The text goes on from its name."""


@dataclass(frozen=True, eq=False)
class Wheel:
    """Or, in Pyodide's distribution, the archive of a shared library."""

    name: str
    version: str
    file_name: str
    content: bytes
    sha256: str
    modules: frozenset[str]  # top-level
    requires: tuple[Requirement, ...]
    is_compiled: bool
    # These come from the distribution's lock file.
    is_pyodides: bool = False
    depends: tuple[str, ...] = ()
    package_type: str = "package"
    install_dir: str = "site"

    @property
    def mentions(self) -> set[str]:
        """Every package that it needs or can use."""
        return {canonicalize_name(requirement.name) for requirement in self.requires}

    def only_the_lock_names(self, name: str) -> bool:
        return name in self.depends and name not in self.mentions

    def refuses_numpy(self, version: str) -> Requirement | None:
        """The bound that excludes it. Those of Pyodide's packages are often out of date."""
        for needed in () if self.is_pyodides else self.requires:
            is_numpy = canonicalize_name(needed.name) == "numpy" and applies(needed, set())
            if is_numpy and not needed.specifier.contains(version, prereleases=True):
                return needed
        return None


def applies(requirement: Requirement, extras: set[str]) -> bool:
    """Whether its marker holds in the browser."""
    marker = requirement.marker
    return not marker or any(marker.evaluate(_BROWSER | {"extra": e}) for e in {"", *extras})


def read_wheel(path: Path) -> Wheel:
    """Raises zipfile.BadZipFile."""
    status = path.stat()
    return _read(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=128)  # the preview rebuilds on every save
def _read(path: Path, *_stamp: int) -> Wheel:
    content = path.read_bytes()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = archive.namelist()
        infos = (top for top in zipfile.Path(archive).iterdir() if top.name.endswith(".dist-info"))
        about = map(metadata.PathDistribution, infos)
        requires = tuple(Requirement(text) for one in about for text in one.requires or [])
    name, _, rest = path.stem.partition("-")
    code = (file for file in files if file.endswith((".py", ".pyc", ".so")))
    return Wheel(
        name=canonicalize_name(name),
        version=rest.partition("-")[0],
        file_name=path.name,
        content=content,
        sha256=hashlib.sha256(content).hexdigest(),
        modules=frozenset(file.partition("/")[0].partition(".")[0] for file in code),
        requires=requires,
        is_compiled=any(file.endswith(".so") for file in files),
    )
