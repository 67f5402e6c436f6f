"""Each address as the site has it, and the files and presets that it needs."""

import posixpath
import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import quote, unquote

from ....kit.controls.view import VIEW
from ..document import Document
from ..files import FileError, composed
from ..lecture import LECTURE_SUFFIXES, NAME, WIDGET_ID, Preset, is_lecture
from .players import REMOTE, absolute
from .remote import RemotePictures, inline_address

_SETTING = re.compile(rf"({WIDGET_ID})\.({NAME}|{VIEW})\s*=\s*(.*)")
_ELSEWHERE = re.compile(r"(?i)[a-z][a-z0-9+.-]*:|//|www\.")


class Addresses:
    def __init__(self, doc: Document) -> None:
        self._doc, self._lecture, self._files = doc, doc.lecture, doc.files
        self._slides = doc.files.deck / "slides"
        self._source = doc.files.inside(doc.lecture.path)
        self._pictures = RemotePictures(doc.files.deck)

    def preset(self, url: str, line: int) -> str:
        query, hash_sign, slide = url[1:].partition("#")
        settings, link = [], len(self._lecture.presets)
        for text in query.rstrip("&").split("&"):
            if setting := _SETTING.fullmatch(unquote(text).strip()):
                self._lecture.presets.append(Preset(setting[1], setting[2], setting[3], line, link))
                settings.append(f"{setting[1]}.{setting[2]}={quote(setting[3], safe=',')}")
            else:
                advice = "Write ?ID.CONTROL=VALUE, and join several with &."
                self._doc.object(line, f"'{text}' does not set a control. {advice}")
        return f"?{'&'.join(settings)}{hash_sign}{slide}"

    def on_site(self, url: str, line: int, is_embedded: bool = True) -> str:
        """Raises FileError."""
        if url.lower().startswith(("file:", "~/")) or url[1:3] in (":/", ":\\"):
            raise FileError(f"'{url}' is a place on this computer. Copy the file into the deck.")
        if url.startswith(("data:", "#")):
            return url
        if url.startswith("attachment:"):
            return self._attached(url)
        if REMOTE.match(url) and is_embedded:
            return self._save(absolute(url))
        if _ELSEWHERE.match(url):
            if is_embedded and url != "about:blank":
                raise FileError(f"'{url}' cannot be shown. Save a copy in the deck, or link to it.")
            return f"https://{url}" if url.startswith("www.") else url

        path = url.partition("?")[0].partition("#")[0]
        name, suffix = composed(unquote(path)).replace("\\", "/"), url[len(path) :]
        # A file may lie beside the included file that names it.
        own = self._doc.folder_of(line)
        folder = own if self._files.has(name, own) else self._source.parent
        if suffix and self._files.has(name + suffix, folder):
            name, suffix = name + suffix, ""  # "figure #2.png"
        if not name:
            raise FileError("This link or image has no address.")
        if not is_embedded and (page := self._page_named(name)):
            return self._link_to(page, line) + suffix
        file = self._files.find(name, folder)
        is_of_that_kind = self._files.ask(is_lecture, file)
        is_page = is_of_that_kind and file.is_relative_to(self._slides)
        if is_page and not is_embedded:
            return self._link_to(self._page_of(file), line) + suffix
        # Jupyter's links lead from one notebook to the next, and mean to give none away.
        is_in_deck = self._source.is_relative_to(self._slides) and not self._lecture.is_notebook
        if is_of_that_kind and not is_page and not is_in_deck:
            raise FileError(f"'{name}' is not published, as it may hold notes or solutions.")
        if is_page:
            raise FileError(f"'{name}' is a lecture's source, with its notes. Link to it instead.")
        return quote(self._publish(file)) + suffix

    def _save(self, url: str) -> str:
        try:
            picture = self._pictures.saved(url)
        except FileError:
            self._doc.is_repeatable = False
            raise
        return self._cached(picture)

    def _attached(self, url: str) -> str:
        try:
            [encoded, *_] = self._doc.attachments[url].values()
            return self._cached(self._pictures.kept(b64decode("".join(encoded))))
        except (KeyError, ValueError):
            raise FileError("This cell has no such attachment, or it is no picture.") from None

    def _cached(self, picture: Path) -> str:
        self._files.ask(Path.is_file, picture)
        if inline := inline_address(picture):
            return inline
        self._lecture.files[name := f"_remote/{picture.name}"] = picture
        return name

    def _publish(self, file: Path) -> str:
        """Files go into the page's own folder, so that no two lectures contend for a name."""
        folder = self._source.parent
        is_beside = file.is_relative_to(folder) and file.name != "index.html"
        place = (
            file.relative_to(folder) if is_beside else "_deck" / file.relative_to(self._files.deck)
        )
        self._lecture.files[name := composed(place.as_posix())] = file
        return name

    def _page_of(self, source: Path) -> str:
        root = self._slides if source.is_relative_to(self._slides) else source.parent
        return source.relative_to(root).with_suffix("").as_posix()

    def _page_named(self, name: str) -> str | None:
        """The page meant by an address of the built site, such as `../other/`."""
        if not name.startswith("../") or not name.endswith(("/", "/index.html")):
            return None
        page = posixpath.normpath(f"{self._page_of(self._source)}/{posixpath.dirname(name)}")
        suffixes = (".py", *LECTURE_SUFFIXES, *map(str.title, LECTURE_SUFFIXES))  # R writes .Rmd
        exists = any(self._files.has(page + suffix, self._slides) for suffix in suffixes)
        return page if page == "." or exists else None

    def _link_to(self, page: str, line: int) -> str:
        self._lecture.linked.append((page, line))
        return quote(posixpath.relpath(f"/{page}/index.html", f"/{self._page_of(self._source)}"))
