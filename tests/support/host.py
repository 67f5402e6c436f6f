"""A plain static host that, like GitHub Pages, serves a site under a sub-path."""

import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

PREFIX = "/someone/their-deck/"


class Answer(NamedTuple):
    body: bytes
    type: str = "text/html"
    status: int = 200
    location: str = ""
    headers: tuple[tuple[str, str], ...] = ()


SIGN_IN = Answer(b"<!doctype html><title>Sign in</title><h1>Sign in to go on</h1>")


class Host:
    """Replace `files` to redeploy; paths that match `refused` fail, and `stalled` ones hang.

    `meddle` gets each file's name and the honest Answer, and returns the one to send.
    """

    def __init__(self, files, tls=None):
        self.files = files
        self.requests, self.agents = [], []
        self.refused, self.stalled = [], []
        self.meddle = lambda name, answer: answer
        self._stopped = threading.Event()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                host.agents.append(self.headers["User-Agent"])
                body, kind, status, location, more = host.answer(unquote(urlsplit(self.path).path))
                self.send_response(status)
                self.send_header("Content-Type", kind)
                if location:
                    self.send_header("Location", location)
                for header in ({"Content-Length": str(len(body))} | dict(more)).items():
                    self.send_header(*header)
                self.send_header("Cache-Control", "max-age=600" if status == 200 else "no-store")
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, path):
        self.requests.append(path)
        name = path.removeprefix(PREFIX) + ("index.html" if path.endswith("/") else "")
        if any(part in name for part in self.stalled):
            self._stopped.wait()
        if any(part in name for part in self.refused):
            return Answer(b"", "text/plain", 503)
        if name not in self.files:
            return self.meddle(name, Answer(b"", "text/plain", 404))
        kind = mimetypes.guess_type(name)[0] or "text/plain"
        return self.meddle(name, Answer(self.files[name], kind))

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()
