"""Read one lecture from top to bottom, noting each problem and carrying on."""

import html
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ..problems import Problem
from .apparatus import Apparatus
from .backdrop import dress
from .context import Address
from .dialect import Dialect, dialect_of
from .dividing import divide
from .embeds import with_embeds
from .files import DeckFiles, composed
from .front_matter import NO, folder_language, split_front_matter
from .includes import Includes
from .lecture import Lecture, Slide, Tab
from .leftovers import name_leftovers
from .links import Links
from .look import Look, Looks
from .options import Options, overlaid
from .outline import Outline, outline_slide
from .programs import take_programs
from .respelling import respelled
from .source import Line, is_blank, read_lines
from .title_slide import byline, mark_title_slides, plain_text
from .widget_block import read_widget_block

_MANY = 3
_ONLY_STYLES = re.compile(r"(?:\s*<(style|script)\b(?:(?!</\1>).)*+</\1>)+\s*", re.DOTALL)


def read_lecture(
    path: Path,
    deck: Path,
    *,
    notes: bool = True,
    drafts: bool = True,
    shared: Mapping[str, Options] | None = None,
) -> tuple[Lecture, list[Problem]]:
    """As much of the lecture as can be read, and all that is wrong with it.

    Without `notes`, nothing of them is kept. Without `drafts`, a draft is read no further.
    `shared` has the deck's options: under "" for every lecture, and under a language for its own.
    """
    reader = _Reader(path, deck, notes)
    try:
        reader.read(drafts, shared or {})
    except OSError as error:
        reader.complain(1, f"The file cannot be read: {error.strerror}.")
    reader.lecture.warnings[:] = _folded(reader.lecture.warnings)
    return reader.lecture, sorted(dict.fromkeys(reader.problems), key=lambda p: p.line or 0)


def _folded(warnings: list[Problem]) -> Iterator[Problem]:
    """In the file's order. What is said of many lines is said once, and lists them."""
    alike: dict[tuple[object, str], list[Problem]] = {}
    for warning in sorted(dict.fromkeys(warnings), key=lambda each: each.line or 0):
        alike.setdefault((warning.path, warning.message), []).append(warning)
    for first, *others in alike.values():
        if len(others) < _MANY:
            yield from (first, *others)
        else:
            lines = ", ".join(str(each.line) for each in others)
            yield replace(first, message=f"{first.message} Also on lines {lines}.")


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
        self._files = DeckFiles(deck.resolve())

    def complain(self, line: int, message: str) -> None:
        self.problems.append(self.lecture.problem(line, message))

    def warn(self, line: int, message: str) -> None:
        self.lecture.warnings.append(self.lecture.problem(line, message))

    def read(self, drafts: bool, shared: Mapping[str, Options]) -> None:
        lecture = self.lecture
        if not lecture.path.resolve().is_relative_to(self._deck.resolve()):
            self.complain(1, "This file is outside the deck's folder. Copy it into the deck.")
            return
        front, options, lines = split_front_matter(
            read_lines(lecture.path, self.complain), lecture.path, self.complain, self.warn
        )
        lecture.language = front.get("lang", lecture.language)
        lecture.description = front.get("description", "")
        lecture.cover = front.get("cover")
        lecture.is_draft = "draft" in front
        if lecture.is_draft and not drafts:
            return

        for language in (lecture.language, ""):
            options = overlaid(shared.get(language, {}), options)
        self._options = {
            key: (o.value, self._line_of(o.path, o.line)) for key, o in options.items()
        }
        includes = Includes(lecture, self._deck, self.complain, self.warn)
        lines = list(includes.gather(lines, (lecture.path.resolve(),)))
        dialect = dialect_of(lecture.path, options, lines, includes.comments)
        self._apparatus = Apparatus(lecture, self._deck, options, dialect, self.problems)
        lines = respelled(lines, dialect, self._separators(), includes.comments, self.warn)
        lecture.programs, lines = take_programs(lines, self._options, self.complain, self.warn)
        lines = self._apparatus.take_definitions(with_embeds(lines, self.complain, self.warn))
        slides, by_headings = divide(
            lines, options, includes.comments, dialect, lecture.path, self.warn
        )

        looks = Looks(self._options, includes.comments, dialect is Dialect.MARP, self.warn)
        title_look = looks.of_title_slide()
        for lines in slides:
            self._add_slide(lines[0].number, *looks.take(lines), with_remarks=drafts)
        mark_title_slides(lecture.slides, bool(lecture.cover))
        self._open(title_look, dialect, by_headings)
        for slide in self._apparatus.add_references():
            dress(slide, looks.take([])[0], self._option("logo"), self._inline, self.warn)
        self._apparatus.finish()
        if not lecture.slides and not self.problems:
            self.complain(1, "The file has no slides. Start one with a heading: # Title")

    def _line_of(self, path: Path, line: int) -> int:
        return line if path == self.lecture.path else self.lecture.add_source(path) + line

    def _option(self, key: str) -> Line | None:
        value, line = self._options.get(key, (None, 0))
        if isinstance(value, dict):  # as Quarto may give a logo
            value = value.get("path")
        return Line(line, value) if isinstance(value, str) and value not in ("", "false") else None

    def _separators(self) -> set[str]:
        """reveal.js takes patterns, which are nearly always one line of plain text."""
        found = set()
        for pattern in filter(None, map(self._option, ("separator", "verticalSeparator"))):
            text = re.sub(r"\\[rn]\??|\\s[*+]?|[\\^$\r\n]", "", pattern.text).strip()
            if not text or re.search(r"[(\[{|]", text):
                self.warn(pattern.number, "This separator is not read. Write --- between slides.")
            found.add(re.sub(r"^<!--\s*(.*?)\s*-->$", r"<!--\1-->", text))
        return found - {""}

    def _add_slide(self, line: int, look: Look, lines: list[Line], with_remarks: bool) -> None:
        if look.get("visibility") == "hidden":
            return
        outline = outline_slide(lines, self.complain) if lines else Outline(line)
        slide = self._slide(outline, look)
        slides = self.lecture.slides
        if slides and _ONLY_STYLES.fullmatch(slides[-1].body) and not slides[-1].widgets:
            slide.body += slides.pop().body
        has_picture = look.pictures or any(
            key.startswith("background") and given.number >= line
            for key, given in look.settings.items()
        )
        if not (slide.body or slide.widgets or slide.notes or has_picture):
            return
        if with_remarks:  # Marp's notes are comments, and those are never published
            slide.notes += "".join(f"<p>{html.escape(text)}</p>" for text in look.remarks)
        if outline.footer:
            text = " ".join(each.text.strip() for each in outline.footer).strip()
            look.settings["footer"] = Line(outline.footer[0].number, text)
        dress(slide, look, self._option("logo"), self._inline, self.warn)
        slides.append(slide if self._keeps_notes else replace(slide, notes=""))

    def _open(self, look: Look, dialect: Dialect, by_headings: bool) -> None:
        """Name the lecture, and put what the front matter says of it on a title slide."""
        lecture, given = self.lecture, self._option("title")
        first = lecture.slides[0] if lecture.slides else Slide(1)
        headings = (slide.title for slide in lecture.slides if slide.title)
        lecture.title = next(headings, lecture.title)
        opening = Slide(1, lecture.title, f"<h1>{html.escape(lecture.title)}</h1>", level=1)
        if given:
            typed = " ".join(given.text.split())
            heading = self._inline(Line(given.number, f"# {typed}"))
            opening.body = heading or f"<h1>{html.escape(typed)}</h1>"
            lecture.title = opening.title = plain_text(opening.body) or lecture.title

        # A first `#` is the lecture's title slide, unless it opens a section of another name.
        short, long = sorted((f" {each.title.casefold()} " for each in (lecture, first)), key=len)
        is_same = short == long if dialect is Dialect.PANDOC else short in long
        is_own = first.is_title and (dialect is Dialect.MARP or not by_headings)
        is_same = is_same and (first.is_title or dialect is not Dialect.PANDOC)
        has_one = first.level == 1 and not first.widgets and (is_own or is_same)
        shown = plain_text(first.body.partition("</h1>")[2]) if has_one else ""
        details = byline(self._options, lecture.path, shown, self._inline)
        if self._options.get("title-slide", ("",))[0] in NO:
            return
        if has_one:
            first.body = first.body.replace("</h1>", f"</h1>{details}", 1)
        elif details or (given and dialect is not Dialect.MARP and by_headings):
            opening.body += details
            opening.is_title = True
            self._apparatus.end_slide(opening)
            dress(opening, look, self._option("logo"), self._inline, self.warn)
            lecture.slides.insert(0, opening)

    def _inline(self, line: Line, required: bool = False) -> str:
        """A setting's text as HTML. Unless it is required, a fault gives a warning and no HTML."""
        rows = [row.removeprefix("|").strip() for row in line.text.strip().split("\n")]
        text = ("<br>" if line.text.startswith("|") else " ").join(rows)
        if not text.startswith("# "):  # "1. Mai 2027" is not a list
            text = re.sub(r"^([0-9]+)([.)] )|^([-+>] )", r"\1\\\2\3", text)
        known = len(self.problems)
        markup = self._render([Line(line.number, text)], Slide(line.number))[0]
        if not required and self.problems[known:]:
            self.lecture.warnings += self.problems[known:]
            del self.problems[known:]
            return ""
        return re.sub(r"^<p>|</p>$", "", markup)

    def _slide(self, outline: Outline, look: Look) -> Slide:
        slide = Slide(outline.line, classes=look.classes)
        slide.body, title = self._render(outline.body, slide)
        slide.message, later_title = self._render(outline.message, slide)
        slide.title = title or later_title
        first = re.search("<h([1-6])", slide.body + slide.message)
        slide.level = int(first[1]) if first else 0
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
                path, first_use = self.lecture.place(self._id_lines[block.id])
                of_file = "" if path == self.lecture.place(id_line)[0] else f" of {path.name}"
                self.complain(
                    id_line,
                    f"The widget id '{block.id}' is already used on line {first_use}{of_file}. "
                    f"Give this one its own, as in id: {block.id}2.",
                )
            self._id_lines.setdefault(block.id, id_line)
            slide.widgets.append(block)
        return slide

    def _render(self, lines: list[Line], slide: Slide, is_notes: bool = False) -> tuple[str, str]:
        """A passage's HTML and its first heading. Any notes in it go to the slide's."""
        if all(map(is_blank, lines)):
            return "", ""
        first = lines[0].number
        passage = self._apparatus.render(lines, is_notes, "incremental" in slide.classes)
        self.lecture.live_numbers += [
            replace(live, line=first + live.line) for live in passage.live_numbers
        ]
        shown, notes = (
            ("", passage.html + passage.notes) if is_notes else (passage.html, passage.notes)
        )
        name_leftovers(shown, lines, self.warn)
        addresses = tuple(self._from_lecture(each, first) for each in passage.addresses)
        slide.notes += self._notes_links.resolve(notes, addresses, first)
        return self._links.resolve(shown, addresses, first), passage.heading

    def _from_lecture(self, address: Address, first_line: int) -> Address:
        """A file that lies beside the included file that names it, as the lecture would name it."""
        source = self.lecture.place(first_line + address.line)[0]
        if source == self.lecture.path or address.url.startswith("/"):
            return address
        name = composed(unquote(re.split("[?#]", address.url)[0]))
        if not self._files.has(name, source.parent.resolve()):
            return address
        folder = Path(os.path.relpath(source.parent, self.lecture.path.parent))
        return address._replace(url=f"{folder.as_posix()}/{address.url}")
