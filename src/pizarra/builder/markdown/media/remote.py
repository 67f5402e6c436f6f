"""Pictures on other hosts, saved once into the deck's cache so that the site needs no host."""

import base64
import hashlib
import re
from concurrent.futures import Future
from http.client import HTTPException
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

from ...paths import CACHE
from ...scratch import write_whole
from ..files import FileError

MEGABYTES = 20
SECONDS = 20

# By content: a name or a header may promise a picture and deliver a sign-in page.
_KINDS = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftypavi",
    "svg": rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^>[]|\[[^]]*])*+>)*+<svg",
}
_MAY_RUN = re.compile(
    rb"script|foreignObject|xhtml|xml-stylesheet|ENTITY|&#|\x1b|\son\w+\s*=", re.I
)


class RemotePictures:
    def __init__(self, deck: Path) -> None:
        self._folder = deck / CACHE / "pictures"
        self._silent_hosts: set[str] = set()  # each is waited for only once

    def saved(self, url: str) -> Path:
        name = hashlib.sha256(url.encode()).hexdigest()[:16]
        if kept := next(self._folder.glob(f"{name}.*"), None):
            return kept
        try:
            content = self._download(url)
        except FileError as error:
            advice = "Save a copy in the deck, or link to it."
            raise FileError(f"'{url}' could not be saved: {error}. {advice}") from None
        path = self._folder / f"{name}.{_kind_of(content)}"
        write_whole(path, content)
        return path

    def _download(self, url: str) -> bytes:
        # In a thread, as a socket's timeout starts again with each byte that trickles in.
        answer: Future[bytes] = Future()
        try:
            host = urlsplit(url).netloc
            if host in self._silent_hosts:
                raise TimeoutError
            Thread(target=_fetch, args=(url, answer), daemon=True).start()
            content = answer.result(SECONDS)
        except TimeoutError:
            self._silent_hosts.add(host)
            raise FileError(f"its host took more than {SECONDS} seconds") from None
        except HTTPError as error:
            raise FileError(f"its host answered {error.code} {error.reason}") from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            raise FileError(f"its host could not be reached ({reason})") from None
        if len(content) > MEGABYTES * 10**6:
            raise FileError(f"it is over the limit of {MEGABYTES} MB")
        if not _kind_of(content):
            raise FileError("it is a page or another file, not a PNG, JPEG, GIF, WebP, AVIF or SVG")
        return content


def inline_address(picture: Path) -> str | None:
    """For an SVG that may hold a script, which as a file could run as part of the site."""
    if picture.suffix != ".svg" or not _MAY_RUN.search(content := picture.read_bytes()):
        return None
    return f"data:image/svg+xml;base64,{base64.b64encode(content).decode()}"


def _fetch(url: str, answer: Future[bytes]) -> None:
    try:
        # Wikimedia, for one, refuses Python's own name.
        request = Request(quote(url, safe="%/:?#[]@!$&'()*+,;=~"), None, {"User-Agent": "Pizarra"})
        with urlopen(request, timeout=SECONDS) as response:
            content = response.read(MEGABYTES * 10**6 + 1)
            if response.length and len(content) <= MEGABYTES * 10**6:
                raise ConnectionError("the download was cut short")
        answer.set_result(content)
    except Exception as error:
        answer.set_exception(error)


def _kind_of(content: bytes) -> str | None:
    start = content[:4096]
    return next((kind for kind in _KINDS if re.match(_KINDS[kind], start, re.DOTALL)), None)
