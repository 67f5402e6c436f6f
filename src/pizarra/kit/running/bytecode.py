"""Compiles widgets' files, each only when its text has changed. A browser keeps the results."""

import marshal
from types import CodeType

_by_file: dict[str, tuple[bytes, bytes]] = {}  # its source, and its code
_unsaved: set[str] = set()


def compiled(source: bytes, file: str) -> CodeType:
    if file not in _by_file or _by_file[file][0] != source:
        _by_file[file] = source, marshal.dumps(compile(source, file, "exec", dont_inherit=True))
        _unsaved.add(file)
    code: CodeType = marshal.loads(_by_file[file][1])
    return code


def to_save() -> bytes | None:
    """All of it, for `restore` in the same version of Python; or None if nothing is new."""
    if not _unsaved:
        return None
    _unsaved.clear()
    return marshal.dumps(_by_file)


def restore(saved: bytes) -> None:
    _by_file.update(marshal.loads(saved))
