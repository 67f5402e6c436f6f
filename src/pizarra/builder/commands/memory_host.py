"""Serves a site from memory: a preview to this machine only, or a public site to its network."""

import errno
import html
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from mimetypes import MimeTypes
from pathlib import PurePosixPath
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import quote, unquote

import click

from ..paths import VENDOR

# A new MimeTypes holds Python's own table. The shared one takes in Windows' registry, often wrong.
MIME_TYPES = MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
}

_NOTICE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Pizarra</title>
<script defer src="/.pizarra/preview.js"></script>
{}
"""


@dataclass(frozen=True)
class Preview:
    """The last site that was built, and the error if a later build failed."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    version: str = ""
    error: str = ""


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 1024  # a hall scans a code at once
    allow_reuse_address = os.name != "nt"  # On Windows it would share a port that is in use.

    def __init__(self, port: int, public_at: str = "") -> None:
        super().__init__((public_at or "127.0.0.1", port), _Handler)
        self.is_public = bool(public_at)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.preview = Preview()
        self.more_headers: Mapping[str, str] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        Thread(target=self.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()


@contextmanager
def port_or_advice(port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", 0) == errno.EADDRINUSE:
            reason = "is already in use, perhaps by another `pizarra serve`"
        else:
            reason = f"cannot be used ({getattr(error, 'strerror', '') or error})"
        raise click.ClickException(f"Port {port} {reason}. Choose another with --port.") from None


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        self.preview = preview = self.server.preview
        address, mark, query = self.path.partition("?")
        name = unquote(address).removeprefix("/")
        if not name or name.endswith("/"):
            name += "index.html"

        # A web page can point its own domain at this machine; its requests then bear that name.
        is_own = self.headers.get("Host", "").partition(":")[0] in {"127.0.0.1", "localhost"}
        if not is_own and not self.server.is_public:
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url} instead")
        elif name == ".pizarra/status":
            status = {"version": preview.version, "error": preview.error}
            self.reply(".json", json.dumps(status).encode())
        elif name == ".pizarra/preview.js":
            self.reply(".js", (VENDOR / "ours/site/pizarra/preview.js").read_bytes())
        elif name in preview.files:
            self.reply(PurePosixPath(name).suffix.lower(), preview.files[name])
        elif f"{name}/index.html" in preview.files:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{quote(name)}/{mark}{query}")
            self.end_headers()
        elif preview.error and not preview.files:
            notice = f'<pre id="build-error">{html.escape(preview.error)}</pre>'
            self.reply(".html", _NOTICE.format(notice).encode(), HTTPStatus.INTERNAL_SERVER_ERROR)
        else:
            notice = '<p>The site has no such page. <a href="/">See its lectures.</a></p>'
            self.reply(".html", _NOTICE.format(notice).encode(), HTTPStatus.NOT_FOUND)

    def do_HEAD(self) -> None:
        self.do_GET()

    def reply(self, suffix: str, body: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        kind = MIME_TYPES.get(suffix, "application/octet-stream")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind)
        self.send_header("Content-Length", str(len(body)))
        is_lasting = self.server.is_public and status is HTTPStatus.OK and "/assets/" in self.path
        self.send_header("Cache-Control", "max-age=86400" if is_lasting else "no-store")
        # The one response header that a page can read about itself: preview.js learns its version.
        self.send_header("Server-Timing", f'build;desc="{self.preview.version}"')
        for name, value in self.server.more_headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reload drops the downloads in progress.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for the author's errors."""
