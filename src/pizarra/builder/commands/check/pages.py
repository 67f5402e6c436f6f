"""Findings from a real browser: one lecture, slide by slide, with its controls swept."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Page as Tab
from playwright.sync_api import Route

from ...deck import Deck, Page
from ...deck.catalogues import language_folders
from ...deck.embedding import Embedded
from ...problems import Problem
from ..chromium import NOT_DRAWN, wait_until_drawn
from .findings import on_slide
from .numbers import Comparison
from .programs import failing_programs
from .trials import Trials

PROJECTOR, PHONE = (1280, 720), (390, 664)

_UNDESCRIBED = {
    "widget": (
        "A figure of '{}'",
        "Give it alt=, a title or names for its axes; or fig-alt: in its block.",
    ),
    "cell": ("A cell's figure", "Add #| fig-alt: to the cell, or name its axes."),
    "image": ("The picture {}", 'Describe it: ![](…){fig-alt="…"}.'),
    "diagram": ("A diagram", "Give it a line accDescr: that describes it."),
}


class PageCheck:
    def __init__(self, deck: Deck, page: Page, tab: Tab, trials: Trials) -> None:
        self.deck, self.page, self.tab = deck, page, tab
        self._trials = trials
        # One finding for each fault, however many positions of the controls show it.
        self.findings: dict[tuple[int, str], Problem] = {}
        self._slide = page.lecture.slides[0]
        self._python_runs = False

    def run(self, site: str, after_each_slide: Callable[[], None]) -> list[Problem]:
        self._open(site)
        for index in range(len(self.page.lecture.slides)):
            self._on_a_projector(index)
            after_each_slide()
        self._on_a_phone()
        if self.tab.evaluate("pizarra.python?.hasFallenBack"):
            self._note("Python had to take the slow start, which is not saved for offline use.")
        return [*failing_programs(self.deck, self.page, self.tab), *self.findings.values()]

    def _open(self, site: str) -> None:
        tab = self.tab
        tab.on("pageerror", lambda error: self._note(f"A script failed: {error.message}"))
        elsewhere = re.compile(f"^(?!{re.escape(site)})https?:")
        tab.route(elsewhere, self._refuse)
        tab.set_default_timeout(120_000)
        self._resize(PROJECTOR)
        tab.goto(f"{site}{quote(self.page.folder)}/")
        tab.add_script_tag(content=files(__package__).joinpath("probe.js").read_text("utf-8"))
        if not wait_until_drawn(tab):
            self._note(NOT_DRAWN)
        reason = self._probe("start")
        self._python_runs = not reason
        if reason:
            self._note(f"Python could not start: {reason}")

    def _on_a_projector(self, index: int) -> None:
        self._slide = slide = self.page.lecture.slides[index]
        self._probe("goTo", index)
        for block in slide.widgets if self._python_runs else []:
            if not self.page.widgets[block.id].waits:
                self._sweep(self.page.widgets[block.id])
        for fault in self._probe("overflowInEachTab"):
            self._note(f"At 1280×720, {fault}.")
        for kind, name in self._probe("undescribed"):
            what, remedy = _UNDESCRIBED[kind]
            fault = f"{what.format(name)} says nothing to a screen reader. {remedy}"
            self.findings[slide.line, fault] = replace(
                on_slide(self.page, slide, fault), is_advice=True
            )

    def _on_a_phone(self) -> None:
        self._resize(PHONE)
        for index, slide in enumerate(self.page.lecture.slides):
            self._slide = slide
            self._probe("goTo", index)
            for fault in self._probe("overflowInEachTab"):
                self._note(f"On a phone, {fault}.")

    def _sweep(self, embedded: Embedded) -> None:
        block, loaded = embedded.block, embedded.loaded
        missing = set(embedded.still.frame["untranslated"]) | embedded.locale.untranslated
        comparison = Comparison(embedded)
        for trial in self._trials.of(embedded, self.page.lecture.moves(block.id)):
            seen = self._probe("tryValues", block.id, trial.values, trial.frames)
            spelled = "&".join(f"{name}={text[:24]}" for name, text in trial.values.items())
            where = f" (with {spelled})" if spelled else ""
            faults = list(_failures(block.id, seen))
            if not trial.is_repeat:
                faults += comparison.faults(seen["state"], seen["frame"], seen["readouts"])
            for fault, details in faults:
                self._note(fault, details + where, block.line)
            if seen["error"] and not trial.values:
                break  # it would only fail again, and perhaps slowly
            if not faults:
                self._trials.note_sound(embedded, trial, seen["phrases"])
            for fault in seen["overflow"]:
                self._note(f"At 1280×720, {fault}.", where)
            missing.update(seen["untranslated"])
        self._probe("tryValues", block.id, {}, 1)
        language = self.page.lecture.language
        roots = (loaded.root, self.deck.folder / "widgets")
        if any(language_folders(root, language) for root in roots):
            for label in sorted(missing):
                hint = f"Add it to widgets/lang/{language}/{loaded.path.stem}.toml."
                message = f"The label \"{label}\" has no translation into '{language}'. {hint}"
                self._note(message, line=block.line)

    def _refuse(self, route: Route) -> None:
        self._note(f"The page asks another host for {route.request.url}")
        route.abort()

    def _resize(self, size: tuple[int, int]) -> None:
        self.tab.set_viewport_size({"width": size[0], "height": size[1]})

    def _probe(self, name: str, *arguments: object) -> Any:
        return self.tab.evaluate("([name, all]) => probe[name](...all)", [name, list(arguments)])

    def _note(self, fault: str, where: str = "", line: int | None = None) -> None:
        finding = on_slide(self.page, self._slide, fault + where, line)
        self.findings.setdefault((self._slide.line, re.sub(r"\d+ px", "", fault)), finding)


def _failures(widget_id: str, seen: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if error := seen["error"]:
        file = error.get("file", "").partition("/")[2]
        place = f" at widgets/{file}:{error['line']}" if file and file[0] != "<" else ""
        yield f"'{widget_id}' fails{place}: {error['message']}", ""
    for name in seen["undefined"]:
        yield f"The readout {widget_id}.{name} is NaN", ""
