"""Put a lecture's slides together from their passages, and open it with a title slide."""

import html
import re
from dataclasses import replace

from ..dialect import Dialect
from ..document.front_matter import NO
from ..lecture import Slide, Tab
from ..options import Placed, text_option
from ..passages.renderer import Renderer
from ..report import Report
from ..source import Line
from .backdrop import dress
from .look import Look
from .outline import Outline, outline_slide
from .title_slide import byline, plain_text
from .widget_block import read_widget_block

_ONLY_STYLES = re.compile(r"(?:\s*<(style|script)\b(?:(?!</\1>).)*+</\1>)+\s*", re.DOTALL)


class Assembly:
    def __init__(self, report: Report, options: Placed, renderer: Renderer) -> None:
        self._report, self._lecture = report, report.lecture
        self._options = options
        self._renderer = renderer
        self._id_lines: dict[str, int] = {}

    def add(self, line: int, look: Look, lines: list[Line], with_remarks: bool) -> None:
        if look.get("visibility") == "hidden":
            self._lecture.private_lines.update(each.number for each in lines)
            return
        outline = outline_slide(lines, self._report.complain) if lines else Outline(line)
        if not self._renderer.keeps_notes:
            self._lecture.private_lines.update(each.number for each in outline.notes)
        slide = self._slide(outline, look)
        slides = self._lecture.slides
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
        self.dress(slide, look)
        slides.append(slide if self._renderer.keeps_notes else replace(slide, notes=""))

    def open(self, look: Look, dialect: Dialect, by_headings: bool) -> None:
        """Name the lecture, and put what the front matter says of it on a title slide."""
        lecture, given = self._lecture, text_option(self._options, "title")
        first = lecture.slides[0] if lecture.slides else Slide(1)
        headings = (slide.title for slide in lecture.slides if slide.title)
        lecture.title = next(headings, lecture.title)
        opening = Slide(1, lecture.title, f"<h1>{html.escape(lecture.title)}</h1>", level=1)
        if given:
            typed = " ".join(given.text.split())
            heading = self._renderer.inline(Line(given.number, f"# {typed}"))
            opening.body = heading or f"<h1>{html.escape(typed)}</h1>"
            lecture.title = opening.title = plain_text(opening.body) or lecture.title

        # A first `#` is the lecture's title slide, unless it opens a section of another name.
        short, long = sorted((f" {each.title.casefold()} " for each in (lecture, first)), key=len)
        is_same = short == long if dialect is Dialect.PANDOC else short in long
        is_own = first.is_title and (dialect is Dialect.MARP or not by_headings)
        is_same = is_same and (first.is_title or dialect is not Dialect.PANDOC)
        has_one = first.level == 1 and not first.widgets and (is_own or is_same)
        shown = plain_text(first.body.partition("</h1>")[2]) if has_one else ""
        details = byline(self._options, lecture.path, shown, self._renderer.inline)
        if self._options.get("title-slide", ("",))[0] in NO:
            return
        if has_one:
            first.body = first.body.replace("</h1>", f"</h1>{details}", 1)
        elif details or (given and dialect is not Dialect.MARP and by_headings):
            opening.body += details
            opening.is_title = True
            self._renderer.apparatus.end_slide(opening)
            self.dress(opening, look)
            lecture.slides.insert(0, opening)

    def dress(self, slide: Slide, look: Look) -> None:
        logo = text_option(self._options, "logo")
        dress(slide, look, logo, self._renderer.inline, self._report.warn)

    def _slide(self, outline: Outline, look: Look) -> Slide:
        slide = Slide(outline.line, classes=look.classes)
        slide.body, title = self._renderer.render(outline.body, slide)
        slide.message, later_title = self._renderer.render(outline.message, slide)
        slide.title = title or later_title
        first = re.search("<h([1-6])", slide.body + slide.message)
        slide.level = int(first[1]) if first else 0
        for heading, body in outline.tabs:
            tab_title = re.sub(r"^<h3[^>]*>|</h3>$", "", self._renderer.render([heading], slide)[0])
            slide.tabs.append(Tab(tab_title, self._renderer.render(body, slide)[0]))
        self._renderer.render(outline.notes, slide, is_notes=True)
        self._renderer.apparatus.end_slide(slide)

        for line in outline.widgets:
            if not (block := read_widget_block(line, self._report.complain)):
                continue
            id_line = block.key_lines.get("id", block.line)
            if block.id in self._id_lines:
                path, first_use = self._lecture.place(self._id_lines[block.id])
                of_file = "" if path == self._lecture.place(id_line)[0] else f" of {path.name}"
                self._report.complain(
                    id_line,
                    f"The widget id '{block.id}' is already used on line {first_use}{of_file}. "
                    f"Give this one its own, as in id: {block.id}2.",
                )
            self._id_lines.setdefault(block.id, id_line)
            slide.widgets.append(block)
        return slide
