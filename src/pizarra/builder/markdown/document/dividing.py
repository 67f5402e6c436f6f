"""Cut a lecture into slides: at each `---`, and at headings when they are what divides it."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..dialect import Dialect, is_quartos
from ..options import Options
from ..slides.marp import directives_in
from ..source import Complain, Line, div_step, heading_level, is_blank, is_slide_break, is_widget
from .fences import Comments, is_shown

_CONTAINER = re.compile(r"<(/?)(?:div|aside|details|figure|center|blockquote|script|style|pre)\b")
_CODE_SPAN = re.compile(r"`[^`]*`")


def divide(
    lines: list[Line],
    options: Options,
    comments: Comments,
    dialect: Dialect,
    path: Path,
    warn: Complain,
) -> tuple[list[list[Line]], bool]:
    """The lines of each slide, and whether headings divided them."""
    slides = _cut(lines, ())
    levels = _asked_levels(options, comments)
    if levels is None and dialect is Dialect.PANDOC:  # Quarto fixes what Pandoc works out
        is_fixed = is_quartos(path) or "format" in options
        levels = (1, 2) if is_fixed else _evident_levels(lines) or (1, 2)
    if levels is None and len(slides) == 1:
        levels = _evident_levels(slides[0])
    if levels:
        return _cut(lines, levels), True
    for slide in slides if levels is None else []:
        found = [slide[i] for i, level in _headings(slide) if level == 2]
        if len(found) > 2:
            advice = "Put --- above it, or 'slide-level: 2' in the front matter."
            warn(found[1].number, f"This heading starts no slide, since --- divides them. {advice}")
    return slides, False


def _asked_levels(options: Options, comments: Comments) -> Collection[int] | None:
    directives = (directives_in(text, False) for texts in comments.values() for text in texts)
    asked = [options[key].value for key in ("slide-level", "headingDivider") if key in options]
    asked += (each["headingDivider"] for each in directives if "headingDivider" in each)
    if not asked:
        return None
    levels = [int(digit) for digit in re.findall("[1-6]", str(asked[0]))]
    return range(1, levels[0] + 1) if str(asked[0]).isdecimal() and levels else levels


def _evident_levels(lines: list[Line]) -> Collection[int]:
    """Down to the highest level whose headings mostly have content right under them."""
    shown = [line for line in lines if is_shown(line)]
    headings = {i: level for i, level in _headings(shown) if shown[i].text.strip("# ")}
    for level in (1, 2, 3):
        own = [i for i in headings if headings[i] == level]
        with_content = [i for i in own if i + 1 not in headings and i + 1 < len(shown)]
        if level == 1 and len(own) < max(2, [*headings.values()].count(2)):
            continue  # the lecture's title, or its sections'
        if 2 * len(with_content) > len(own):
            # One slide may well have a title and a subtitle, or a heading and a subheading.
            follows_content = level < 3 and own[0] > 0 and own[0] - 1 not in headings
            is_divided = len(own) > 1 or (follows_content and own[0] != min(headings))
            return range(1, level + 1) if is_divided else ()
    return (1, 2) if [*headings.values()].count(2) > 1 else ()


def _cut(lines: list[Line], levels: Collection[int]) -> list[list[Line]]:
    starts = {i for i, level in _headings(lines) if level in levels}
    slides: list[list[Line]] = [[]]
    for i, line in enumerate(lines):
        if is_slide_break(line.text):
            slides.append([])
            continue
        if i in starts and any(map(is_shown, slides[-1])):
            last = max(j for j, each in enumerate(slides[-1]) if is_shown(each))
            if slides[-1][last].text.strip() in ("***", "___"):  # it was meant to divide them
                del slides[-1][last]
            slides.append([])
        if slides[-1] or not is_blank(line):
            slides[-1].append(line)
    return [slide for slide in slides if slide]


def _headings(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The index and level of each that is in no block, and is not a widget's tab."""
    divs = tags = 0
    has_widget = False
    for i, line in enumerate(lines):
        level = heading_level(line.text)
        if is_slide_break(line.text):
            divs, tags, has_widget = 0, 0, False
        elif level and not divs and not tags and not (has_widget and level > 2):
            has_widget = False
            yield i, level
        has_widget = has_widget or is_widget(line)
        divs = max(divs + div_step(line.text), 0)
        for closing in _CONTAINER.findall(_CODE_SPAN.sub("", line.text)):
            tags = max(tags + (-1 if closing else 1), 0)
