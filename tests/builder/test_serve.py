"""`pizarra serve`: the server alone, and then the whole command with a browser."""

import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from threading import Thread

import click
import pytest
from playwright.sync_api import expect

from pizarra.builder.commands.memory_host import Preview, PreviewServer
from pizarra.builder.commands.new import create_deck
from pizarra.builder.commands.serve import serve_deck

TYPES = {
    "index.html": "text/html; charset=utf-8",
    "a.js": "text/javascript; charset=utf-8",
    "a.mjs": "text/javascript; charset=utf-8",
    "a.css": "text/css; charset=utf-8",
    "a.wasm": "application/wasm",
    "a.woff2": "font/woff2",
    "a.SVG": "image/svg+xml",
    "a.npz": "application/octet-stream",
}
PATIENCE_MS = 60_000
# Windows cannot send Ctrl+C to one process, only end it.
STOP, STOPPED = (signal.SIGTERM, 1) if sys.platform == "win32" else (signal.SIGINT, 0)


@pytest.fixture(scope="module")
def server():
    with PreviewServer(0) as server:
        server.preview = Preview(dict.fromkeys(TYPES, b"") | {"año 1/index.html": b"page"}, "1")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_types_do_not_depend_on_the_system(server):
    assert {name: get(server, f"/{name}")[1]["Content-Type"] for name in TYPES} == TYPES


def test_a_folder_leads_to_its_page_and_keeps_the_state(server):
    location = get(server, "/a%C3%B1o%201?decay.rate=2")[1]["Location"]
    assert location == "/a%C3%B1o%201/?decay.rate=2"
    assert get(server, location)[2] == b"page"


def test_only_the_site_is_served_and_only_to_this_machine(server):
    assert server.server_address[0] == "127.0.0.1"
    for path in ("/pyproject.toml", "/../pyproject.toml", "/.pizarra/../../pyproject.toml"):
        assert get(server, path)[0] == 404
    assert get(server, "/", Host="localhost:8000")[0] == 200
    assert get(server, "/", Host="elsewhere.test")[0] == 403


def test_a_busy_port_is_explained(server, tmp_path):
    port = server.server_address[1]
    with pytest.raises(click.ClickException, match=f"Port {port} is already in use.*--port"):
        serve_deck(tmp_path, port)


@pytest.fixture
def broken_deck(tmp_path):
    """The address of a deck whose very first build fails."""
    create_deck(tmp_path)
    edit(tmp_path / "widgets/decay.py", "import numpy", "raise OSError('<b>x</b>')\nimport numpy")
    command = [sys.executable, "-m", "pizarra", "serve", tmp_path, "--port", "0"]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(STOP)
    assert process.returncode == STOPPED


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_the_page_follows_every_save_and_keeps_its_place(broken_deck, tmp_path, browser):
    slides, code = tmp_path / "slides/lecture-1.md", tmp_path / "widgets/decay.py"
    with browser.new_context() as context:
        # More tabs than the six connections that a browser gives one host.
        for _ in range(7):
            page = context.new_page()
            page.goto(f"{broken_deck}lecture-1/?decay.rate=2#/2")
        error = page.locator("#build-error")
        expect(error).to_contain_text("decay.py:3: OSError: <b>x</b>")
        for other in context.pages[:-1]:
            other.close()

        edit(code, "raise OSError('<b>x</b>')\n", "")
        heading = page.locator("section.present h2")
        expect(heading).to_contain_text("Twice the rate", timeout=PATIENCE_MS)

        edit(slides, "widget decay", "widget dekay")
        expect(error).to_contain_text("Did you mean 'decay'?", timeout=PATIENCE_MS)
        edit(slides, "widget dekay", "widget decay")
        expect(error).to_have_count(0, timeout=PATIENCE_MS)

        edit(slides, "Twice the rate", "Double the rate")
        edit(code, "np.log(2) / rate", "7 / rate")
        expect(heading).to_contain_text("Double the rate", timeout=PATIENCE_MS)
        half_life = page.locator("[data-widget=decay][data-state=live] [data-readout=half_life]")
        expect(half_life.first).to_have_attribute("data-value", "3.5", timeout=PATIENCE_MS)
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
