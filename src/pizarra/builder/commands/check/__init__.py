"""`pizarra check`: what can be seen in the files (`files`), then in a browser (`pages`)."""

import threading
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ...deck import read_deck
from ...problems import Problem
from ...site import render_site
from ..chromium import chromium
from ..memory_host import Preview, PreviewServer
from .files import broken_links, missing_catalogues, missing_translations
from .pages import PageCheck
from .programs import failing_programs, untranslated_exercises


def check_deck(folder: Path) -> list[Problem]:
    """Every finding. Raises BuildError if the deck does not even build."""
    deck = read_deck(folder.resolve())
    files = render_site(deck)
    findings = [*broken_links(deck, files), *missing_translations(deck), *missing_catalogues(deck)]
    findings += [*deck.warnings, *untranslated_exercises(deck)]
    progress = Progress(console=Console(stderr=True), transient=True)
    task = progress.add_task("Checking", total=sum(len(p.lecture.slides) for p in deck.pages))
    finished_streams: set[object] = set()
    with PreviewServer(0) as server, chromium() as browser, progress:
        server.preview = Preview(files)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for page in deck.pages:
                with browser.new_context(service_workers="block") as context:
                    check = PageCheck(deck, page, context.new_page(), finished_streams)
                    check.open(server.url)
                    for index in range(len(page.lecture.slides)):
                        check.slide(index)
                        progress.advance(task)
                    check.on_a_phone()
                    findings += failing_programs(page, check.tab)
                    findings += check.findings.values()
        finally:
            server.shutdown()
    return findings
