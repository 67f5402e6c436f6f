"""Notes the files that widgets read, as Python's audit events report them."""

import os
import sys
import sysconfig
from pathlib import Path
from types import FrameType

import numpy as np

from ...kit.running.loading import Packages
from .answers import Opened

_INSTALLED = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})
_PACKAGES = tuple({sysconfig.get_path(name) for name in ("purelib", "platlib")})
_NUMPY = str(Path(np.__file__).parent)


class Watcher:
    def __init__(self, packages: Packages) -> None:
        self._packages = packages
        self._opened: Opened | None = None
        self._created: set[str] = set()  # a widget's own scratch files
        sys.addaudithook(self._hear)

    def __enter__(self) -> Opened:
        self._opened = {}
        return self._opened

    def __exit__(self, *_: object) -> None:
        self._opened = None

    def _hear(self, event: str, details: tuple[object, ...]) -> None:
        if event not in ("open", "sqlite3.connect") or self._opened is None:
            return
        file, flags = details[0], details[2] if event == "open" else 0
        if not isinstance(file, str | bytes | os.PathLike) or not isinstance(flags, int):
            return
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100 - resolve() would follow links
        if flags & (os.O_TRUNC | os.O_EXCL | os.O_WRONLY):
            self._created.add(path)
        elif path not in self._created and (place := self._reader(path, sys._getframe(1))):
            self._opened.setdefault(path, place)

    def _reader(self, path: str, frame: FrameType | None) -> tuple[str, int] | None:
        """The widget's line that is reading `path`, unless a library reads it for its own ends."""
        is_near = any(Path(path).is_relative_to(f.parent) for f in self._packages.folders.values())
        if not self._packages.name_of(path) and path.startswith(_INSTALLED):
            return None
        while frame:
            file = frame.f_code.co_filename
            if name := self._packages.name_of(file):
                return name, frame.f_lineno
            is_library = file.startswith(_PACKAGES) and not file.startswith(_NUMPY)
            if file.startswith("<frozen importlib") or (is_library and not is_near):
                return None
            frame = frame.f_back
        return None
