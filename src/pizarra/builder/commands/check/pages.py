"""Findings from a real browser: one lecture, slide by slide, with its controls swept."""

import re
from collections.abc import Iterator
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

PROJECTOR, PHONE = (1280, 720), (390, 664)
FRAMES_OF_A_STREAM = 3  # in the sweep; as the slide has it, a stream runs to its end


class PageCheck:
    def __init__(self, deck: Deck, page: Page, tab: Tab, finished_streams: set[object]) -> None:
        self.deck, self.page, self.tab = deck, page, tab
        self.finished_streams = finished_streams
        # One finding for each fault, however many positions of the controls show it.
        self.findings: dict[tuple[int, str], Problem] = {}
        self._slide = page.lecture.slides[0]
        self._python_runs = False

    def open(self, site: str) -> None:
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

    def slide(self, index: int) -> None:
        self._slide = slide = self.page.lecture.slides[index]
        self._probe("goTo", index)
        for block in slide.widgets if self._python_runs else []:
            self._sweep(self.page.widgets[block.id])
        for fault in self._probe("overflowInEachTab"):
            self._note(f"At 1280×720, {fault}.")

    def on_a_phone(self) -> None:
        self._resize(PHONE)
        for index, slide in enumerate(self.page.lecture.slides):
            self._slide = slide
            self._probe("goTo", index)
            for fault in self._probe("overflowInEachTab"):
                self._note(f"On a phone, {fault}.")

    def _sweep(self, embedded: Embedded) -> None:
        block, loaded = embedded.block, embedded.loaded
        # A translation runs the same numbers; there one frame shows its words.
        run = (loaded.path, loaded.name, *embedded.state.items())
        frames, later = (1, 1) if run in self.finished_streams else (None, FRAMES_OF_A_STREAM)
        self.finished_streams.add(run)
        missing = set(embedded.still.frame["untranslated"]) | embedded.locale.untranslated
        comparison = Comparison(embedded)
        for values in self._trials(embedded):
            seen = self._probe("tryValues", block.id, values, frames)
            frames = later
            spelled = "&".join(f"{name}={text[:24]}" for name, text in values.items())
            where = f" (with {spelled})" if spelled else ""
            for fault, details in comparison.faults(seen["state"], seen["frame"], seen["readouts"]):
                self._note(fault, details + where, block.line)
            if error := seen["error"]:
                file = error.get("file", "").partition("/")[2]
                place = f" at widgets/{file}:{error['line']}" if file else ""
                self._note(f"'{block.id}' fails{place}: {error['message']}", where, block.line)
                if not values:
                    break  # it would only fail again, and perhaps slowly
            for name in seen["undefined"]:
                self._note(f"The readout {block.id}.{name} is NaN", where, block.line)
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

    def _trials(self, embedded: Embedded) -> Iterator[dict[str, str]]:
        """The slide as it is, each control's ends alone, all of them together, and the links."""
        yield {}
        ends = {name: control.extremes() for name, control in embedded.shown.items()}
        for name, texts in ends.items():
            yield from ({name: text} for text in texts if text != embedded.state[name])
        if sum(map(bool, ends.values())) > 1:
            yield from ({n: texts[end] for n, texts in ends.items() if texts} for end in (0, -1))
        yield from self.page.lecture.moves(embedded.block.id)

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
