"""Notebooks for tests, as Jupyter saves them."""

import json
from textwrap import dedent

from pizarra.builder.deck import read_deck
from pizarra.builder.site import render_site
from tests.support.decks import write_deck

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="  # noqa: E501


def cell(kind, source, slide=None, **metadata):
    metadata |= {"slideshow": {"slide_type": slide}} if slide else {}
    rows = dedent(source).strip("\n").splitlines(keepends=True)
    return {"cell_type": kind, "metadata": metadata, "source": rows}


def prose(source, slide=None, **metadata):
    return cell("markdown", source, slide, **metadata)


def code(source, slide=None, outputs=(), **metadata):
    ran = {"outputs": [*outputs], "execution_count": 1 if outputs else None}
    return cell("code", source, slide, **metadata) | ran


def printed(text):
    return {"output_type": "stream", "name": "stdout", "text": [text]}


def displayed(data):
    return {"output_type": "display_data", "data": data, "metadata": {}}


def ipynb(*cells, **metadata):
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


class Built:
    """One notebook, as a deck by itself."""

    def __init__(self, folder, *cells, beside=None, name="a.ipynb", text=None):
        write_deck(folder, {name: text or ipynb(*cells), **(beside or {})})
        self.deck = read_deck(folder / name)
        [self.page] = self.deck.pages
        self.slides = self.page.lecture.slides
        self.cells = [*self.page.cells.by_number.values()]
        self.warnings = "\n".join(map(str, self.deck.warnings))

    @property
    def site(self):
        return render_site(self.deck)

    @property
    def html(self):
        return self.site[f"{self.page.folder}/index.html"].decode()

    def publishes(self, word):
        return any(word.encode() in file for file in self.site.values())

    def needs(self, widget_id):
        """The numbers, from 0, of the cells that a widget runs."""
        return [number for number, _ in self.page.widgets[widget_id].loaded.address.making.steps]
