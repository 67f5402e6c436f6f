"""Cut a slide into its passages."""

import re
from dataclasses import dataclass, field

from ..source import LIST_MARKER, Complain, Line, div_step, is_blank, is_widget

_NOTES = re.compile(r" {0,3}(notes?)\s?:(?!:)\s*", re.IGNORECASE)
_ITEM = re.compile(rf" *{LIST_MARKER} ")
_TAB = re.compile(r" {0,3}### +(\S.*)")
_NAMED_BLOCK = r"(?i)\s*:{{3,}}\s*(?:{0}|\{{(?:[^{{}}]*\s)?\.?{0}(?:\s[^{{}}]*)?\}})[\s:]*"
_BLOCK_NAMES = {"notes": "(?:notes|notas|notizen|speaker-?notes)", "footer": "footer"}


@dataclass
class Outline:
    line: int
    body: list[Line] = field(default_factory=list)
    widgets: list[Line] = field(default_factory=list)
    message: list[Line] = field(default_factory=list)
    tabs: list[tuple[Line, list[Line]]] = field(default_factory=list)  # heading, body
    notes: list[Line] = field(default_factory=list)
    footer: list[Line] = field(default_factory=list)


def outline_slide(lines: list[Line], complain: Complain) -> Outline:
    slide = Outline(lines[0].number)
    passage = slide.body
    open_divs = 0
    in_list = False
    lines, notes_blocks = _take_blocks(lines, "notes", complain)
    lines, slide.footer = _take_blocks(lines, "footer", complain)
    for line in lines:
        in_notes = passage is slide.notes
        open_divs = max(open_divs + div_step(line.text), 0)
        in_list = bool(_ITEM.match(line.text)) or (in_list and not line.text[:1].strip())

        if is_widget(line) and not in_notes:
            slide.widgets.append(line)
            if open_divs or line.text.strip():
                complain(line.number, "A widget cannot be inside a list, a quote or a ::: block.")
            elif passage is slide.body:
                passage = slide.message
            passage.append(Line(line.number, ""))
        elif not in_notes and not in_list and (notes := _notes_start(line, passage)):
            passage = slide.notes
            passage.append(Line(line.number, line.text[notes.end() :]))
        elif slide.widgets and not in_notes and not open_divs and _TAB.match(line.text):
            passage = []
            slide.tabs.append((line, passage))
        else:
            passage.append(line)
    slide.notes[:0] = notes_blocks
    for line in filter(is_widget, slide.notes):
        slide.widgets.append(line)
        complain(line.number, "A widget cannot be in the notes. Move it above them.")
    return slide


def _take_blocks(lines: list[Line], name: str, complain: Complain) -> tuple[list[Line], list[Line]]:
    """The lines outside and inside the ::: blocks of that name."""
    opening = re.compile(_NAMED_BLOCK.format(_BLOCK_NAMES[name]))
    outside: list[Line] = []
    inside: list[Line] = []
    depth = opened_at = 0
    for line in lines:
        if depth:
            depth += div_step(line.text)
            inside.append(line if depth else Line(line.number, ""))
        elif opening.fullmatch(line.text):
            depth, opened_at = 1, line.number
            outside.append(Line(line.number, ""))
        else:
            outside.append(line)
    if depth:
        complain(opened_at, f"'::: {name}' is never closed. Add a line ::: before the next slide.")
    return outside, inside


def _notes_start(line: Line, passage: list[Line]) -> re.Match[str] | None:
    notes = _NOTES.match(line.text)
    mid_sentence = notes and notes[1].islower() and passage and not is_blank(passage[-1])
    return None if mid_sentence else notes
