"""What each lecture costs a student's connection."""

import json
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from urllib.parse import unquote

from ..deck import Deck
from ..site.offline import LISTING

_COMPRESSED_BY_HOSTS = (".html", ".css", ".js", ".json", ".svg", ".wasm")
_NAMED = 3


def describe_weights(deck: Deck, files: Mapping[str, bytes]) -> Iterator[str]:
    @cache
    def sent(path: str) -> int:
        is_compressed = path.endswith(_COMPRESSED_BY_HOSTS)
        return len(zlib.compress(files[path], level=1) if is_compressed else files[path])

    yield "Each lecture, with all that it needs offline, is a download of about:"
    width = max(len(page.folder) for page in deck.pages)
    for page in deck.pages:
        listing = json.loads(files[f"{page.folder}/{LISTING}"])
        total = sum(sent(unquote(path)) for path in listing["assets"] + listing["pages"])
        line = f"  {page.folder:{width}}  {total / 1e6:5.1f} MB"
        if wheels := sorted(deck.bundles[page.folder].wheels, key=lambda w: -len(w.content)):
            parts = [f"{wheel.name} {len(wheel.content) / 1e6:.1f}" for wheel in wheels[:_NAMED]]
            more = f" and {len(wheels) - _NAMED} more" if wheels[_NAMED:] else ""
            line += f"  (of which {', '.join(parts)}{more})"
        yield line
