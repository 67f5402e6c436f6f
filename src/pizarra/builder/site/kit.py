"""The kit, as a site carries it for the browser's Python."""

import json
from importlib.util import decode_source

from ..deck import Page
from ..paths import PACKAGE
from ..widgets.bundles import Bundle

SOURCES = "python.json"


def kit_files() -> dict[str, bytes]:
    paths = [PACKAGE / "__init__.py", *sorted((PACKAGE / "kit").rglob("*.py"))]
    texts = {p.relative_to(PACKAGE.parent).as_posix(): decode_source(p.read_bytes()) for p in paths}
    return {SOURCES: json.dumps(texts, ensure_ascii=False).encode()}


def kit_needed(page: Page, bundle: Bundle) -> list[str]:
    """Those of `kit_files` that the page's workers ask for, if all goes well."""
    return [SOURCES]


def kit_spec(folder: str) -> object:
    """What the worker is told of the kit, whose files are at that address."""
    return f"{folder}/{SOURCES}"
