"""Results of slow, pure steps, kept between builds: in memory, and in the deck's cache.

A result is filed under its arguments as `repr` spells them. What else it depends on, Pizarra and
the installed packages, is in the name of the file.
"""

import gzip
import hashlib
import pickle
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from .paths import CACHE, PACKAGE, VENDOR
from .scratch import write_whole

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_RESULTS = 16_384
_WORTH_SAVING = 0.5  # seconds of work, for which the preview will wait for the disk

_results: OrderedDict[bytes, Any] = OrderedDict()  # the latest used is last
_used: set[bytes] = set()  # by this build
_on_disk: dict[Path, set[bytes]] = {}


def remembered(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """An exception is not remembered."""

    @wraps(function)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        key = _digest((function.__module__, function.__name__, arguments, named))
        if key not in _results:
            _results[key] = function(*arguments, **named)
        _results.move_to_end(key)
        _used.add(key)
        result: Result = _results[key]
        return result

    return recall


@contextmanager
def kept_in(deck: Path) -> Iterator[None]:
    """Around a build. Only one that succeeds is saved, and with just the results that it used."""
    path = deck / CACHE / "results" / _installation()
    is_rebuild, started = path in _on_disk, time.monotonic()
    if not is_rebuild:
        saved: dict[bytes, Any] = {}
        with suppress(Exception):  # missing or damaged, which costs only time
            saved = dict(pickle.loads(gzip.decompress(path.read_bytes())))
        _results.update(saved)
        _on_disk[path] = set(saved)
    while len(_results) > _MOST_RESULTS:
        _results.popitem(last=False)
    _used.clear()
    yield
    is_trifle = is_rebuild and time.monotonic() - started < _WORTH_SAVING
    if not is_trifle and not _used <= _on_disk[path]:
        _on_disk[path] = set(_used)
        with suppress(OSError):  # a deck can be read-only
            _save(path, pickle.dumps({key: _results[key] for key in _used}))


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    (path.parents[1] / ".gitignore").write_bytes(b"*\n")  # it holds private notes too
    for older in filter(Path.is_file, path.parent.iterdir()):
        older.unlink()
    write_whole(path, gzip.compress(content, compresslevel=0))  # only for its checksum


@cache
def _installation() -> str:
    """From this machine's file times, so a cache that came with someone's deck is never opened."""
    own = [*(PACKAGE / "builder").rglob("*.*"), *(PACKAGE / "kit").rglob("*.py")]
    others = [found for folder in sys.path for found in Path(folder).glob("*.dist-info")]
    files = {*own, *others, *VENDOR.glob("*.js"), PACKAGE / "__init__.py"}
    stamps = [(path, path.stat().st_mtime_ns) for path in sorted(files) if path.suffix != ".pyc"]
    return _digest((sys.version, stamps)).hex()


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()[:16]
