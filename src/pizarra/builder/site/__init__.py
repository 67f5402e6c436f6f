"""From a deck's folder to every file of its site."""

from pathlib import Path

from ..deck import Deck, read_deck
from . import offline
from .alone import page_names, widget_pages
from .assets import SERVICE_WORKER, Assets
from .pages import SPEAKER, Pages


def build_site(folder: Path, *, preview: bool = False) -> dict[str, bytes]:
    """The site by path, in memory. Raises BuildError, and then nothing has been written."""
    return render_site(read_deck(folder.resolve(), preview=preview), preview=preview)


def render_site(deck: Deck, *, preview: bool = False) -> dict[str, bytes]:
    assets = Assets(deck)
    pages = Pages(deck, assets, preview)
    indexes = {path: offline.sealed(path, html, {}) for path, html in pages.indexes().items()}
    files = {".nojekyll": b"", **indexes}
    contents = {}
    for page in deck.pages:
        linked = {f"{page.folder}/{n}": p.read_bytes() for n, p in page.lecture.files.items()}
        needed = {path: assets.files[path] for path in assets.needed_by(page)}
        path = f"{page.folder}/index.html"
        names = page_names(deck, page)
        html = pages.lecture(page, widget_pages=names)
        lecture = {path: offline.sealed(path, html, needed | linked)}
        speaker = f"{page.folder}/{SPEAKER}"
        lecture[speaker] = offline.sealed(speaker, pages.lecture(page, "speaker.html"), {})
        files |= offline.twins(needed | linked) | linked | lecture
        for name, html in widget_pages(pages, page, names):
            files[name] = offline.sealed(name, html, needed)
        contents[page.folder] = path, lecture | indexes, needed, linked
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
