"""The preview: rebuilds a deck on every save, and tells its open pages."""

import traceback
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import click
import watchfiles

from ..deck import read_deck
from ..deck.lectures import Source
from ..files import is_hidden
from ..problems import BuildError, as_warnings
from ..site import render_site
from .hall import Hall, open_hall
from .memory_host import Preview, PreviewServer, port_or_advice

_NOT_SOURCES = {"site", "handouts", "node_modules"}
_OF_CELLS = (
    "Here cells run again only when their code changes, or a file of the deck that they read. "
    "A restart runs them all, as every build does."
)


def serve_deck(deck: Path, port: int, hall_at: str = "") -> None:
    """Runs until interrupted. With an address, it also serves an audience there."""
    with port_or_advice(port):
        server = PreviewServer(port)
    with server, open_hall(hall_at, port) if hall_at else nullcontext() as hall:
        source = Source.of(deck)
        saves = _saves(source)
        next(saves)
        server.preview = _rebuild(deck, server.preview, hall)
        page = source.only and source.only.relative_to(source.slides).with_suffix("").as_posix()
        click.echo(f"Serving at {server.url}{quote(f'{page}/') if page else ''} (Ctrl+C stops it)")
        if hall:
            click.echo(f"Press A for an audience. It gets {hall.url}, with no notes or drafts.")
        with server.running():
            for _ in saves:
                before = server.preview
                server.preview = _rebuild(deck, before, hall)
                if server.preview != before and not server.preview.error:
                    click.echo("Rebuilt.")


def _saves(source: Source) -> Iterator[None]:
    """Yields once when watching has begun, so that no save is missed, and then after each save."""
    deck = source.folder

    def is_source(_: watchfiles.Change, path: str) -> bool:
        parts = Path(path).relative_to(deck).parts
        return _NOT_SOURCES.isdisjoint(parts[:1]) and not is_hidden(Path(path), deck)

    batches = watchfiles.watch(
        deck,
        watch_filter=is_source,
        recursive=not source.is_lone,  # whose folder may be a whole home
        step=20,  # milliseconds of quiet that end a save
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for index, changes in enumerate(batches):
        if changes or index == 0:
            yield


def _rebuild(deck: Path, before: Preview, hall: Hall | None) -> Preview:
    """The new site, or the last good one with the error."""
    try:
        read = read_deck(deck, preview=True, relay=hall.relay if hall else "")
        if hall:
            read.settings.url = hall.url
            hall.rebuild(deck)
        files = render_site(read, preview=True)
    except Exception as error:  # Even a fault of Pizarra's own must not end the preview.
        message = str(error) if isinstance(error, BuildError) else traceback.format_exc()
        if message != before.error:
            click.echo(message, err=True)
        return Preview(before.files, before.version, message)
    if not before.files and any(page.cells.by_number for page in read.pages):
        click.echo(f"{_OF_CELLS}\n{read.advice_on_packages}", nl=False, err=True)
    click.echo(read.guesses, nl=False)
    click.echo(as_warnings(read.warnings), nl=False, err=True)
    return Preview(files, before.version if files == before.files else uuid4().hex)
