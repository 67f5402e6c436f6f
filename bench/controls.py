"""From a move of each control of each widget to the paint of its frame."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from statistics import median

import click
from playwright.sync_api import Page as Tab

from pizarra.builder.deck import Page
from pizarra.builder.deck.embedding import Embedded
from pizarra.kit.controls.view import VIEW

from .sites import OTHER
from .table import row
from .visits import Visits, wait_until_saved

ONE_FRAME_MS = 1000 / 60
FIRST_MOVES, SLIDER_MOVES, OTHER_MOVES, STREAM_MOVES = 40, 15, 5, 3
_SLIDER = "args => stopwatch.slider(...args)"
_CONTROL = "args => stopwatch.control(...args)"
Moves = list[tuple[float, float]]  # milliseconds to the patched page, and to its paint

# In the order of their rows.
SLIDERS = "Slider to paint"
PATCHED = "Slider to the patched page, before the wait for a paint"
EARLY = "Slider to paint, just after Python goes live"
OTHERS = "Any other control to paint"
TURNS = "A surface's turn to paint"
STREAMS = "A stream's control to its first frame"


def controls(visits: Visits, lectures: list[Page]) -> None:
    """With another checkout's site on the host, the two take turns at each widget."""
    medians: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)  # by group and site

    def note(site: str, name: str, group: str, moves: Moves) -> None:
        if moves:
            patched, painted = map(median, zip(*moves, strict=True))
            medians[group, site][name] = painted
            if group == SLIDERS:
                medians[PATCHED, site][name] = patched
            click.echo(f"{group}: {site}{name}, {painted:.1f} ms ({patched:.1f})", err=True)

    for lecture in lectures:
        first, sliders = _first_with_sliders(lecture)
        with ExitStack() as stack:
            tabs = {}
            for site in "", OTHER:
                if f'data-widget="{first}"' in visits.host.text(
                    f"{site}{lecture.folder}/index.html"
                ):
                    tab, _ = stack.enter_context(visits.cold(f"{site}{lecture.folder}/#/{first}"))
                    for name in sliders[:1]:
                        moves = tab.evaluate(_SLIDER, [first, name, FIRST_MOVES])
                        note(site, f"{first}.{name}", EARLY, moves)
                    tab.evaluate("stopwatch.leave()")
                    wait_until_saved(tab)
                    while visits.host.sent:  # it goes on to save the other lectures
                        visits.host.sent.clear()
                        tab.wait_for_timeout(2000)
                    tabs[site] = tab
            for (id, widget), (site, tab) in product(lecture.widgets.items(), tabs.items()):
                there = tab.evaluate("id => stopwatch.arrive(id)", id)
                for name in filter(there.__contains__, widget.shown):
                    note(site, f"{id}.{name}", *_try(tab, widget, name))
                if "data-turns" in widget.still.html and there:
                    views = [f"{around},30" for around in range(0, 360, 7)]
                    note(site, id, TURNS, tab.evaluate(_CONTROL, [id, VIEW, views, len(views)]))
                tab.evaluate("stopwatch.leave()")

    for group in SLIDERS, PATCHED, EARLY, OTHERS, TURNS, STREAMS:
        _rows(group, medians[group, ""], medians[group, OTHER])


def _rows(group: str, ours: dict[str, float], others: dict[str, float]) -> None:
    """Against the other checkout's median and its own worst, or else against a frame."""
    if ours:
        against = list(others.values()) or [ONE_FRAME_MS]
        worst = max(ours, key=ours.__getitem__)
        row(f"{group}: median of {len(ours)}", median(ours.values()), median(against), "ms")
        row(f"The worst, `{worst}`", ours[worst], max(against), "ms")


def _first_with_sliders(lecture: Page) -> tuple[str, list[str]]:
    for id, widget in lecture.widgets.items():
        sliders = [name for name, control in widget.shown.items() if control.kind == "slider"]
        if sliders and not widget.loaded.streams:
            return id, sliders
    return next(iter(lecture.widgets)), []


def _try(tab: Tab, widget: Embedded, name: str) -> tuple[str, Moves]:
    """A control's group, and its times. One that only a reader can fill in has none."""
    id, control, streams = widget.block.id, widget.shown[name], widget.loaded.streams
    is_slider = control.kind == "slider"
    group, count = (SLIDERS, SLIDER_MOVES) if is_slider else (OTHERS, OTHER_MOVES)
    if streams:
        group, count = STREAMS, STREAM_MOVES
    if is_slider:
        return group, tab.evaluate(_SLIDER, [id, name, count])
    values = control.extremes()
    return group, tab.evaluate(_CONTROL, [id, name, values, count]) if values else []
