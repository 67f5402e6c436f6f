"""Two rules for a deck: text is UTF-8, and dot-files and backups are not part of it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from pathlib import Path

from .problems import BuildError, Problem

# Dot-files, and what Python, editors, file managers and syncing programs leave behind.
_NOT_THE_AUTHORS = re.compile(
    r"^\.|^__pycache__$|~$|^~\$|^#.*#$|\.(bak|backup|orig)(\.|$)|\.(sw[op]|rej|old|save|tmp)$"
    r"|___jb_|conflicted copy|copia en conflicto|\.sync-conflict-|^(thumbs\.db|desktop\.ini)$",
    re.IGNORECASE,
)


def decode(content: bytes, path: Path) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = "This file is not UTF-8. Save it again with that encoding."
        raise BuildError([Problem(path, line, message)]) from None


def decode_redirected(content: bytes, path: Path) -> str:
    """For a file that people make with a shell's `>`, which in Windows PowerShell writes UTF-16."""
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        with suppress(UnicodeDecodeError):
            return content.decode("utf-16")
    text = decode(content, path)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        message = "From here on this file is UTF-16, as PowerShell's >> writes. Retype it as UTF-8."
        raise BuildError([Problem(path, line, message)])
    return text


def is_hidden(path: Path, within: Path) -> bool:
    return any(map(_NOT_THE_AUTHORS.search, path.relative_to(within).parts))


def visible_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and not is_hidden(p, folder))
