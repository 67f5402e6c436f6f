"""From a deck's folder to every file of its site."""

from pathlib import Path

from . import offline
from .assets import SERVICE_WORKER, Assets
from .deck import Deck, read_deck
from .pages import Pages


def build_site(folder: Path, *, preview: bool = False) -> dict[str, bytes]:
    """The site by path, in memory. Raises BuildError, and then nothing has been written."""
    return render_site(read_deck(folder.resolve(), preview=preview), preview=preview)


def render_site(deck: Deck, *, preview: bool = False) -> dict[str, bytes]:
    assets = Assets(deck)
    pages = Pages(deck, assets, preview)
    indexes = pages.indexes()
    files = {".nojekyll": b"", **indexes}
    for page in deck.pages:
        own = {f"{page.folder}/{name}": p.read_bytes() for name, p in page.lecture.files.items()}
        own[f"{page.folder}/index.html"] = pages.lecture(page)
        files |= own
        listing = offline.listing(assets.needed_by(page), own | indexes)
        files[f"{page.folder}/{offline.LISTING}"] = listing
    files |= assets.files
    files[SERVICE_WORKER] = offline.service_worker(assets.service_worker, files)
    return files
