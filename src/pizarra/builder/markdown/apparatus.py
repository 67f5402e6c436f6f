"""What a lecture's passages share, and so cannot be settled in any one of them."""

from pathlib import Path

from ..problems import Problem
from .lecture import Lecture, Slide
from .options import Options
from .passage import Passage, render_passage
from .references import Reference, references_in, take_references
from .source import Line


class Apparatus:
    def __init__(
        self, lecture: Lecture, deck: Path, options: Options, problems: list[Problem]
    ) -> None:
        self._lecture = lecture
        self._problems = problems
        self._references: dict[str, Reference] = {}

    def take_definitions(self, lines: list[Line]) -> list[Line]:
        """The lecture's lines, before they are cut into slides, less those that only define."""
        self._references, lines = take_references(lines)
        return lines

    def render(self, lines: list[Line], is_notes: bool) -> Passage:
        """Called for each passage in order. The result's lines count from the first of `lines`."""
        first = lines[0].number
        passage = render_passage(
            tuple(Line(number - first, text, code) for number, text, code in lines),
            tuple(
                reference._replace(line=reference.line - first)
                for reference in references_in(lines, self._references)
            ),
        )
        self._problems += (self._lecture.problem(first + n, text) for n, text in passage.complaints)
        return passage

    def end_slide(self, slide: Slide) -> None:
        """Called once a slide's passages are all in it."""

    def finish(self) -> None:
        """Called once the lecture has all its slides."""
