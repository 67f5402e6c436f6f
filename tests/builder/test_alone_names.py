"""A widget's own page takes no other file's place."""

import re

from pizarra.builder.site import build_site
from tests.support.decks import write_deck

WIDGET = """
    from pizarra import Readout, widget

    @widget
    def one():
        return [Readout("n", 1)]
"""
PAGES = {
    "index": "index-3",
    "index-2": "index-2",
    "speaker": "speaker",
    "pizarra-speaker": "pizarra-speaker-2",
    "Año": "Año",
    "año": "año-2",
    "notes": "notes-2",
    "aux": "aux-2",
}


def test_a_page_is_named_after_its_widget_unless_that_name_is_taken(tmp_path):
    slides = [f"[Notes](Notes.html)\n\n```widget one\nid: {id}\n```" for id in PAGES]
    files = {"widgets/w.py": WIDGET, "slides/Notes.html": "mine"}
    site = build_site(write_deck(tmp_path, files | {"slides/a.md": "\n\n---\n\n".join(slides)}))
    for id, name in PAGES.items():
        assert re.findall(r'data-widget="(.*?)"', site[f"a/{name}.html"].decode()) == [id]
    assert site["a/Notes.html"] == b"mine"
    assert site["a/index.html"].count(b"<section") == len(PAGES)
    assert len({path.casefold() for path in site}) == len(site)
