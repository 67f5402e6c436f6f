"""`pizarra check`: what can be seen in the files (`files`), then in a browser (`pages`)."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import click
from rich.console import Console
from rich.progress import Progress

from ...deck import Deck, Page, read_deck
from ...problems import Problem, as_warnings
from ...site import render_site
from ...widgets.interpreter import own_interpreter
from ..chromium import chromium
from ..memory_host import Preview, PreviewServer
from .files import broken_links, missing_catalogues, missing_translations
from .pages import PageCheck
from .programs import untranslated_exercises
from .tabs import ONE_PROCESS, WarmTabs
from .trials import Trials

_MOST_BROWSERS = 4


def check_deck(folder: Path) -> list[Problem]:
    """Every finding. Raises BuildError if the deck does not even build."""
    read_deck(folder.resolve(), notes=True)  # a fault in the notes would stop the preview
    deck = read_deck(folder.resolve())
    files = render_site(deck)
    findings = [*broken_links(deck, files), *missing_translations(deck), *missing_catalogues(deck)]
    findings += [*(w for w in deck.warnings if not w.is_advice), *untranslated_exercises(deck)]
    click.echo(deck.guesses, nl=False)
    click.echo(as_warnings(w for w in deck.warnings if w.is_advice), nl=False, err=True)
    progress = Progress(console=Console(stderr=True), transient=True)
    task = progress.add_task("Checking", total=sum(len(p.lecture.slides) for p in deck.pages))
    with PreviewServer(0) as server, progress:
        server.preview = Preview(files)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            found = _in_browsers(deck, server.url, partial(progress.advance, task))
        finally:
            server.shutdown()
    seen = [finding for page in deck.pages for finding in found[page.folder]]
    click.echo(as_warnings(each for each in seen if each.is_advice), nl=False, err=True)
    return findings + [each for each in seen if not each.is_advice]


def _in_browsers(deck: Deck, site: str, advance: Callable[[], None]) -> dict[str, list[Problem]]:
    """By page. A browser for each core takes lectures in turn, each with its translations."""
    versions: dict[str, list[Page]] = {}
    for page in deck.pages:
        versions.setdefault(page.name, []).append(page)
    waiting: SimpleQueue[list[Page] | None] = SimpleQueue()
    browsers = min(len(versions), os.cpu_count() or 1, _MOST_BROWSERS)
    longest_first = sorted(versions.values(), key=lambda pages: -len(pages[0].widgets))
    for pages in [*longest_first, *[None] * browsers]:
        waiting.put(pages)
    found: dict[str, list[Problem]] = {}
    is_over = threading.Event()

    def next_slide() -> None:
        if is_over.is_set():  # after Ctrl+C, or a failure in another browser
            raise CancelledError
        advance()

    def work() -> None:
        with chromium(ONE_PROCESS) as browser, own_interpreter():
            tabs = WarmTabs(browser, site)
            while pages := waiting.get():
                trials = Trials()
                for page in pages:
                    with tabs.open() as tab:
                        check = PageCheck(deck, page, tab, trials)
                        found[page.folder] = check.run(site, next_slide)

    with ThreadPoolExecutor(browsers) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(browsers)]):
                worker.result()
        finally:
            is_over.set()
    return found
