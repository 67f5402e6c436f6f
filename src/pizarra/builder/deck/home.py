"""Where a lecture's cells find their modules and data: in widgets/, or else beside a notebook."""

import ast
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ...kit.running.loading import NOTEBOOK
from ..files import is_hidden
from ..markdown.lecture import Lecture, is_lecture
from ..widgets.answers import Ran
from ..widgets.datafiles import name_in
from ..widgets.discovery import MAX_FILE_MB, beside, is_publishable
from ..widgets.imports import imports_in
from ..widgets.loaded import Library


class Data(NamedTuple):
    name: str  # from the cells' folder
    path: Path
    lines: set[int]  # of the cell, at which it was opened


class Home:
    def __init__(self, lecture: Lecture, library: Library, cells: list[ast.Module]) -> None:
        self._deck = library.deck
        self.package, self.folder = library.own
        if lecture.is_notebook:
            imported = {one.top for tree in cells for one in imports_in(tree) if not one.level}
            self.package, self.folder = NOTEBOOK, beside(lecture.path, imported)

    def publishable(self, spelled: str) -> Path | None:
        """The file that the code names so, if it may go into the site."""
        if self.package == NOTEBOOK:
            path = Path(spelled)
            is_own = path.is_file() and is_publishable(path.resolve(), self._deck)
            found = [path] if is_own and not is_lecture(path) else []
        else:
            name = normalize("NFC", spelled)
            found = [path for path in self.folder.files if normalize("NFC", str(path)) == name]
        return next((path for path in found if path.stat().st_size <= MAX_FILE_MB * 2**20), None)

    def files(self, ran: Ran) -> tuple[list[Data], list[str]]:
        """Those that a cell opens and that may be published, and the names of the others.

        A notebook that lists a folder must find the same in the browser, so all of that goes too.
        """
        found, lacking = [], []
        for spelled in ran.opened:
            path, is_listed = Path(spelled), self.package == NOTEBOOK and Path(spelled).is_dir()
            if is_listed and self.folder.root.is_relative_to(path):
                lacking.append(f"the other files in {path.name}/")
                continue
            inside = (
                (each for each in path.iterdir() if not is_hidden(each, path))
                if is_listed
                else [path]
            )
            for each in sorted(inside):
                if file := self.publishable(str(each)):
                    found.append(
                        Data(name_in(self.folder.root, each), file, ran.lines.get(spelled, set()))
                    )
                elif each.is_file():
                    lacking.append(each.name)
        return found, lacking

    def remedy(self, name: str) -> str:
        if name.startswith("the other files"):
            return "It lists a folder that holds the notebook. Move its data to one of their own."
        place = f"{self._deck.name}/" if self.package == NOTEBOOK else "widgets/"
        return (
            f"The browser will not have {name}. "
            f"Only files in {place}, up to {MAX_FILE_MB} MB, are published."
        )
