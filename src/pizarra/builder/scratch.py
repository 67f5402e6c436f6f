"""Folders for unfinished files, beside where they will go, so that a move puts each in place."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir

from filelock import FileLock

_PREFIX = ".pizarra-tmp-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    # Not tempfile's: on Windows, what is moved out of those stays readable by its owner alone.
    folder = parent / f"{_PREFIX}{token_hex(4)}"
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def turn_at(folder: Path) -> FileLock:
    """For `with`: one build at a time works there. The lock is elsewhere, to be in no site."""
    name = hashlib.sha256(bytes(Path.home()) + bytes(folder.resolve())).hexdigest()[:16]
    return FileLock(Path(gettempdir(), f"pizarra-{name}.lock"))


def write_whole(path: Path, content: bytes) -> None:
    """Whoever reads the file finds all of it, or none."""
    with scratch_folder(path.parent) as scratch:
        (scratch / path.name).write_bytes(content)
        (scratch / path.name).replace(path)


def clear_scratch(parent: Path) -> None:
    """Removes the folders that a killed build has left."""
    for folder in parent.glob(_PREFIX + "[0-9a-f]" * 8):
        shutil.rmtree(folder, ignore_errors=True)
