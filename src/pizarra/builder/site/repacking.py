"""A lecture's packages for the quick start: what it reads at once, and the rest in small parts.

static/js/python/worker/packages.js reads the index.
"""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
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
# The smallest is worth its time only for what every visit waits for.
_EARLY_LEVEL, _LATE_LEVEL = 19, 9


class Archive(NamedTuple):
    sizes: dict[str, int]  # of its files, which lie end to end
    content: bytes


class Repacked(NamedTuple):
    archives: list[Archive]  # for the imports, for a first figure, and then the rest
    facts: dict[str, Any]  # with no archives, the "failure"


def repacked(bundle: Bundle, runtime: str, cache: Path) -> Repacked:
    """Kept in `cache`. `runtime` names the version of Python and the kit."""

    def early() -> Repacked:
        files = {path: file for wheel in bundle.wheels for path, file in _files(wheel).items()}
        try:
            found = rehearse(files, bundle.imports)
        except RehearsalError as error:
            return Repacked([], {"failure": str(error)})
        archives = [_archive(part, _EARLY_LEVEL) for part in (found.imported, found.drawn)]
        return Repacked(archives, {"modules": found.modules, "libraries": found.libraries})

    hashes = [wheel.sha256 for wheel in bundle.wheels]
    start = _kept(cache, [hashes, bundle.imports, runtime, SCRIPT.read_bytes()], early)
    if not start.archives:
        return start
    late = (_kept(cache, [w.sha256], lambda w=w: _in_parts(w)).archives for w in bundle.wheels)  # type: ignore[misc]
    return start._replace(archives=sum(late, start.archives))


def _files(wheel: Wheel) -> Files:
    with zipfile.ZipFile(BytesIO(wheel.content)) as archive:
        names = sorted(name for name in archive.namelist() if not name.endswith("/"))
        folder = FOLDERS[wheel.install_dir]
        return {folder + normpath(f"/{name.lstrip('/')}"): archive.read(name) for name in names}


def _in_parts(wheel: Wheel) -> Repacked:
    return Repacked([_archive(part, _LATE_LEVEL) for part in _parts(_files(wheel))], {})


def _parts(files: Files) -> Iterator[Files]:
    part, size = Files(), 0
    for path, content in files.items():
        if part and size + len(content) > _PART_BYTES:
            yield part
            part, size = {}, 0
        part[path], size = content, size + len(content)
    yield part


def _archive(files: Mapping[str, bytes], level: int) -> Archive:
    compressor = ZstdCompressor(level, write_checksum=True)
    sizes = {path: len(content) for path, content in files.items()}
    return Archive(sizes, compressor.compress(b"".join(files.values())))


def _kept(cache: Path, inputs: Iterable[object], make: Callable[[], Repacked]) -> Repacked:
    """A failure is not kept, as its cause may be this machine's."""
    path = cache / "repacked" / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}.zip"
    try:
        return _read(path)
    except (OSError, zipfile.BadZipFile):
        made = make()
    if made.archives:
        with zipfile.ZipFile(saved := BytesIO(), "w") as file:  # which has checksums
            file.writestr("index", json.dumps([[a.sizes for a in made.archives], made.facts]))
            for number, archive in enumerate(made.archives):
                file.writestr(str(number), archive.content)
        write_whole(path, saved.getvalue())
    return made


@lru_cache(maxsize=64)  # the preview rebuilds on every save
def _read(path: Path) -> Repacked:
    with zipfile.ZipFile(path) as file:
        sizes, facts = json.loads(file.read("index"))
        return Repacked([Archive(each, file.read(str(n))) for n, each in enumerate(sizes)], facts)
