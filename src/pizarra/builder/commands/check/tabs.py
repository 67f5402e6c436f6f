"""Tabs in which Python starts from an earlier tab's snapshot, and runs on its machine code."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from ...site.assets import SERVICE_WORKER

ONE_PROCESS = "--process-per-site"

# A process shares a module's machine code among its tabs, for as long as one of them holds it.
_HOLD_MODULES = """async () => {
  const cache = await caches.open("pizarra:/:python");
  for (const request of await cache.keys()) {
    const saved = request.url.endsWith(".wasm") && (await cache.match(request));
    if (saved) window[request.url] ??= await WebAssembly.compileStreaming(saved);
  }
}"""


class WarmTabs:
    def __init__(self, browser: Browser, site: str) -> None:
        self._context = browser.new_context(service_workers="block")
        self._keeper = self._context.new_page()
        self._keeper.goto(f"{site}{SERVICE_WORKER}")  # shown as text, so it runs nothing

    @contextmanager
    def open(self) -> Iterator[Page]:
        with self._context.new_page() as tab:
            yield tab
            self._keeper.evaluate(_HOLD_MODULES)
