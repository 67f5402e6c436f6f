"""Puts a built site on disk, all or nothing, and touches no file that Pizarra did not write."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ..paths import DECK_FOLDERS
from ..problems import BuildError, Problem
from ..scratch import clear_scratch, scratch_folder, turn_at

# Lists what the last build wrote, as [name, digest] pairs.
MANIFEST = "pizarra-files.json"

_Entry = tuple[str, str]


def check_destination(deck: Path, out: Path) -> None:
    """Refuses to mix a site with the files that it is built from."""
    deck, out = deck.resolve(), out.resolve()
    if out == deck or any(out.is_relative_to((deck / name).resolve()) for name in DECK_FOLDERS):
        message = "The site cannot go among the deck's own files. Choose another folder with --out."
        raise BuildError([Problem(out, None, message)])


def write_site(files: Mapping[str, bytes], out: Path) -> None:
    out = out.resolve()
    try:
        with turn_at(out):
            _write(files, out)
    except OSError as error:
        message = f"Cannot write here: {error.strerror or error}."
        raise BuildError([Problem(out, None, message)]) from error


def _write(files: Mapping[str, bytes], out: Path) -> None:
    listed = _listed_files(out)
    ours = {
        name: digest
        for name, digest in listed
        if (out / name).is_file() and _digest((out / name).read_bytes()) == digest
    }  # written by an earlier build, and changed by nobody since
    digests = {name: _digest(content) for name, content in files.items()}
    outdated = [name for name in ours if ours[name] != digests.get(name)]
    missing = [name for name in files if ours.get(name) != digests[name]]
    _refuse_to_overwrite(out, missing, leaving=outdated)

    clear_scratch(out)
    for name, _ in listed:
        if name not in ours:  # A killed build may have left its folder empty.
            _remove_empty_folders(out, name)
    with scratch_folder(out) as scratch, ExitStack() as undo:
        new, old = scratch / "new", scratch / "old"
        for name in missing:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(files[name])
        if missing or outdated:
            # Should the process be killed half way, the next build knows both versions as its own.
            undo.callback(_write_manifest, out, scratch, ours.items())
            _write_manifest(out, scratch, [*ours.items(), *digests.items()])
        for names, source, target in ((outdated, out, old), (missing, new, out)):
            for name in names:
                _move(name, source, target)
                undo.callback(_move, name, target, source)
        _write_manifest(out, scratch, digests.items())
        undo.pop_all()


def _digest(content: bytes) -> str:
    # Git on Windows may change the line ends of a site that is committed.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _listed_files(out: Path) -> list[_Entry]:
    """The manifest, less whatever would lead out of the folder."""
    manifest = out / MANIFEST
    if not manifest.exists():
        return []
    try:
        entries = [(out / name, digest) for name, digest in json.loads(manifest.read_bytes())]
    except (ValueError, TypeError):
        message = "This list of the site's files is damaged. Delete the site and build again."
        raise BuildError([Problem(manifest, None, message)]) from None
    return [
        (path.relative_to(out).as_posix(), digest)
        for path, digest in entries
        if path.resolve() == path and path.is_relative_to(out)
    ]


def _refuse_to_overwrite(out: Path, names: list[str], leaving: list[str]) -> None:
    # Compared as files, not names: Tema/ and tema/ are one folder on Windows and macOS.
    freed = {(out / name).stat().st_ino for name in leaving}
    obstacles = set()
    for name in names:
        path = out / name
        folders = (out / folder for folder in Path(name).parents)
        candidates = [folder for folder in folders if folder.is_file() or folder.is_symlink()]
        candidates += [path, *path.rglob("*")] if path.is_dir() else [path]
        obstacles |= {
            found
            for found in candidates
            if found.is_symlink() or (found.is_file() and found.stat().st_ino not in freed)
        }
    if obstacles:
        first, *others = sorted(obstacles)
        message = "This would replace a file that Pizarra did not write, or that was "
        message += f"changed since ({len(others)} more like it)." if others else "changed since."
        message += " Move it away, or choose another folder with --out."
        raise BuildError([Problem(first, None, message)])


def _move(name: str, source: Path, target: Path) -> None:
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).rename(target / name)
    _remove_empty_folders(source, name)


def _remove_empty_folders(root: Path, name: str) -> None:
    for folder in Path(name).parents[:-1]:
        with suppress(OSError):  # It holds something, or is gone already.
            (root / folder).rmdir()


def _write_manifest(out: Path, scratch: Path, entries: Iterable[_Entry]) -> None:
    draft = scratch / MANIFEST
    draft.write_bytes(json.dumps(sorted(set(entries))).encode())
    draft.replace(out / MANIFEST)
