"""Cut a lecture into slides, and each slide into its passages."""

import re
from dataclasses import dataclass, field

from .source import Complain, Line, div_step, is_blank, is_slide_break

_NOTES = re.compile(r" {0,3}(notes?):\s*", re.IGNORECASE)
_TAB = re.compile(r" {0,3}### +(\S.*)")
_NOTES_BLOCK = re.compile(r"\s*:{3,}\s*(?:notes|\{\s*\.notes\s*\})[\s:]*")
_WIDGET = re.compile(r"widget(?![\w-])", re.IGNORECASE)


@dataclass
class Outline:
    line: int
    body: list[Line] = field(default_factory=list)
    widgets: list[Line] = field(default_factory=list)
    message: list[Line] = field(default_factory=list)
    tabs: list[tuple[Line, list[Line]]] = field(default_factory=list)  # heading, body
    notes: list[Line] = field(default_factory=list)


def outline_slides(lines: list[Line], complain: Complain) -> list[Outline]:
    slides: list[list[Line]] = [[]]
    for line in lines:
        if is_slide_break(line.text):
            slides.append([])
        elif slides[-1] or not is_blank(line):
            slides[-1].append(line)
    return [_outline(slide, complain) for slide in slides if slide]


def _outline(lines: list[Line], complain: Complain) -> Outline:
    slide = Outline(lines[0].number)
    passage = slide.body
    open_divs = 0
    lines, notes_blocks = _take_notes_blocks(lines, complain)
    for line in lines:
        in_notes = passage is slide.notes
        open_divs = max(open_divs + div_step(line.text), 0)

        if _is_widget(line) and not in_notes:
            slide.widgets.append(line)
            if open_divs or line.text.strip():
                complain(line.number, "A widget cannot be inside a list, a quote or a ::: block.")
            elif passage is slide.body:
                passage = slide.message
            passage.append(Line(line.number, ""))
        elif not in_notes and (notes := _notes_start(line, passage)):
            passage = slide.notes
            passage.append(Line(line.number, line.text[notes.end() :]))
        elif slide.widgets and not in_notes and not open_divs and _TAB.match(line.text):
            passage = []
            slide.tabs.append((line, passage))
        else:
            passage.append(line)
    slide.notes[:0] = notes_blocks
    for line in filter(_is_widget, slide.notes):
        slide.widgets.append(line)
        complain(line.number, "A widget cannot be in the notes. Move it above them.")
    return slide


def _is_widget(line: Line) -> bool:
    return bool(line.code and _WIDGET.match(line.code.info))


def _take_notes_blocks(lines: list[Line], complain: Complain) -> tuple[list[Line], list[Line]]:
    """The lines outside and inside Pandoc's `::: notes`."""
    outside: list[Line] = []
    inside: list[Line] = []
    depth = opened_at = 0
    for line in lines:
        if depth:
            depth += div_step(line.text)
            inside.append(line if depth else Line(line.number, ""))
        elif _NOTES_BLOCK.fullmatch(line.text):
            depth, opened_at = 1, line.number
            outside.append(Line(line.number, ""))
        else:
            outside.append(line)
    if depth:
        complain(opened_at, "'::: notes' is never closed. Add a line ::: before the next slide.")
    return outside, inside


def _notes_start(line: Line, passage: list[Line]) -> re.Match[str] | None:
    notes = _NOTES.match(line.text)
    mid_sentence = notes and notes[1].islower() and passage and not is_blank(passage[-1])
    return None if mid_sentence else notes
