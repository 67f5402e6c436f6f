"""A server that behaves like GitHub Pages, behind a link of a chosen speed."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

_COMPRESSED = (".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm")
_CHUNK = 16_384


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.bodies = {
            name: _gzip(body) if name.endswith(_COMPRESSED) else body
            for name, body in files.items()
        }
        self.bits_per_second = float("inf")
        self.sent: list[tuple[float, int]] = []  # when, and how many bytes
        self._link = threading.Lock()
        self._free_at = 0.0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def text(self, page: str) -> str:
        """A page's HTML, or nothing if there is no such page."""
        return gzip.decompress(self.bodies.get(page, b"")).decode()

    def carry(self, size: int) -> None:
        """Wait until the link, which all connections share, has carried `size` more bytes."""
        with self._link:
            self._free_at = max(self._free_at, time.time()) + 8 * size / self.bits_per_second
            done = self._free_at
            self.sent.append((done, size))
        time.sleep(max(0, done - time.time()))


class _Handler(BaseHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path)[1:]
        name += "index.html" if self.path.partition("?")[0].endswith("/") else ""
        if name not in self.server.bodies:
            return self.send_error(404)
        unchanged = self.headers.get("If-None-Match") == '"1"'
        body = b"" if unchanged else self.server.bodies[name]
        self.send_response(304 if unchanged else 200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", '"1"')
        if not unchanged:
            self.send_header("Content-Length", str(len(body)))
        if name.endswith(_COMPRESSED):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), _CHUNK):
            chunk = body[start : start + _CHUNK]
            self.server.carry(len(chunk))
            self.wfile.write(chunk)
        return None

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Quiet."""


@cache
def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, 6)
