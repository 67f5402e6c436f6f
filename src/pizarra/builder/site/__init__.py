"""From a deck's folder to every file of its site."""

from pathlib import Path

from ..deck import Deck, Page, read_deck
from . import offline
from .alone import page_names, widget_pages
from .assets import SERVICE_WORKER, Assets
from .pages import SPEAKER, Pages

Files = dict[str, bytes]

# A save changes few lectures. By folder: what each was last made from, and its pages.
_previewed: dict[str, tuple[object, tuple[Files, Files]]] = {}


def build_site(folder: Path, *, preview: bool = False) -> Files:
    """The site by path, in memory. Raises BuildError, and then nothing has been written."""
    return render_site(read_deck(folder.resolve(), preview=preview), preview=preview)


def render_site(deck: Deck, *, preview: bool = False) -> Files:
    assets = Assets(deck)
    pages = Pages(deck, assets, preview)
    indexes = {path: offline.sealed(path, html, {}) for path, html in pages.indexes().items()}
    files = {".nojekyll": b"", **indexes}
    contents = {}
    for page in deck.pages:
        linked = {f"{page.folder}/{n}": p.read_bytes() for n, p in page.lecture.files.items()}
        needed = {path: assets.files[path] for path in assets.needed_by(page)}
        inputs = page, page_names(deck, page), needed, linked
        if not preview:
            lecture, alone = _render_lecture(pages, *inputs)
        else:
            made_from = inputs, pages.surroundings(page)
            if page.folder not in _previewed or _previewed[page.folder][0] != made_from:
                _previewed[page.folder] = made_from, _render_lecture(pages, *inputs)
            lecture, alone = _previewed[page.folder][1]
        files |= offline.twins(needed | linked) | linked | lecture | alone
        contents[page.folder] = f"{page.folder}/index.html", lecture | indexes, needed, linked
    for page in deck.pages:
        rest = (p.folder for p in deck.pages_for(page.lecture.language) if p is not page)
        # Packages are too large to download for a lecture that the reader has not asked for.
        folders = (f for f in rest if deck.bundles[f].names <= deck.bundles[page.folder].names)
        others = {folder: files[f"{folder}/index.html"] for folder in folders}
        files[f"{page.folder}/{offline.LISTING}"] = offline.listing(*contents[page.folder], others)
    files |= assets.files
    fronts = {page.folder: pages.index_path(page.lecture.language) for page in deck.pages}
    files[SERVICE_WORKER] = offline.service_worker(assets.service_worker, files, fronts)
    return files


def _render_lecture(
    pages: Pages, page: Page, names: dict[str, str], needed: Files, linked: Files
) -> tuple[Files, Files]:
    """The lecture with its speaker page, and its widgets' own pages."""
    path, speaker = f"{page.folder}/index.html", f"{page.folder}/{SPEAKER}"
    lecture = {
        path: offline.sealed(path, pages.lecture(page, widget_pages=names), needed | linked),
        speaker: offline.sealed(speaker, pages.lecture(page, "speaker.html"), {}),
    }
    alone = widget_pages(pages, page, names)
    return lecture, {name: offline.sealed(name, html, needed) for name, html in alone}
