"""Finds and starts the Chromium that checks, handouts and tests use."""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, Page, sync_playwright
from playwright.sync_api import TimeoutError as TookTooLong

SETTING = "PIZARRA_BROWSER"
# Even headless, Chromium preloads its address bar's pop-ups, at over a second for each window.
ARGUMENTS = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"]
_MOST_BROWSERS = 4
NOT_DRAWN = "A diagram was still being drawn after two minutes. Make it smaller, or split it."
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def installed_browsers() -> list[tuple[str | None, str | None]]:
    """Programs or channels to try: the one in the setting, or those on PATH, Chrome and Edge."""
    named = os.environ.get(SETTING)
    found = (shutil.which(name) for name in ([named] if named else _NAMES))
    channels = [] if named else ["chrome", "msedge"]
    return [*((path, None) for path in found if path), *((None, name) for name in channels)]


@contextmanager
def chromium(*arguments: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        for path, channel in installed_browsers():
            try:
                browser = playwright.chromium.launch(
                    executable_path=path, channel=channel, args=[*ARGUMENTS, *arguments]
                )
            except Error:
                continue
            with browser:
                yield browser
            return
    raise OSError(
        f"Could not start {os.environ.get(SETTING) or 'Chromium or Chrome'}. "
        f"Install one, or set {SETTING} to the path of its program."
    )


def wait_until_drawn(tab: Page) -> bool:
    """Whether the page's diagrams were finished in time."""
    try:
        tab.wait_for_function("!document.querySelector('[data-drawing]')", timeout=120_000)
    except TookTooLong:
        return False
    return True


def in_parallel(work: Callable[[], None], most: int, stop: Callable[[], None]) -> None:
    """`work` in a thread for each core, up to `most`. `stop` follows Ctrl+C, or a failure."""
    count = min(most, os.cpu_count() or 1, _MOST_BROWSERS)
    with ThreadPoolExecutor(count) as pool:
        try:
            for worker in as_completed([pool.submit(work) for _ in range(count)]):
                worker.result()
        finally:
            stop()
