"""Measures Pizarra beside stock Pyodide, and prints the table of docs/performance.md."""

import os
from statistics import median

import click
from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.progress import track

from pack.tools import ROOT
from pizarra.builder.site import build_site

from .host import Host
from .sites import baseline_files, build_seconds
from .visits import BASELINE, LECTURE, MOVES_IN_ALL, TRAINING, Start, Visits

LINKS = {"loopback": float("inf"), "10 Mbit/s": 10e6}
ONE_FRAME_MS = 1000 / 60


def row(measure: str, ours: float, against: float, unit: str) -> None:
    figures = f"{ours:.3g} {unit} | {against:.3g} {unit} | {ours / against:.2f}×"
    print(f"| {measure} | {figures} |", flush=True)


def typical(starts: list[Start]) -> Start:
    return Start(*map(median, zip(*starts, strict=True)))


def starts(visits: Visits, link: str, runs: int) -> None:
    baselines, firsts, seconds = [], [], []
    for _ in track(range(runs), link, console=Console(stderr=True), transient=True):
        baselines.append(visits.baseline())
        first, second = visits.lecture()
        firsts.append(first)
        seconds.append(second)
    baseline, first, second = typical(baselines), typical(firsts), typical(seconds)
    row(f"Cold, to a live `valley`; {link}", first.live, baseline.live, "s")
    row(f"Bytes until then; {link}", first.megabytes, baseline.megabytes, "MB")
    row(f"Cold, to the first figure; {link}", first.figure, baseline.live, "s")
    row(f"Return visit, to live; {link}", second.live, baseline.live, "s")


@click.command()
@click.option("--runs", default=5, show_default=True, help="Visits behind each median.")
def main(runs: int) -> None:
    host = Host(build_site(ROOT) | baseline_files())
    print("| Measure | Pizarra | Against | Ratio |\n|---|--:|--:|--:|")
    with sync_playwright() as playwright:
        visits = Visits(playwright, host)
        for link, host.bits_per_second in LINKS.items():
            starts(visits, link, runs)
        host.bits_per_second = LINKS["loopback"]
        [baseline] = visits.slider_to_paint(BASELINE).values()
        for widget, ours in visits.slider_to_paint(LECTURE).items():
            row(f"Slider to paint, `{widget}`", ours, max(baseline, ONE_FRAME_MS), "ms")
        early, *_, late = visits.memory()
        trainings = {widget: visits.training(path, widget) for widget, path in TRAINING.items()}
    after = f"after {MOVES_IN_ALL:,} moves, against {MOVES_IN_ALL // 5:,}"
    row(f"Python's heap {after}", late[0] / 1e6, early[0] / 1e6, "MB")
    row(f"Python's objects {after}", late[1] / 1e3, early[1] / 1e3, "k")
    row(f"DOM nodes {after}", late[2] / 1e3, early[2] / 1e3, "k")
    full, again = map(median, zip(*(build_seconds() for _ in range(3)), strict=True))
    row("Rebuild after editing one slide, against a full build", again, full, "s")
    print(f"\nThe baseline's slider takes {baseline:.1f} ms.")
    for widget, (first, last) in trainings.items():
        print(f"`{widget}` draws its first frame after {first:.1f} s, and ends after {last:.1f} s.")
    print(f"Chromium {visits.browser_version}, {os.cpu_count()} cores, medians of {runs} visits.")


main()
