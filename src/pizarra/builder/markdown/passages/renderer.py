"""A lecture's passages as finished HTML: numbered, and with their addresses on the site."""

import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ..files import DeckFiles, composed
from ..lecture import Slide
from ..media.links import Links
from ..report import Report
from ..scholarly.apparatus import Apparatus
from ..source import Line, is_blank
from .context import Address
from .leftovers import name_leftovers


class Renderer:
    def __init__(self, report: Report, deck: Path, apparatus: Apparatus, notes: bool) -> None:
        self.apparatus = apparatus
        self.keeps_notes = notes
        self._report, self._lecture = report, report.lecture
        self._files = DeckFiles(deck.resolve())
        self._links = Links(self._lecture, deck, report.complain)
        # What private notes link to is checked all the same, and noted where nothing reads it.
        unpublished = replace(self._lecture, files={}, linked=[])
        self._notes_links = self._links if notes else Links(unpublished, deck, report.complain)

    def render(self, lines: list[Line], slide: Slide, is_notes: bool = False) -> tuple[str, str]:
        """A passage's HTML and its first heading. Any notes in it go to the slide's."""
        if all(map(is_blank, lines)):
            return "", ""
        first = lines[0].number
        passage = self.apparatus.render(lines, is_notes, "incremental" in slide.classes)
        self._lecture.live_numbers += [
            replace(live, line=first + live.line) for live in passage.live_numbers
        ]
        shown, notes = (
            ("", passage.html + passage.notes) if is_notes else (passage.html, passage.notes)
        )
        name_leftovers(shown, lines, self._report.warn)
        addresses = tuple(self._from_lecture(each, first) for each in passage.addresses)
        slide.notes += self._notes_links.resolve(notes, addresses, first)
        return self._links.resolve(shown, addresses, first), passage.heading

    def inline(self, line: Line, required: bool = False) -> str:
        """A setting's text as HTML. Unless it is required, a fault gives a warning and no HTML."""
        rows = [row.removeprefix("|").strip() for row in line.text.strip().split("\n")]
        text = ("<br>" if line.text.startswith("|") else " ").join(rows)
        if not text.startswith("# "):  # "1. Mai 2027" is not a list
            text = re.sub(r"^([0-9]+)([.)] )|^([-+>] )", r"\1\\\2\3", text)
        known = len(self._report.problems)
        markup = self.render([Line(line.number, text)], Slide(line.number))[0]
        if not required and self._report.problems[known:]:
            self._lecture.warnings += self._report.problems[known:]
            del self._report.problems[known:]
            return ""
        return re.sub(r"^<p>|</p>$", "", markup)

    def _from_lecture(self, address: Address, first_line: int) -> Address:
        """A file that lies beside the included file that names it, as the lecture would name it."""
        source = self._lecture.place(first_line + address.line)[0]
        if source == self._lecture.path or address.url.startswith("/"):
            return address
        name = composed(unquote(re.split("[?#]", address.url)[0]))
        if not self._files.has(name, source.parent.resolve()):
            return address
        folder = Path(os.path.relpath(source.parent, self._lecture.path.parent))
        return address._replace(url=f"{folder.as_posix()}/{address.url}")
