"""From a move of each control of each widget to the paint of its frame."""

from collections import defaultdict
from statistics import median

import click
from playwright.sync_api import Page as Tab

from pizarra.builder.deck import Page
from pizarra.builder.deck.embedding import Embedded

from .table import row
from .visits import Visits, wait_until_saved

ONE_FRAME_MS = 1000 / 60
FIRST_MOVES, SLIDER_MOVES, OTHER_MOVES, STREAM_MOVES = 40, 15, 5, 3
_SLIDER = "args => stopwatch.slider(...args)"

# In the order of their rows.
SLIDERS = "Slider to paint"
EARLY = "Slider to paint, just after Python goes live"
OTHERS = "Any other control to paint"
STREAMS = "A stream's control to its first frame"


def controls(visits: Visits, lectures: list[Page]) -> None:
    medians: dict[str, dict[str, float]] = defaultdict(dict)

    def note(group: str, name: str, times: list[float]) -> None:
        if times:
            medians[group][name] = median(times)
            click.echo(f"{group}: {name}, {median(times):.1f} ms", err=True)

    for lecture in lectures:
        first, sliders = _first_with_sliders(lecture)
        with visits.cold(f"{lecture.folder}/#/{first}") as (tab, _):
            for name in sliders[:1]:
                note(EARLY, f"{first}.{name}", tab.evaluate(_SLIDER, [first, name, FIRST_MOVES]))
            wait_until_saved(tab)
            for id, widget in lecture.widgets.items():
                tab.evaluate("id => stopwatch.arrive(id)", id)
                for name in widget.shown:
                    group, times = _try(tab, widget, name)
                    note(group, f"{id}.{name}", times)

    for group in SLIDERS, EARLY, OTHERS, STREAMS:
        if each := medians[group]:
            worst = max(each, key=each.__getitem__)
            row(f"{group}: median of {len(each)}", median(each.values()), ONE_FRAME_MS, "ms")
            row(f"The worst, `{worst}`", each[worst], ONE_FRAME_MS, "ms")


def _first_with_sliders(lecture: Page) -> tuple[str, list[str]]:
    for id, widget in lecture.widgets.items():
        sliders = [name for name, control in widget.shown.items() if control.kind == "slider"]
        if sliders and not widget.loaded.streams:
            return id, sliders
    return next(iter(lecture.widgets)), []


def _try(tab: Tab, widget: Embedded, name: str) -> tuple[str, list[float]]:
    """A control's group, and its times. One that only a reader can fill in has none."""
    id, control, streams = widget.block.id, widget.shown[name], widget.loaded.streams
    is_slider = control.kind == "slider"
    group, count = (SLIDERS, SLIDER_MOVES) if is_slider else (OTHERS, OTHER_MOVES)
    if streams:
        group, count = STREAMS, STREAM_MOVES
    if is_slider:
        return group, tab.evaluate(_SLIDER, [id, name, count])
    values = control.extremes()
    script = "args => stopwatch.control(...args)"
    return group, tab.evaluate(script, [id, name, values, count]) if values else []
