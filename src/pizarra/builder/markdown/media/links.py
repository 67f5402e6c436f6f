"""Give each link and image its address on the site, and note the files and presets they need."""

import html
import posixpath
import re
from pathlib import Path
from urllib.parse import quote, unquote

from ..files import DeckFiles, FileError, composed
from ..lecture import Lecture, Preset
from ..passages.asides import ADDRESS
from ..passages.context import Address
from ..slides.widget_block import NAME, WIDGET_ID
from ..source import LECTURE_SUFFIXES, Complain
from .elements import Media
from .players import REMOTE, absolute
from .remote import RemotePictures, inline_address

_ADDRESS_IN_PLACE = re.compile(rf'(?P<attribute> (?:href|src)=")?(?P<token>{ADDRESS.pattern})')
_PARTS = re.compile(r"([^?#]*)(.*)", re.DOTALL)
_SETTING = re.compile(rf"({WIDGET_ID})\.({NAME})\s*=\s*(.*)")


class Links:
    def __init__(self, lecture: Lecture, deck: Path, complain: Complain) -> None:
        self._lecture = lecture
        self._deck = deck.resolve()
        self._slides = self._deck / "slides"
        self._source = _inside(lecture.path, deck)
        self._files = DeckFiles(self._deck)
        self._pictures = RemotePictures(self._deck)
        self._complain = complain

    def resolve(self, markup: str, addresses: tuple[Address, ...], first_line: int) -> str:
        def replace(found: re.Match[str]) -> str:
            url, line, embedded = addresses[int(found["token"][1:-1])]
            attribute = found["attribute"] or ""
            if not attribute and not embedded:
                return html.escape(url)  # it only looked like a link
            line += first_line
            embedded = embedded or "src" in attribute
            if url.startswith("?") and not embedded:
                return f" data-preset{attribute}{html.escape(self._preset(url, line))}"
            if not url and not embedded:
                warn(line - first_line, "This link has no address. Give it one, or remove it.")
                return ' data-unlinked="'
            try:
                url = self._site_address(url, embedded, line)
            except FileError as error:
                self._complain(line, str(error))
            return attribute + html.escape(url)

        def warn(line: int, message: str) -> None:
            self._lecture.warnings.append(self._lecture.problem(first_line + line, message))

        return _ADDRESS_IN_PLACE.sub(replace, Media(addresses, warn).fitted(markup))

    def _preset(self, url: str, line: int) -> str:
        query, hash_sign, slide = url[1:].partition("#")
        settings, link = [], len(self._lecture.presets)
        for text in query.rstrip("&").split("&"):
            if setting := _SETTING.fullmatch(unquote(text).strip()):
                self._lecture.presets.append(Preset(setting[1], setting[2], setting[3], line, link))
                settings.append(f"{setting[1]}.{setting[2]}={quote(setting[3], safe=',')}")
            else:
                self._complain(
                    line,
                    f"'{text}' does not set a control. "
                    "Write ?ID.CONTROL=VALUE, and join several with &.",
                )
        return f"?{'&'.join(settings)}{hash_sign}{slide}"

    def _site_address(self, url: str, embedded: bool, line: int) -> str:
        if re.match(r"file:|[a-z]:[\\/]|~/", url, re.IGNORECASE):
            raise FileError(f"'{url}' is a place on this computer. Copy the file into the deck.")
        if url.startswith(("data:", "#")):
            return url
        if REMOTE.match(url) and embedded:
            return self._save(absolute(url))
        if re.match(r"[a-z][a-z0-9+.-]*:|//|www\.", url, re.IGNORECASE):
            if embedded and url != "about:blank":
                raise FileError(f"'{url}' cannot be shown. Save a copy in the deck, or link to it.")
            return f"https://{url}" if url.startswith("www.") else url

        parts = _PARTS.fullmatch(url)
        assert parts  # both can be empty
        name, suffix = composed(unquote(parts[1])).replace("\\", "/"), parts[2]
        if suffix and self._files.has(name + suffix, self._source.parent):
            name, suffix = name + suffix, ""  # "figure #2.png"
        if not name:
            raise FileError("This link or image has no address.")
        if not embedded and (page := self._page_named(name)):
            return self._link_to(page, line) + suffix
        file = self._files.find(name, self._source.parent)
        is_lecture = file.suffix.lower() in LECTURE_SUFFIXES and file.is_relative_to(self._slides)
        if is_lecture and not embedded:
            return self._link_to(self._page_of(file), line) + suffix
        return quote(self._publish(file)) + suffix

    def _save(self, url: str) -> str:
        picture = self._pictures.saved(url)
        if inline := inline_address(picture):
            return inline
        self._lecture.files[name := f"_remote/{picture.name}"] = picture
        return name

    def _publish(self, file: Path) -> str:
        """Files go into the page's own folder, so that no two lectures contend for a name."""
        beside = file.is_relative_to(self._source.parent) and file.name != "index.html"
        place = (
            file.relative_to(self._source.parent)
            if beside
            else "_deck" / file.relative_to(self._deck)
        )
        name = composed(place.as_posix())
        self._lecture.files[name] = file
        return name

    def _page_of(self, source: Path) -> str:
        root = self._slides if source.is_relative_to(self._slides) else source.parent
        return source.relative_to(root).with_suffix("").as_posix()

    def _page_named(self, name: str) -> str | None:
        """The page meant by an address of the built site, such as `../other/`."""
        if not name.startswith("../") or not name.endswith(("/", "/index.html")):
            return None
        page = posixpath.normpath(f"{self._page_of(self._source)}/{posixpath.dirname(name)}")
        exists = any(self._files.has(page + suffix, self._slides) for suffix in LECTURE_SUFFIXES)
        return page if page == "." or exists else None

    def _link_to(self, page: str, line: int) -> str:
        self._lecture.linked.append((page, line))
        return quote(posixpath.relpath(f"/{page}/index.html", f"/{self._page_of(self._source)}"))


def _inside(path: Path, deck: Path) -> Path:
    """The lecture's path under the deck's real one, however either was spelled."""
    if path.absolute().is_relative_to(deck.absolute()):
        return deck.resolve() / path.absolute().relative_to(deck.absolute())
    return path.resolve()
