"""Pyodide in a real worker, served by a host that records requests and can be made to fail."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import pytest

import pizarra

ROOT = Path(__file__).parents[2]
PACKAGE = Path(pizarra.__file__).parent
INIT = "pizarra/__init__.py"
KIT = {
    path.relative_to(PACKAGE.parent).as_posix(): path.read_text(encoding="utf-8")
    for path in [PACKAGE / "__init__.py", *PACKAGE.glob("kit/**/*.py")]
}
ASK = """message => new Promise(resolve => {
  window.worker ??= new Worker("/tests/runtime/worker.js", {type: "module"});
  worker.onmessage = event => resolve(event.data);
  worker.onerror = () => resolve({error: "the worker did not load"});
  worker.postMessage(message);
})"""


class Handler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = dict.fromkeys([".js", ".mjs"], "text/javascript") | {
        ".wasm": "application/wasm"
    }

    def do_GET(self):
        name = self.path.rpartition("/runtime/")[2]
        self.server.requested.append(name)
        match self.server.faults.get(name):
            case "missing":
                self.send_error(404)
            case "truncated":
                self.send(Path(self.translate_path(self.path)).read_bytes()[:5000])
            case bytes(content):
                self.send(content)
            case None if name in self.server.kits:
                self.send(json.dumps(self.server.kits[name]).encode())
            case None:
                super().do_GET()

    def send(self, content):
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Worker:
    def __init__(self, page, server):
        self.page = page
        self.requested = server.requested
        self.faults = server.faults
        self.kits = server.kits

    @property
    def archives(self):
        return [name for name in self.requested if name.endswith(".bin") and ".wasm" not in name]

    def start(self, kind="pack", added_to_kit="", release=""):
        """Returns the progress that was reported. The "plain" start comes of breaking ours."""
        if kind == "plain":
            self.faults.setdefault("pyodide.asm.js", b"export default () => breakDown()")
        if not added_to_kit:
            return self._ask({"kit": f"/src/pizarra/vendor/runtime/plain/kit.json{release}"})
        self.kits["kit.json"] = KIT | {INIT: KIT[INIT] + added_to_kit}
        return self._ask({"kit": "/runtime/kit.json"})

    def run(self, program):
        """Returns what the program left in `result`."""
        answer = "import json; json.dumps(globals().pop('result', None))"
        return json.loads(self._ask({"program": f"{program}\n{answer}"}))

    def _ask(self, message):
        reply = self.page.evaluate(ASK, message)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]


@pytest.fixture
def new_worker(browser):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=ROOT))
    server.requested, server.faults, server.kits = [], {}, {}
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    origin = f"http://127.0.0.1:{server.server_port}/"
    context = browser.new_context()
    context.route(lambda url: not url.startswith(origin), lambda route: route.abort())

    def make():
        page = context.new_page()
        page.goto(origin + "tests/runtime/")
        return Worker(page, server)

    yield make
    context.close()
    server.shutdown()
    server.server_close()


@pytest.fixture
def worker(new_worker):
    return new_worker()
