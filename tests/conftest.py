from contextlib import ExitStack

import pytest

from pizarra.builder.browser import chromium
from pizarra.builder.site import build_site
from tests.support.decks import ROOT, write_deck
from tests.support.host import Host
from tests.support.visit import Visit


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The slowest files first, so that parallel workers finish together."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    items.sort(
        key=lambda item: (item.path.name != "test_check.py", item.path.parent.name != "browser")
    )


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def course():
    """The course, built and served."""
    host = Host(build_site(ROOT))
    yield host
    host.stop()


@pytest.fixture
def publish(tmp_path):
    """Builds and serves a deck given as {path: content}."""
    with ExitStack() as stack:

        def publish(files):
            host = Host(build_site(write_deck(tmp_path / "deck", files)))
            stack.callback(host.stop)
            return host

        yield publish


@pytest.fixture
def visit(browser):
    """Opens a page in a fresh browser context. Script errors and outside requests fail the test."""
    with ExitStack() as stack:

        def visit(host, path, **options):
            opened = Visit(browser, host, **options)
            stack.callback(opened.close)
            return opened.open(path)

        yield visit
