"""What a browser needs to keep a lecture, and to tell its files from whatever else a host sends.

Every file has a digest. Hosts add to HTML, so a page of ours has a seal in its place: its path and
version, written at both its ends. Any other HTML has a twin that hosts leave alone.
static/js/lecture/genuine.js reads all three.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote

LISTING = "pizarra-offline.json"

_SEAL = re.compile(rb'<meta name="pizarra:seal" content="([^"]+)">')
_OPENING = re.compile(rb"(?:.*?<head\b[^>]*>|\s*<!doctype[^>]*>)?", re.DOTALL | re.IGNORECASE)
_ASSET = re.compile(rb"assets/[\w%./~-]+")


@lru_cache(maxsize=512)
def digest(content: bytes) -> str:
    """Size and hash. Git may change the line ends of a text, so those do not count."""
    if b"\0" not in content:
        content = content.replace(b"\r", b"")
    return f"{len(content)}-{hashlib.sha256(content).hexdigest()[:16]}"


def sealed(path: str, html: bytes, files: Mapping[str, bytes]) -> bytes:
    """The page with its seal, which covers the `files` it needs, and the digests of those it names.

    Not left to the templates, which a deck may replace.
    """
    digests = _digests(files)
    version = digest(json.dumps([digest(html), digests], sort_keys=True).encode())
    seal = f"pizarra:page:{quote(path)}:{version}"
    named = sorted({found.decode() for found in _ASSET.findall(html)} & digests.keys())
    data = json.dumps({"seal": seal, "digests": {name: digests[name] for name in named}})
    first = f'\n<meta name="pizarra:seal" content="{seal}">'.encode()
    last = f'<script type="application/json" id="pizarra:sealed">{data}</script>\n'.encode()
    html = _OPENING.sub(lambda opening: opening[0] + first, html, count=1)
    end = html.rfind(b"</body>") if b"</body>" in html else len(html)
    return html[:end] + last + html[end:]


def listing(
    lecture: str,
    pages: Mapping[str, bytes],
    assets: Mapping[str, bytes],
    linked: Mapping[str, bytes],
    others: Mapping[str, bytes],
) -> bytes:
    """For js/lecture/saving.js. `pages` are sealed, and `lecture` is the path of one of them.

    `others` are the other lectures' pages by folder, in the order in which to save them.
    """
    seals = {quote(path): _seal_of(html) for path, html in pages.items()}
    return json.dumps(
        {
            "version": seals[quote(lecture)],
            "assets": [quote(path) for path in assets],
            "pages": [quote(path) for path in {**linked, **pages}],
            "digests": _digests({**assets, **linked}) | seals,
            "sizes": {
                quote(path): len(file) for path, file in {**assets, **linked, **pages}.items()
            },
            "others": [(f"{quote(folder)}/", _seal_of(html)) for folder, html in others.items()],
        }
    ).encode()


def twins(files: Mapping[str, bytes]) -> dict[str, bytes]:
    html = (path for path in files if path.lower().endswith((".html", ".htm")))
    return {f"{path}.bin": files[path] for path in html}


def service_worker(source: bytes, paths: Iterable[str], front_pages: Mapping[str, str]) -> bytes:
    """`front_pages` has, by each lecture's folder, the one in its language."""
    own = sorted({path.split("/")[0] for path in paths})
    # An address that is no lecture's takes the language of the first one in its folder.
    parents = {posixpath.dirname(folder): front for folder, front in [*front_pages.items()][::-1]}
    fronts = [(f"{quote(f)}/", front) for f, front in (parents | dict(front_pages)).items() if f]
    for blank in (own, sorted(fronts, reverse=True)):
        source = source.replace(b"([])", f"({json.dumps(blank)})".encode(), 1)
    return source


def _seal_of(html: bytes) -> str:
    return next(_SEAL.finditer(html))[1].decode()


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {quote(path): digest(content) for path, content in files.items()}
