"""Pyodide's own builds of packages that have no wheel for the browser on PyPI."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urljoin
from zipfile import BadZipFile

from packaging.utils import canonicalize_name

from ..downloads import download
from ..scratch import write_whole
from .wheels import ABI, UnusableError, Wheel, pinned, read_wheel

MIRROR = "PIZARRA_PYODIDE"
LOCK = "pyodide-lock.json"

_SILENCE_SECONDS = 60

Entries = dict[str, dict[str, Any]]


class Distribution:
    """Nothing is downloaded until it is asked for, and then it is kept in `cache`."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._mirror = os.environ.get(MIRROR, "").strip()
        place = self._mirror or pinned()["address"]
        if "://" not in place:
            place = Path(place).expanduser().resolve().as_uri()
        self._address = place.removesuffix(LOCK).rstrip("/") + "/"
        self._label = f"the mirror in {MIRROR}" if self._mirror else "Pyodide's distribution"

    def version(self, name: str) -> str | None:
        return self._entries[name]["version"] if name in self._entries else None

    def wheel(self, name: str) -> Wheel:
        if name not in self._entries:
            raise UnusableError(f"is missing from the {LOCK} of {self._label}.")
        entry = self._entries[name]
        path = self._cache / entry["sha256"][:16] / Path(entry["file_name"]).name
        if not _is_intact(path, entry["sha256"]):
            content = self._download(entry["file_name"])
            if hashlib.sha256(content).hexdigest() != entry["sha256"]:
                raise UnusableError(
                    f"was refused: {path.name}, from {self._label}, does not have the hash that "
                    f"{LOCK} gives. If a mirror has changed, delete {self._cache.name}."
                )
            write_whole(path, content)
        return replace(
            read_wheel(path),
            name=name,
            version=entry["version"],
            is_pyodides=True,
            depends=tuple(map(canonicalize_name, entry.get("depends", []))),
            package_type=entry.get("package_type", "package"),
            install_dir=entry.get("install_dir", "site"),
        )

    @cached_property
    def _entries(self) -> Entries:
        if not self._mirror:
            return _entries_of(pinned()["lock"])
        kept = self._cache / hashlib.sha256(self._address.encode()).hexdigest()[:16] / LOCK
        content = kept.read_bytes() if kept.is_file() else self._download(LOCK)
        try:
            lock = json.loads(content)
            abi, entries = lock["info"]["abi_version"], _entries_of(lock)
        except (ValueError, LookupError, TypeError, AttributeError):
            message = f"could not be looked up: the {LOCK} of {self._label} is not a lock file."
            raise UnusableError(message) from None
        if abi != ABI:
            raise UnusableError(
                f"could not be looked up: {self._label} is of another Pyodide. "
                f"Its packages are built for {abi}, and Pizarra's Python needs {ABI}."
            )
        if not kept.is_file() and not self._address.startswith("file:"):
            write_whole(kept, content)
        return entries

    def _download(self, name: str) -> bytes:
        try:
            return download(urljoin(self._address, name), _SILENCE_SECONDS)
        except (OSError, ValueError) as error:
            advice = f"The first build needs a network, or a mirror in {MIRROR}."
            if self._mirror:
                advice = (
                    f"It must be an address or a folder with {LOCK} and the files listed there."
                )
            raise UnusableError(
                f"could not be downloaded: {self._label} did not give {name} "
                f"({getattr(error, 'reason', error)}). {advice}"
            ) from None


def _entries_of(lock: dict[str, Any]) -> Entries:
    return {
        canonicalize_name(name): entry
        | {k: str(entry[k]) for k in ("version", "file_name", "sha256")}
        for name, entry in lock["packages"].items()
    }


def _is_intact(path: Path, sha256: str) -> bool:
    with suppress(FileNotFoundError, BadZipFile):
        return read_wheel(path).sha256 == sha256
    return False
