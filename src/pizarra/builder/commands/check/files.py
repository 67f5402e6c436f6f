"""Findings that need no browser: links that lead nowhere, and lectures out of step."""

import html
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ....kit.controls.view import VIEW
from ...deck import Deck, Page
from ...deck.catalogues import language_folders
from ...markdown.lecture import Slide
from ...problems import Problem, suggest
from .findings import on_slide

_LINK = re.compile(r"""<a\s[^>]*?\bhref=(["'])(.*?)\1""")
_ID = re.compile(r'\sid="([^"]+)"')


def broken_links(deck: Deck, files: Mapping[str, bytes]) -> Iterator[Problem]:
    pages = {f"{page.folder}/index.html": page for page in deck.pages}
    for page in deck.pages:
        for slide in page.lecture.slides:
            for _, written in _LINK.findall(_all_html(slide)):
                href = html.unescape(written)
                if fault := _fault(href, page, pages, files):
                    yield on_slide(page, slide, f"The link to {href} is broken. {fault}")


def missing_catalogues(deck: Deck) -> Iterator[Problem]:
    """A widget's labels are written in one language, so every other one needs a catalogue."""
    written_in: dict[Path, str] = {}
    for page in sorted(deck.pages, key=lambda page: page.lecture.language != "en"):
        language = page.lecture.language
        for slide in page.lecture.slides:
            for block in slide.widgets:
                loaded = page.widgets[block.id].loaded
                roots = (loaded.root, deck.folder / "widgets")
                if any(language_folders(root, language) for root in roots):
                    continue
                if (other := written_in.setdefault(loaded.path, language)) != language:
                    message = (
                        f"'{block.id}' has the same labels in '{language}' and '{other}'. "
                        f"Add a translation in widgets/lang/{language}/{loaded.path.stem}.toml."
                    )
                    yield on_slide(page, slide, message, block.line)


def missing_translations(deck: Deck) -> Iterator[Problem]:
    if not any(deck.translations(page) for page in deck.pages):
        return  # lectures in several languages that are not meant as translations
    for page in deck.pages:
        others = deck.translations(page)
        have = {other.lecture.language for other in [page, *others]}
        for language in (language for language in deck.languages if language not in have):
            message = f"This lecture has no translation into '{language}' under the same name."
            yield Problem(page.lecture.path, 1, message)
        for other in others:
            if _shape(other) != _shape(page) and other.folder < page.folder:
                message = (
                    f"The slides and widgets differ from those of {other.lecture.path.name} in "
                    f"'{other.lecture.language}', so the language switch would lose its place."
                )
                pairs = zip(page.lecture.slides, _shape(page), _shape(other), strict=False)
                first = next((slide for slide, a, b in pairs if a != b), page.lecture.slides[-1])
                yield on_slide(page, first, message)


def _fault(href: str, page: Page, pages: Mapping[str, Page], files: Mapping[str, bytes]) -> str:
    link = urlsplit(href)
    if link.scheme or link.netloc:
        return ""  # other hosts are not ours to try
    path = posixpath.normpath(posixpath.join(page.folder, unquote(link.path)))
    if path not in files:
        path = posixpath.normpath(f"{path}/index.html")
    if path not in files:
        return "The site has no such file."
    if path not in pages:
        return ""
    target = pages[path]
    for pair in filter(None, unquote(link.query).split("&")):
        widget_id, _, control = pair.partition("=")[0].partition(".")
        widget = target.widgets.get(widget_id)
        if not widget or control not in {*widget.state, VIEW}:
            return f"That lecture has no control {widget_id}.{control}."
    place = unquote(link.fragment).strip("/").split("/")[0]
    slides = target.lecture.slides
    if place.isdecimal():
        return "" if int(place) < len(slides) else f"The last slide is #/{len(slides) - 1}."
    names = {slide.widgets[0].id for slide in slides if slide.widgets}
    names.update(slide.id for slide in slides if slide.id)
    names.update(name for slide in slides for name in _ID.findall(_all_html(slide)))
    return (
        f"No slide has that name. {suggest(place, names)}" if place and place not in names else ""
    )


def _all_html(slide: Slide) -> str:
    return "".join(slide.markup)


def _shape(page: Page) -> list[list[str]]:
    return [[block.id for block in slide.widgets] for slide in page.lecture.slides]
