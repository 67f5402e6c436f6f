"""Findings about cells and exercises: what ran in the build must also run in a browser."""

from collections.abc import Iterator
from importlib.resources import files

from playwright.sync_api import Page as Tab

from ...deck import Deck, Page
from ...deck.catalogues import language_folders
from ...problems import Problem


def failing_programs(deck: Deck, page: Page, tab: Tab) -> Iterator[Problem]:
    if not page.exercises and not page.cells.steps:
        return
    solutions = {e.block.id: e.proved.standalone for e in page.exercises.values()}
    script = files(__package__).joinpath("programs.js").read_text("utf-8")
    proved = (e.proved for each in deck.pages for e in each.exercises.values())
    spares = {each.file: each.standalone for each in proved if each.file in deck.secrets.withheld}
    faults = tab.evaluate(script, [solutions, spares])
    for exercise in page.exercises.values():
        if fault := faults["exercises"].get(exercise.block.id):
            message = f"The solution of '{exercise.block.name}' fails in the browser: {fault}"
            yield page.lecture.problem(exercise.block.line, message)
    for (cell, _), fault in zip(page.cells.steps, faults["cells"], strict=False):
        if fault and not cell.error:
            yield page.lecture.problem(cell.block.line, f"This cell fails in the browser: {fault}")


def untranslated_exercises(deck: Deck) -> Iterator[Problem]:
    for page in deck.pages:
        language = page.lecture.language
        for exercise in page.exercises.values():
            loaded = exercise.proved.loaded
            if any(language_folders(r, language) for r in (loaded.root, deck.folder / "widgets")):
                hint = f"Add it to widgets/lang/{language}/{loaded.path.stem}.toml."
                for text in sorted(exercise.proved.locale.untranslated):
                    message = f"The text \"{text}\" has no translation into '{language}'. {hint}"
                    yield page.lecture.problem(exercise.block.line, message)
