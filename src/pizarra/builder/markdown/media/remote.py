"""Pictures on other hosts, saved once into the deck's cache so that the site needs no host."""

import base64
import hashlib
import re
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit

from ...downloads import download
from ...paths import CACHE
from ...scratch import write_whole
from ..files import FileError
from ..yaml_fields import read_fields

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
        self._deck, self._folder = deck, deck / CACHE / "pictures"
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
        return self.kept(content, name)

    def kept(self, content: bytes, name: str = "") -> Path:
        """Raises ValueError if it is no picture."""
        if not (kind := _kind_of(content)):
            raise ValueError
        path = self._folder / f"{name or hashlib.sha256(content).hexdigest()[:16]}.{kind}"
        if not path.is_file():
            write_whole(path, content)
        return path

    def _download(self, url: str) -> bytes:
        # In a thread, as a socket's timeout starts again with each byte that trickles in.
        answer: Future[bytes] = Future()
        contact = _address_of(self._deck)
        try:
            host = urlsplit(url).netloc
            if host in self._silent_hosts:
                raise TimeoutError
            Thread(target=_fetch, args=(url, contact, answer), daemon=True).start()
            content = answer.result(SECONDS)
        except TimeoutError:
            self._silent_hosts.add(host)
            raise FileError(f"its host took more than {SECONDS} seconds") from None
        except HTTPError as error:
            refusal = f"its host answered {error.code} {error.reason}"
            if error.code in (403, 429) and not contact:
                refusal += ". It may want to know who asks: put your site's url in slides/deck.yaml"
            raise FileError(refusal) from None
        except (OSError, ValueError) as error:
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


def _address_of(deck: Path) -> str:
    """The `url` of deck.yaml, if it has one, less any password. The deck reports its faults."""
    paths = (deck / "slides" / name for name in ("deck.yaml", "deck.yml"))
    text = next((path.read_text("utf-8-sig", "replace") for path in paths if path.is_file()), "")
    field = read_fields(text, 1, "file", lambda *_: None).get("url")
    return re.sub("//[^/]*@", "//", field.tree) if field and isinstance(field.tree, str) else ""


def _fetch(url: str, contact: str, answer: Future[bytes]) -> None:
    try:
        answer.set_result(download(url, SECONDS, MEGABYTES * 10**6 + 1, contact))
    except Exception as error:
        answer.set_exception(error)


def _kind_of(content: bytes) -> str | None:
    start = content[:4096]
    return next((kind for kind in _KINDS if re.match(_KINDS[kind], start, re.DOTALL)), None)
