"""Links to a slide by its heading, as in `[Back](#/the-mean)`, which Pandoc and GitHub allow."""

import html
import re
from urllib.parse import unquote

from ..lecture import Lecture, Slide
from ..source import Complain

_LINK = re.compile(r'<a (?![^<>]*class="reference")[^<>]*?\bhref="#/?([^"/]+)')
_ID = re.compile(r"""\s(?:id|name)=["']?([^"'\s<>]+)""")


def name_linked_slides(lecture: Lecture, warn: Complain) -> None:
    """Only those slides are named, so that the rest keep their numbers as addresses."""
    slides = lecture.slides
    links = [(slide, unquote(html.unescape(name))) for slide in slides for name in _names(slide)]
    if not links:
        return
    ids = {name for slide in slides for name in _ID.findall("".join(slide.markup))}
    ids |= {slide.id for slide in slides} | {w.id for slide in slides for w in slide.widgets}
    for slide, name in links:
        if name in ids or name.isdecimal():
            continue
        named = (each for each in slides if not each.id and _letters(each.title) == _letters(name))
        if target := next(named, None):
            target.id = name
            ids.add(name)
        else:
            advice = f"End a heading with {{#{name}}}, or correct the link."
            warn(slide.line, f"A link on this slide leads to '#{name}', which names none. {advice}")


def _names(slide: Slide) -> list[str]:
    return _LINK.findall("".join(slide.markup))


def _letters(text: str) -> str:
    """The tools differ over punctuation, and over the number that starts a heading."""
    return re.sub(r"^[\W\d_]+|[\W_]", "", text).casefold()
