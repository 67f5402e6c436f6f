"""Measures Pizarra, and prints the table of docs/performance.md."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from pack.tools import ROOT
from pizarra.builder.deck import Page, read_deck
from pizarra.builder.site import build_site, render_site

from .audience import audience
from .commands import check, commands, notebooks
from .controls import controls
from .grading import grading
from .host import Host
from .practice import SMALL, practice
from .science import science
from .sites import baseline_files, built_files
from .starts import memory, starts
from .streams import streams
from .table import HEADING
from .visits import Visits

IN_A_BROWSER = ("start", "sliders", "streams", "practice", "memory")
USUAL = (*IN_A_BROWSER, "commands", "notebooks")


@click.command()
@click.argument(
    "parts", nargs=-1, type=click.Choice([*USUAL, "check", "science", "audience", "grade"])
)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, installed in its .venv and built, to compare with.",
)
@click.option("--widget", "ids", multiple=True, help="Only this one's sliders or stream.")
@click.option(
    "--students", default=300, show_default=True, help="For `audience`; `grade` takes half."
)
def main(parts: tuple[str, ...], against: Path | None, ids: tuple[str, ...], students: int) -> None:
    """Measure the parts that are named, or all but `check`, `science`, `audience` and `grade`."""
    parts = parts or USUAL
    print(HEADING)
    if browsing := [part for part in IN_A_BROWSER if part in parts]:
        _browse(browsing, against, ids)
    if "grade" in parts:
        grading(students // 2)
    if "science" in parts:
        science()
    if "commands" in parts:
        commands(against)
    if "notebooks" in parts:
        notebooks()
    if "audience" in parts:
        audience(students)
    if "check" in parts:
        check(against)


def _browse(parts: list[str], against: Path | None, ids: tuple[str, ...]) -> None:
    course = read_deck(ROOT)
    files = render_site(course)
    if "start" in parts:
        files |= baseline_files()
    if "practice" in parts:
        files |= {SMALL + path: body for path, body in build_site(ROOT / "bench/deck").items()}
    if against:
        files |= built_files(against)
    lectures = _with_widgets([p for p in course.pages if p.lecture.language == "en"], ids)
    with sync_playwright() as playwright:
        visits = Visits(playwright, Host(files))
        measures: dict[str, Callable[[], None]] = {
            "start": lambda: starts(visits),
            "sliders": lambda: controls(visits, lectures),
            "streams": lambda: streams(visits, lectures),
            "practice": lambda: practice(visits),
            "memory": lambda: memory(visits),
        }
        for part in parts:
            measures[part]()
    click.echo(f"Chromium {visits.browser_version}, {os.cpu_count()} cores.", err=True)


def _with_widgets(lectures: list[Page], ids: tuple[str, ...]) -> list[Page]:
    """The lectures that have any of these widgets, with those alone. No ids mean all."""
    narrowed = (
        replace(page, widgets={id: w for id, w in page.widgets.items() if id in ids or not ids})
        for page in lectures
    )
    return [page for page in narrowed if page.widgets]


main()
