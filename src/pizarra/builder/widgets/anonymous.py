"""Takes this machine's folders out of what is published."""

import re
import sys
from pathlib import Path

from ...kit.text import escape


def without_folders(text: str, deck: Path) -> str:
    """Plain text or HTML, with `…` for the deck's folder, Python's and the home folder."""
    folders = {deck, Path.home(), Path(sys.prefix), *map(Path, sys.path)}
    known = sorted((f for f in folders if f.is_absolute() and f.name), reverse=True)  # inner first
    spellings = (
        # A repr doubles the backslashes of Windows.
        r"[\\/]{1,2}".join(map(re.escape, spelled.split("/")))
        for folder in known
        for spelled in (folder.as_posix(), escape(folder.as_posix()))
    )
    return re.sub(rf"(?<![\w+.])(?:{'|'.join(spellings)})(?![\w+=-])", "…", text)
