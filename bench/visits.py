"""Visits in a fresh Chromium, timed by stopwatch.js."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from pizarra.builder.commands.chromium import ARGUMENTS, installed_browsers

from .host import Host

LECTURE, BASELINE = "en/1-learning/#/valley", "baseline/#/baseline"
# Each is reached from a widget on an earlier slide.
TRAINING = {
    "deep_race": "en/3-initialisation/#/symmetry",
    "digit_training": "en/4-mnist/#/digit_pixels",
}
MOVES_TIMED, MOVES_IN_ALL = 60, 5000
_HEAP = "measurePython().then(({ heap, objects }) => [heap, objects])"


class Start(NamedTuple):
    figure: float  # seconds
    live: float
    megabytes: float


class Visits:
    def __init__(self, playwright: Playwright, host: Host) -> None:
        self.playwright, self.host = playwright, host
        self.browser_version = ""

    def baseline(self) -> Start:
        with TemporaryDirectory() as profile, self._open(BASELINE, profile) as (_, start):
            return start

    def lecture(self) -> tuple[Start, Start]:
        """A first visit and, after closing the browser and opening it again, a second."""
        with TemporaryDirectory() as profile:
            with self._open(LECTURE, profile) as (page, first):
                page.wait_for_selector("[data-offline=ready]", state="attached")
            with self._open(LECTURE, profile) as (_, second):
                return first, second

    def slider_to_paint(self, path: str) -> dict[str, float]:
        """Median milliseconds for each widget of the page."""
        with TemporaryDirectory() as profile, self._open(path, profile) as (page, _):
            if path == LECTURE:
                page.wait_for_selector("[data-offline=ready]", state="attached")
            ids = page.eval_on_selector_all(
                "[data-widget]", "all => all.map(w => w.dataset.widget)"
            )
            script = f"id => stopwatch.moves(id, {MOVES_TIMED}, true)"
            return {widget: median(page.evaluate(script, widget)) for widget in ids}

    def training(self, path: str, widget: str) -> list[float]:
        """Seconds from arriving at its slide to a widget's first frame, and to its last."""
        with TemporaryDirectory() as profile, self._open(path, profile) as (page, _):
            page.wait_for_selector("[data-offline=ready]", state="attached")
            return [time / 1000 for time in page.evaluate("id => stopwatch.stream(id)", widget)]

    def memory(self) -> list[tuple[int, int, int]]:
        """Python's heap in bytes and in objects, and DOM nodes, after each fifth of the moves."""
        with TemporaryDirectory() as profile, self._open(LECTURE, profile) as (page, _):
            devtools = page.context.new_cdp_session(page)
            page.add_script_tag(path=Path(__file__).with_name("ask.js"))
            samples = []
            for _ in range(5):
                page.evaluate(f"stopwatch.moves('valley', {MOVES_IN_ALL // 5}, false)")
                size, objects = page.evaluate(_HEAP)
                devtools.send("HeapProfiler.collectGarbage")
                samples.append((size, objects, devtools.send("Memory.getDOMCounters")["nodes"]))
            return samples

    @contextmanager
    def _open(self, path: str, profile: str) -> Iterator[tuple[Page, Start]]:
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
            times = page.evaluate("stopwatch.start")
            until = (times["origin"] + times["live"]) / 1000
            size = sum(size for when, size in list(self.host.sent) if when <= until)
            yield page, Start(times["figure"] / 1000, times["live"] / 1000, size / 1e6)
