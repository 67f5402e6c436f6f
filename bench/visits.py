"""Visits in a fresh Chromium, timed by stopwatch.js."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from pizarra.builder.commands.chromium import ARGUMENTS, installed_browsers

from .host import Host

LECTURE, BASELINE = "en/1-learning/#/valley", "baseline/#/baseline"
MOVES_IN_ALL = 5000
_HEAP = "measurePython().then(({ heap, objects }) => [heap, objects])"


class Start(NamedTuple):
    figure: float  # seconds
    live: float
    megabytes: float


def wait_until_saved(page: Page) -> None:
    page.wait_for_selector("[data-offline=ready]", state="attached")


class Visits:
    def __init__(self, playwright: Playwright, host: Host) -> None:
        self.playwright, self.host = playwright, host
        self.browser_version = ""

    def baseline(self, path: str = BASELINE) -> Start:
        with self.cold(path) as (_, start):
            return start

    def lecture(self, path: str = LECTURE) -> tuple[Start, Start]:
        """A first visit and, after closing the browser and opening it again, a second."""
        with TemporaryDirectory() as profile:
            with self._open(path, profile) as (page, first):
                wait_until_saved(page)
            with self._open(path, profile) as (_, second):
                return first, second

    def memory(self) -> list[tuple[int, int, int]]:
        """Python's heap in bytes and in objects, and DOM nodes, after each fifth of the moves."""
        with self.cold(LECTURE) as (page, _):
            devtools = page.context.new_cdp_session(page)
            page.add_script_tag(path=Path(__file__).with_name("ask.js"))
            samples = []
            for _ in range(5):
                page.evaluate(f"stopwatch.shake('valley', {MOVES_IN_ALL // 5})")
                size, objects = page.evaluate(_HEAP)
                devtools.send("HeapProfiler.collectGarbage")
                samples.append((size, objects, devtools.send("Memory.getDOMCounters")["nodes"]))
            return samples

    @contextmanager
    def cold(self, path: str) -> Iterator[tuple[Page, Start]]:
        """A first visit, once the widget that `path` names is live."""
        with TemporaryDirectory() as profile, self._open(path, profile) as visit:
            yield visit

    @contextmanager
    def opened(self, path: str) -> Iterator[Page]:
        """A first visit, at once."""
        with TemporaryDirectory() as profile, self._tab(path, profile) as page:
            yield page

    @contextmanager
    def _open(self, path: str, profile: str) -> Iterator[tuple[Page, Start]]:
        with self._tab(path, profile) as page:
            times = page.evaluate("stopwatch.start")
            until = (times["origin"] + times["live"]) / 1000
            size = sum(size for when, size in list(self.host.sent) if when <= until)
            yield page, Start(times["figure"] / 1000, times["live"] / 1000, size / 1e6)

    @contextmanager
    def _tab(self, path: str, profile: str) -> Iterator[Page]:
        program, channel = installed_browsers()[0]
        with self.playwright.chromium.launch_persistent_context(
            profile, executable_path=program, channel=channel, args=ARGUMENTS
        ) as context:
            context.set_default_timeout(120_000)
            context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
            page = context.pages[0]
            self.browser_version = context.browser.version if context.browser else ""
            page.wait_for_timeout(1500)  # the browser's own start would compete for the processor
            self.host.sent.clear()
            page.goto(self.host.url + path, wait_until="commit")
            yield page
