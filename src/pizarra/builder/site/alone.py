"""Each widget's own page, beside its lecture, for other sites to show in a frame."""

from collections.abc import Iterable, Iterator
from itertools import count
from unicodedata import normalize

from ..deck import Deck, Page
from .pages import SPEAKER, Pages

# Windows takes these for devices, whatever follows the dot.
_DEVICES = ["con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))]


def page_names(deck: Deck, page: Page) -> dict[str, str]:
    """By widget id: ID.html, or ID-2.html if some disk would take that for another file."""
    others = (f"{p.folder}/{name}" for p in deck.pages for name in ["index.html", *p.lecture.files])
    folder = _key(f"{page.folder}/")
    beside = (key.removeprefix(folder) for key in map(_key, others) if key.startswith(folder))
    taken = {path.split("/")[0] for path in beside}
    taken |= {SPEAKER, *(f"{device}.html" for device in _DEVICES)}

    def claim(candidates: Iterable[str]) -> str:
        name = next((name for name in candidates if _key(name) not in taken), "")
        taken.add(_key(name))
        return normalize("NFC", name)

    # Those that can have their own name get it first.
    names = {id: claim([f"{id}.html"]) for id in page.widgets}
    return {id: name or claim(f"{id}-{n}.html" for n in count(2)) for id, name in names.items()}


def widget_pages(pages: Pages, page: Page, names: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    """Each one's path in the site, and its HTML."""
    for slide in page.lecture.slides:
        for block in slide.widgets:
            html = pages.lecture(page, "alone.html", slide=slide, embedded=page.widgets[block.id])
            yield f"{page.folder}/{names[block.id]}", html


def _key(path: str) -> str:
    return normalize("NFC", path).casefold()
