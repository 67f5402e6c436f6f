"""Notes the files that widgets read, as Python's audit events report them."""

import os
import re
import sys
import sysconfig
import zoneinfo
from pathlib import Path
from traceback import walk_stack
from types import FrameType

from ...kit.running.console import UnavailableError
from ...kit.running.loading import ALWAYS_INSTALLED, Packages
from .answers import Opened

_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = {"open", "sqlite3.connect", *_LISTINGS}
_INSTALLED = re.compile(r"[\\/](site|dist)-packages[\\/]")
# These read files of their own while a widget waits: code, the lines of a warning, tables.
_HOUSEKEEPING = re.compile(r"^<frozen importlib|(linecache|mimetypes|platform)\.py$")


class Watcher:
    def __init__(self, packages: Packages) -> None:
        self._packages = packages
        self._opened: Opened | None = None
        self.listed: Opened = {}  # folders, as by `glob`
        self._created: set[str] = set()  # a widget's own scratch files
        self.written: set[str] = set()
        self.reread: set[str] = set()
        self.lines: dict[str, set[int]] = {}  # by path: those of a cell's statements that led to it
        sys.addaudithook(self._hear)

    def __enter__(self) -> Opened:
        self._opened, self.listed, self.lines = {}, {}, {}
        self.written, self.reread = set(), set()
        return self._opened

    def __exit__(self, *_: object) -> None:
        self._opened = None

    def _hear(self, event: str, details: tuple[object, ...]) -> None:
        if event == "webbrowser.open":  # as Plotly does where there is no Jupyter, and then waits
            raise UnavailableError("This opens a page of its own, which a slide cannot show")
        if event not in _EVENTS or self._opened is None:
            return
        file, flags = details[0] or ".", details[2] if event == "open" else 0
        if not isinstance(file, str | bytes | os.PathLike) or not isinstance(flags, int):
            return
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100 - resolve() would follow links
        if flags & (os.O_TRUNC | os.O_EXCL | os.O_WRONLY):
            self._created.add(path)
            self.written.add(path)
        elif path in self._created:
            self.reread.add(path)
        elif place := self._reader(path, sys._getframe(1)):
            (self.listed if event in _LISTINGS else self._opened).setdefault(path, place)
            lines = (
                line for f, line in walk_stack(sys._getframe()) if "/<cell" in f.f_code.co_filename
            )
            self.lines.setdefault(path, set()).update([*lines][-1:])

    def _reader(self, path: str, frame: FrameType | None) -> tuple[str, int] | None:
        """The widget's line that is reading `path`, unless a library reads it for its own ends."""
        pythons_own = (sysconfig.get_path("stdlib"), *zoneinfo.TZPATH)
        is_installed = _INSTALLED.search(path) or path.startswith(pythons_own)
        if is_installed and not self._packages.name_of(path):
            return None
        is_near = any(Path(path).is_relative_to(f.parent) for f in self._packages.folders.values())
        while frame:
            file = frame.f_code.co_filename
            if name := self._packages.name_of(file):
                return name, frame.f_lineno
            top = frame.f_globals.get("__name__", "").partition(".")[0]
            is_library = top not in ALWAYS_INSTALLED
            if _HOUSEKEEPING.search(file) or (is_library and not is_near):
                return None
            frame = frame.f_back
        return None
