import gc
import os
import pickle
from contextlib import ExitStack

import pytest
from filelock import FileLock

from pizarra.builder.commands.chromium import chromium
from pizarra.builder.site import build_site
from tests.support.decks import ROOT, write_deck
from tests.support.host import Host
from tests.support.visit import Visit

# No test may reach Pyodide's real distribution. One that needs packages makes a mirror.
# Only those of `make science` may, and those have its address in this other name.
os.environ.setdefault("PIZARRA_SCIENCE", os.environ.get("PIZARRA_PYODIDE", ""))
os.environ["PIZARRA_PYODIDE"] = str(ROOT / "tests" / "no-mirror")
# By default the collector keeps walking through everything that pytest has gathered.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The slowest files first, so that parallel workers finish together."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    slow = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: (item.path.name != "test_check.py", item.path not in slow))


@pytest.fixture(scope="session")
def browser():
    # Optimising Python's WebAssembly costs more than a short visit gets back, so it is put off.
    # `pizarra check` starts its own browser, which runs the course with the usual setting.
    with chromium("--js-flags=--wasm-tiering-budget=2000000000") as launched:
        yield launched


@pytest.fixture(scope="session")
def course(tmp_path_factory, worker_id):
    """The course, served. Of parallel workers, the first to ask builds it for all."""
    own = tmp_path_factory.getbasetemp()
    built = (own if worker_id == "master" else own.parent) / "course.pickle"
    with FileLock(f"{built}.lock"):
        if not built.exists():
            built.write_bytes(pickle.dumps(build_site(ROOT)))
    host = Host(pickle.loads(built.read_bytes()))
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
