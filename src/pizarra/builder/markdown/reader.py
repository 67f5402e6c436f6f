"""Read one lecture from top to bottom, noting each problem and carrying on."""

import re
from dataclasses import replace
from pathlib import Path

from ..problems import Problem
from .apparatus import Apparatus
from .embeds import with_embeds
from .fences import gather_code
from .files import composed
from .front_matter import folder_language, split_front_matter
from .lecture import Lecture, Slide, Tab
from .links import Links
from .outline import Outline, outline_slides
from .programs import take_programs
from .source import Line, is_blank, read_lines
from .widget_block import read_widget_block


def read_lecture(
    path: Path, deck: Path, *, notes: bool = True, drafts: bool = True
) -> tuple[Lecture, list[Problem]]:
    """As much of the lecture as can be read, and all that is wrong with it.

    Without `notes`, nothing of them is kept. Without `drafts`, a draft is read no further.
    """
    reader = _Reader(path, deck, notes)
    try:
        reader.read(drafts)
    except OSError as error:
        reader.complain(1, f"The file cannot be read: {error.strerror}.")
    return reader.lecture, sorted(dict.fromkeys(reader.problems), key=lambda p: p.line or 0)


class _Reader:
    def __init__(self, path: Path, deck: Path, notes: bool) -> None:
        self.lecture = Lecture(path, composed(path.stem), folder_language(path.parent.name) or "en")
        self.problems: list[Problem] = []
        self._deck = deck
        self._links = Links(self.lecture, deck, self.complain)
        # What private notes link to is checked all the same, and noted where nothing reads it.
        unpublished = replace(self.lecture, files={}, linked=[])
        self._notes_links = self._links if notes else Links(unpublished, deck, self.complain)
        self._keeps_notes = notes
        self._id_lines: dict[str, int] = {}

    def complain(self, line: int, message: str) -> None:
        self.problems.append(self.lecture.problem(line, message))

    def warn(self, line: int, message: str) -> None:
        self.lecture.warnings.append(self.lecture.problem(line, message))

    def read(self, drafts: bool) -> None:
        lecture = self.lecture
        if not lecture.path.resolve().is_relative_to(self._deck.resolve()):
            self.complain(1, "This file is outside the deck's folder. Copy it into the deck.")
            return
        front, options, lines = split_front_matter(
            read_lines(lecture.path, self.complain), lecture.path, self.complain
        )
        lecture.language = front.get("lang", lecture.language)
        lecture.description = front.get("description", "")
        lecture.cover = front.get("cover")
        lecture.is_draft = "draft" in front
        if lecture.is_draft and not drafts:
            return

        self._apparatus = Apparatus(lecture, self._deck, options, self.problems)
        lines = gather_code(lines, self.complain)
        lecture.programs, lines = take_programs(lines, self.complain, self.warn)
        lines = self._apparatus.take_definitions(with_embeds(lines, self.complain, self.warn))
        for outline in outline_slides(lines, self.complain):
            slide = self._slide(outline)
            if slide.body or slide.widgets or slide.notes:
                lecture.slides.append(slide if self._keeps_notes else replace(slide, notes=""))
        self._apparatus.finish()
        headings = (slide.title for slide in lecture.slides if slide.title)
        lecture.title = front.get("title") or next(headings, lecture.title)
        if not lecture.slides and not self.problems:
            self.complain(1, "The file has no slides. Start one with a heading: # Title")

    def _slide(self, outline: Outline) -> Slide:
        slide = Slide(outline.line)
        slide.body, title = self._render(outline.body, slide)
        slide.message, later_title = self._render(outline.message, slide)
        slide.title = title or later_title
        for heading, body in outline.tabs:
            tab_title = re.sub(r"^<h3[^>]*>|</h3>$", "", self._render([heading], slide)[0])
            slide.tabs.append(Tab(tab_title, self._render(body, slide)[0]))
        self._render(outline.notes, slide, is_notes=True)
        self._apparatus.end_slide(slide)

        for line in outline.widgets:
            if not (block := read_widget_block(line, self.complain)):
                continue
            id_line = block.key_lines.get("id", block.line)
            if block.id in self._id_lines:
                self.complain(
                    id_line,
                    f"The widget id '{block.id}' is already used on line "
                    f"{self._id_lines[block.id]}. Give this one its own, as in id: {block.id}2.",
                )
            self._id_lines.setdefault(block.id, id_line)
            slide.widgets.append(block)
        return slide

    def _render(self, lines: list[Line], slide: Slide, is_notes: bool = False) -> tuple[str, str]:
        """A passage's HTML and its first heading. Any notes in it go to the slide's."""
        if all(map(is_blank, lines)):
            return "", ""
        first = lines[0].number
        passage = self._apparatus.render(lines, is_notes)
        self.lecture.live_numbers += [
            replace(live, line=first + live.line) for live in passage.live_numbers
        ]
        shown, notes = (
            ("", passage.html + passage.notes) if is_notes else (passage.html, passage.notes)
        )
        slide.notes += self._notes_links.resolve(notes, passage.addresses, first)
        return self._links.resolve(shown, passage.addresses, first), passage.heading
