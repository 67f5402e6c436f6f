"""What a student does, in the small deck: the editor, an exercise and a cell."""

from statistics import median

from playwright.sync_api import Page as Tab

from .table import row
from .visits import LECTURE, Visits, wait_until_saved

SMALL = "small/"  # where the host has that deck
RUNS = 5


def practice(visits: Visits) -> None:
    with visits.cold(LECTURE) as (_, lecture):
        pass
    with visits.cold(LECTURE.replace("#/", "") + ".html") as (_, alone):
        row("Cold, to `valley` on its own page, against the lecture", alone.live, lecture.live, "s")
    with visits.cold(f"{SMALL}practice/#/bowl") as (tab, _):
        wait_until_saved(tab)
        _editor(tab)
        exercise = ["def slope(w):\n    return w * 2", "def slope(w):\n    return w + w"]
        _program(tab, "Checking an exercise", "[data-exercise]", exercise)
        _program(tab, "Running a cell", "[data-cell]", ["sum(range(10))", "sum(range(20))"])


def _editor(tab: Tab) -> None:
    row("Opening the editor", _press(tab, "[data-action=code]", ".editor .cm-line"), None, "ms")
    text, times = tab.evaluate("pizarra.python.files.sources()")["_deck/bowl.py"], []
    for run in range(RUNS):
        tab.locator(".editor .cm-content").fill(text.replace('"least"', f'"edit{run}"'))
        times.append(_press(tab, ".editor [data-action=run]", f"[data-readout=edit{run}]"))
    row("Running an edit", median(times), None, "ms")
    tab.keyboard.press("Escape")


def _program(tab: Tab, measure: str, block: str, texts: list[str]) -> None:
    tab.locator(block).evaluate("b => Reveal.slide(Reveal.getIndices(b.closest('section')).h)")
    tab.locator(f"{block} .source").click()
    times = []
    for run in range(1 + RUNS):
        tab.locator(f"{block} .cm-content").fill(texts[run % len(texts)])
        times.append(_press(tab, f"{block} [data-action=run]", f"{block}[aria-busy=false]"))
    row(f"{measure}, the first time", times[0], None, "ms")
    row(f"{measure} again", median(times[1:]), None, "ms")


def _press(tab: Tab, button: str, result: str) -> float:
    return float(tab.evaluate("args => stopwatch.press(...args)", [button, result]))
