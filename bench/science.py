"""matplotlib, beside stock Pyodide with the same wheels."""

import json
import subprocess
from statistics import median

import click
from playwright.sync_api import Page, sync_playwright

from pack.tools import ROOT
from pizarra.builder.deck import read_deck
from pizarra.builder.paths import CACHE
from pizarra.builder.site import render_site
from pizarra.builder.widgets.distribution import LOCK, Distribution
from pizarra.builder.widgets.wheels import Wheel, pinned

from .host import Host
from .sites import stock_files
from .starts import starts
from .table import row
from .visits import Visits, wait_until_saved

DECK = ROOT / "bench" / "plots"
OURS, STOCK = "plots/#/damped", "stock/#/damped"
_MOVES = 7


def science() -> None:
    deck = read_deck(DECK)
    wheels = [*deck.bundles["plots"].wheels, Distribution(DECK / CACHE).wheel("numpy")]
    files = render_site(deck) | {f"stock/{name}": file for name, file in _stock(wheels).items()}
    with sync_playwright() as playwright:
        visits = Visits(playwright, Host(files))
        starts(visits, OURS, STOCK, "matplotlib figure")
        with visits.cold(OURS) as (ours, _), visits.cold(STOCK) as (stock, _):
            wait_until_saved(ours)
            times = [_slider(name, ours, stock) for name in deck.pages[0].widgets]
            times.sort(key=lambda each: each[1] / each[2])
            row(f"Slider to paint: median of {len(times)}", *times[len(times) // 2][1:], "ms")
            row(f"The worst, `{times[-1][0]}`", *times[-1][1:], "ms")
            row("The tab's memory, after every figure and a cell", _memory(ours), None, "MB")


def _stock(wheels: list[Wheel]) -> dict[str, bytes]:
    names = [wheel.name for wheel in wheels if wheel.name != "matplotlib"]
    packages = {
        wheel.name: pinned()["lock"]["packages"]["matplotlib"]
        | {"name": wheel.name, "file_name": wheel.file_name, "sha256": wheel.sha256}
        | {"imports": [], "depends": names * (wheel.name == "matplotlib")}
        for wheel in wheels
    }
    return stock_files(DECK / "stock") | {
        LOCK: json.dumps(pinned()["lock"] | {"packages": packages}).encode(),
        "figures.py": (DECK / "widgets" / "figures.py").read_bytes(),
        **{wheel.file_name: wheel.content for wheel in wheels},
    }


def _slider(name: str, ours: Page, stock: Page) -> tuple[str, float, float]:
    stock.goto(f"{stock.url.partition('#')[0]}#/{name}")
    stock.wait_for_selector(f"[data-widget={name}][data-state=live]")
    ours.evaluate("id => stopwatch.arrive(id)", name)
    ours.wait_for_timeout(1500)  # the figure on the next slide is drawn meanwhile
    moves = (page.evaluate(f"stopwatch.slider('{name}', 'k', {_MOVES})") for page in (ours, stock))
    times = [median(painted for _, painted in each) for each in moves]
    click.echo(f"{name}: {times[0]:.0f} ms against {times[1]:.0f}", err=True)
    return name, times[0], times[1]


def _memory(page: Page) -> float:
    """What the system counts as resident, for the largest renderer."""
    page.evaluate("Reveal.slide(Reveal.getTotalSlides() - 1)")
    page.locator("[data-cell] [data-action=run]").click()
    page.wait_for_selector("[data-cell][data-state=live]")
    assert page.context.browser
    found = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = [str(each["id"]) for each in found["processInfo"] if each["type"] == "renderer"]
    kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(ids)], text=True)
    return max(map(int, kibibytes.split())) * 1024 / 1e6
