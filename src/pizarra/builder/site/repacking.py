"""A lecture's packages for the quick start: what it reads at once, and the rest in small parts.

static/js/python/worker/packages.js reads the index.
"""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from posixpath import normpath
from typing import Any, NamedTuple

from zstandard import ZstdCompressor

from ..scratch import write_whole
from ..widgets.bundles import Bundle
from ..widgets.wheels import Wheel
from .rehearsal import FOLDERS, SCRIPT, Files, RehearsalError, rehearse

_PART_BYTES = 1_000_000  # before it is compressed
_LEVEL = 12  # 19 is a tenth smaller, and keeps the author waiting ten times as long


class Archive(NamedTuple):
    sizes: dict[str, int]  # of its files, which lie end to end
    content: bytes


class Repacked(NamedTuple):
    archives: list[Archive]  # for the imports, for a first figure, and then the rest
    facts: dict[str, Any]  # with no archives, the "failure"


_in_memory: dict[Path, Repacked] = {}  # the preview rebuilds on every save


def repacked(bundle: Bundle, runtime: str, cache: Path) -> Repacked:
    """Kept in `cache`. `runtime` names the version of Python and the kit."""

    def early() -> Repacked:
        files = {path: file for wheel in bundle.wheels for path, file in _files(wheel).items()}
        try:
            found = rehearse(files, bundle.imports)
        except RehearsalError as error:
            return Repacked([], {"failure": str(error)})
        archives = [_archive(part) for part in (found.imported, found.drawn)]
        return Repacked(archives, {"modules": found.modules, "libraries": found.libraries})

    hashes = [wheel.sha256 for wheel in bundle.wheels]
    start = _kept(cache, [hashes, bundle.imports, runtime, SCRIPT.read_bytes()], early)
    if not start.archives:
        return start
    late = (_kept(cache, [w.sha256], partial(_in_parts, w)).archives for w in bundle.wheels)
    return start._replace(archives=sum(late, start.archives))


def _files(wheel: Wheel) -> Files:
    with zipfile.ZipFile(BytesIO(wheel.content)) as archive:
        names = sorted(name for name in archive.namelist() if not name.endswith("/"))
        folder = FOLDERS[wheel.install_dir]
        return {folder + normpath(f"/{name.lstrip('/')}"): archive.read(name) for name in names}


def _in_parts(wheel: Wheel) -> Repacked:
    return Repacked([_archive(part) for part in _parts(_files(wheel))], {})


def _parts(files: Files) -> Iterator[Files]:
    part, size = Files(), 0
    for path, content in files.items():
        if part and size + len(content) > _PART_BYTES:
            yield part
            part, size = {}, 0
        part[path], size = content, size + len(content)
    yield part


def _archive(files: Mapping[str, bytes]) -> Archive:
    compressor = ZstdCompressor(_LEVEL, write_checksum=True)
    sizes = {path: len(content) for path, content in files.items()}
    return Archive(sizes, compressor.compress(b"".join(files.values())))


def _kept(cache: Path, inputs: Iterable[object], make: Callable[[], Repacked]) -> Repacked:
    path = cache / "repacked" / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}.zip"
    if path not in _in_memory:
        try:
            _in_memory[path] = _read(path)
        except (OSError, zipfile.BadZipFile):
            _in_memory[path] = made = make()
            if made.archives:  # a failure's cause may be this machine's, and may pass
                _write(path, made)
    return _in_memory[path]


def _write(path: Path, made: Repacked) -> None:
    with zipfile.ZipFile(saved := BytesIO(), "w") as file:  # which has checksums
        file.writestr("index", json.dumps([[each.sizes for each in made.archives], made.facts]))
        for number, archive in enumerate(made.archives):
            file.writestr(str(number), archive.content)
    write_whole(path, saved.getvalue())


def _read(path: Path) -> Repacked:
    with zipfile.ZipFile(path) as file:
        sizes, facts = json.loads(file.read("index"))
        return Repacked([Archive(each, file.read(str(n))) for n, each in enumerate(sizes)], facts)
