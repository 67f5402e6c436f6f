"""`pizarra check`: what can be seen in the files (`files`), then in a browser (`pages`)."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from ...deck import Deck, Page, read_deck
from ...problems import BuildError, Problem, as_warnings
from ...site import render_site
from ...widgets.interpreter import own_interpreter
from ..chromium import chromium, in_parallel
from ..memory_host import Preview, PreviewServer
from .files import broken_links, missing_catalogues, missing_translations
from .pages import PageCheck
from .programs import untranslated_exercises
from .tabs import ONE_PROCESS, WarmTabs
from .trials import Trials


def check_deck(folder: Path) -> list[Problem]:
    """Every finding. Raises BuildError if the deck does not even build."""
    read_deck(folder.resolve(), notes=True)  # a fault in the notes would stop the preview
    deck = read_deck(folder.resolve())
    click.echo(deck.guesses, nl=False)
    found = _findings(deck, deck.pages)
    if deck.awaited:
        found += [replace(each, is_advice=True) for each in _of_those_to_come(folder.resolve())]
    click.echo(as_warnings(each for each in found if each.is_advice), nl=False, err=True)
    return [each for each in found if not each.is_advice]


def _of_those_to_come(folder: Path) -> list[Problem]:
    """They should be heard of before their day, but must not hold up what is due."""
    try:
        deck = read_deck(folder, preview=True)
        pages = [page for page in deck.pages if page.lecture.awaits]
        own = {path for page in pages for path in (page.lecture.path, *page.lecture.sources)}
        return [each for each in _findings(deck, pages) if each.path in own]
    except BuildError as error:
        return error.problems


def _findings(deck: Deck, pages: list[Page]) -> list[Problem]:
    """Those pages are opened in a browser."""
    files = render_site(deck)
    findings = [*broken_links(deck, files), *missing_translations(deck), *missing_catalogues(deck)]
    findings += [*deck.warnings, *untranslated_exercises(deck)]
    progress = Progress(console=Console(stderr=True), transient=True)
    task = progress.add_task("Checking", total=sum(len(page.lecture.slides) for page in pages))
    with PreviewServer(0) as server, server.running(), progress:
        server.preview = Preview(files)
        found = _in_browsers(deck, pages, server.url, partial(progress.advance, task))
    return findings + [finding for page in pages for finding in found[page.folder]]


def _in_browsers(
    deck: Deck, chosen: list[Page], site: str, advance: Callable[[], None]
) -> dict[str, list[Problem]]:
    """By page. A browser for each core takes lectures in turn, each with its translations."""
    versions: dict[str, list[Page]] = {}
    for page in chosen:
        versions.setdefault(page.name, []).append(page)
    waiting = iter(sorted(versions.values(), key=lambda pages: -len(pages[0].widgets)))
    found: dict[str, list[Problem]] = {}
    is_over = threading.Event()

    def next_slide() -> None:
        if is_over.is_set():  # after Ctrl+C, or a failure in another browser
            raise CancelledError
        advance()

    def work() -> None:
        with chromium(ONE_PROCESS) as browser, own_interpreter():
            tabs = WarmTabs(browser, site)
            for pages in waiting:  # which the browsers share
                trials = Trials()
                for page in pages:
                    with tabs.open() as tab:
                        check = PageCheck(deck, page, tab, trials)
                        found[page.folder] = check.run(site, next_slide)

    in_parallel(work, len(versions), is_over.set)
    return found
