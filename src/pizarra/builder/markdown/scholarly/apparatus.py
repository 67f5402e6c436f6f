"""What a lecture's passages share, and so cannot be settled in any one of them."""

import re
from dataclasses import replace
from pathlib import Path

from ...problems import Problem
from ..dialect import Dialect
from ..files import DeckFiles, FileError
from ..lecture import Lecture, Slide
from ..maths.macros import Macro, macros_in
from ..options import Option, Options
from ..passages.context import Context, Footnote
from ..passages.passage import Passage, render_passage
from ..slides.anchors import name_linked_slides
from ..source import Line
from .bibliography import Bibliography
from .footnotes import footnotes_in, move_to_guide, take_footnotes
from .numbering import Numbering
from .references import Reference, references_in, take_references

_SECTION = re.compile(r"#+ +([^{}]*+)\{[^{}]*?#(sec[-:][\w:-]+)")


class Apparatus:
    def __init__(
        self,
        lecture: Lecture,
        deck: Path,
        options: Options,
        dialect: Dialect,
        problems: list[Problem],
    ) -> None:
        self._lecture = lecture
        self._deck = deck
        self._problems = problems
        self._references: dict[str, Reference] = {}
        self._footnotes: dict[str, Footnote] = {}
        self._next_footnote = 1
        self._numbering = Numbering(self._warn)
        self._bibliography = Bibliography(options, deck, problems, lecture.warnings)
        self._context = Context(
            has_bibliography="bibliography" in options,
            macros=self._macros_of(options),
            dialect=dialect,
        )

    def take_definitions(self, lines: list[Line]) -> list[Line]:
        """The lecture's lines, before they are cut into slides, less those that only define."""
        self._bibliography.narrow_to(lines)
        for line in lines:
            if section := _SECTION.match(line.text):
                self._numbering.name_section(section[2], section[1].strip())
        self._references, lines = take_references(lines)
        self._footnotes, lines = take_footnotes(lines, self._warn)
        return lines

    def render(self, lines: list[Line], is_notes: bool, incremental: bool) -> Passage:
        """Called for each passage in order. The result's lines count from the first of `lines`."""
        first = lines[0].number

        def from_first(lines: list[Line] | tuple[Line, ...]) -> tuple[Line, ...]:
            return tuple(line._replace(number=line.number - first) for line in lines)

        footnotes = footnotes_in(lines, self._footnotes)
        with_footnotes = [*lines, *(line for footnote in footnotes for line in footnote.lines)]
        context = self._context._replace(
            references=tuple(
                reference._replace(line=reference.line - first)
                for reference in references_in(with_footnotes, self._references)
            ),
            footnotes=tuple(Footnote(label, from_first(text)) for label, text in footnotes),
            first_footnote=self._next_footnote,
            works=tuple(self._bibliography.works_in(with_footnotes)),
            incremental=incremental and not is_notes,
        )
        passage = render_passage(from_first(lines), context)

        self._context = self._context._replace(macros=passage.macros)
        self._next_footnote += passage.footnotes
        self._problems += (self._lecture.problem(first + n, text) for n, text in passage.complaints)
        for number, text in passage.warnings:
            self._warn(first + number, text)
        if not is_notes:
            self._bibliography.note_cited(context.works, passage.html)
        return replace(
            passage,
            html=self._numbering.count(passage.html, passage.marks, first, not is_notes),
            notes=self._numbering.count(passage.notes, passage.marks, first, False),
        )

    def end_slide(self, slide: Slide) -> None:
        """Called once a slide's passages are all in it."""
        self._next_footnote = 1

    def add_references(self) -> list[Slide]:
        """Called once the lecture has its own slides. Gives any that it adds to them."""
        return self._bibliography.add_to(self._lecture.slides)

    def finish(self) -> None:
        """Called once the lecture has all its slides."""
        for slide in self._lecture.slides:
            slide.rewrite(self._numbering.link)
            if slide.widgets:
                move_to_guide(slide)
        name_linked_slides(self._lecture, self._warn)

    def _warn(self, line: int, message: str) -> None:
        self._lecture.warnings.append(self._lecture.problem(line, message))

    def _macros_of(self, options: Options) -> tuple[Macro, ...]:
        header = options.get("header-includes")
        macros = macros_in(header.value)[0] if header else []
        if not (option := options.get("macros")):
            return tuple(macros)
        for value in option.value if isinstance(option.value, list) else [option.value]:
            if isinstance(value, str) and value.endswith((".tex", ".sty")):
                macros += macros_in(self._text_of(value, option))[0]
                continue
            own, rest = macros_in(value)
            macros += own
            if unread := rest.strip("$ \n"):
                message = (
                    f"'{unread.splitlines()[0]}' defines no macro. "
                    r"Write each as \newcommand{\R}{\mathbb{R}}, or as R: '\mathbb{R}'."
                )
                self._lecture.warnings.append(Problem(option.path, option.line, message))
        return tuple(macros)

    def _text_of(self, name: str, option: Option) -> str:
        files, folder = DeckFiles(self._deck.resolve()), option.path.parent.resolve()
        if not files.has(name, folder) and files.has(f"/slides/{name}", folder):
            name = f"/slides/{name}"  # deck.yaml's, which come joined to the lecture's
        try:
            return files.find(name, folder).read_text(encoding="utf-8-sig", errors="replace")
        except FileError as error:
            self._problems.append(Problem(option.path, option.line, str(error)))
            return ""
