"""Widgets that yield, to their last frames."""

from pizarra.builder.deck import Page

from .sites import OTHER
from .table import row
from .visits import Visits, wait_until_saved

HEAVY = ("activations", "digit_shift")  # a move asks these for an answer, not for a show
Seconds = dict[str, float]


def streams(visits: Visits, lectures: list[Page]) -> None:
    for lecture in lectures:
        ids = [id for id, widget in lecture.widgets.items() if widget.loaded.streams]
        ours, others = (_run(visits, site + lecture.folder, ids) for site in ("", OTHER))
        for measure, seconds in ours.items():
            row(measure, seconds, others.get(measure), "s")


def _run(visits: Visits, folder: str, wanted: list[str]) -> Seconds:
    html = visits.host.text(f"{folder}/index.html")
    ids = [id for id in wanted if f'data-widget="{id}"' in html]
    seconds: Seconds = {}
    if not ids:
        return seconds
    with visits.opened(f"{folder}/") as tab:
        wait_until_saved(tab)
        for id in ids:
            seconds[f"`{id}`, to its end"] = tab.evaluate("id => stopwatch.stream(id)", id) / 1000
            if id in HEAVY:
                moves = tab.evaluate("id => stopwatch.moves(id)", id)
                seconds[f"`{id}`, its slowest move"] = max(moves) / 1000
    return seconds
