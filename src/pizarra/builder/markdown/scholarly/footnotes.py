"""`[^label]: …` may stand anywhere in the file. It is shown on each slide that calls it."""

import re
from collections.abc import Sequence

from ..lecture import Slide, Tab
from ..passages.context import Collector, Footnote
from ..source import Complain, Line, indent_of, is_blank

CALL = r"\[\^([^\s\[\]]++)\]"
INLINE = r"\^\[((?:[^\[\]\x02]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]){1,5000}+)\](?![({])"

_DEFINITION = re.compile(rf" {{0,3}}{CALL}: *(.*)")
_NEW_BLOCK = re.compile(r" *(?:[-*+#>|<]|:::|\. \. \.|\[[^\]]*\]:|\d+[.)] |notes? ?:|\?\?\?)", re.I)
_LIST = re.compile(r'<ol class="footnotes".*?</ol><!--footnotes-->', re.DOTALL)


def take_footnotes(lines: list[Line], warn: Complain) -> tuple[dict[str, Footnote], list[Line]]:
    """The footnotes by label, and the other lines."""
    footnotes: dict[str, Footnote] = {}
    others, i = list[Line](), 0
    while i < len(lines):
        if not (found := _DEFINITION.fullmatch(lines[i].text)):
            others.append(lines[i])
            i += 1
            continue
        end = _end_of_definition(lines, i)
        text = (lines[i]._replace(text=found[2]), *lines[i + 1 : end])
        if found[1] in footnotes:
            warn(lines[i].number, f"[^{found[1]}] is already defined. Give this one its own label.")
        footnotes.setdefault(found[1], Footnote(found[1], text))
        others.append(Line(lines[i].number, ""))
        i = end
    called = {footnote.label for footnote in footnotes_in(others, footnotes)}
    for label, (_, text) in footnotes.items():
        if label not in called:
            warn(
                text[0].number, f"This footnote is on no slide. Write [^{label}] where it belongs."
            )
    return footnotes, others


def footnotes_in(lines: Sequence[Line], footnotes: dict[str, Footnote]) -> list[Footnote]:
    """Those that the lines call, and any that those call."""
    called: dict[str, Footnote] = {}
    unread = list(lines) if footnotes else []
    for line in unread:
        for label in re.findall(CALL, line.text):
            if label in footnotes and label not in called:
                called[label] = footnotes[label]
                unread += footnotes[label].lines
    return list(called.values())


def call(footnote: Footnote, collector: Collector) -> str:
    """A token for the raised number."""
    number = collector.context.first_footnote + len(collector.footnotes)
    markup = collector.footnotes.setdefault(footnote, f'<sup class="footnote">{number}</sup>')
    return collector.stash.keep(markup)


def footnote_list(items: dict[int, str]) -> str:
    """From the HTML of each, by its number."""
    rows = "".join(f'<li value="{number}">{text}</li>' for number, text in items.items())
    return rows and f'<ol class="footnotes" data-uses="scholarly">{rows}</ol><!--footnotes-->'


def move_to_guide(slide: Slide) -> None:
    """Over a widget there is room only for a heading, and in a tab's title for even less."""
    slide.body, above = _split(slide.body)
    slide.message, own = _split(slide.message)
    slide.message += above + own
    for i, tab in enumerate(slide.tabs):
        title, footnotes = _split(tab.title)
        slide.tabs[i] = Tab(title.removesuffix("</h3>"), tab.body + footnotes)


def _split(markup: str) -> tuple[str, str]:
    """A passage's HTML without its list of footnotes, and that list."""
    return _LIST.sub("", markup), "".join(_LIST.findall(markup))


def _end_of_definition(lines: list[Line], start: int) -> int:
    """It takes the rest of its paragraph, and whatever is indented under it."""
    end = start + 1
    for i in range(start + 1, len(lines)):
        if is_blank(lines[i]):
            continue
        runs_on = i == end and not lines[i].code and not _NEW_BLOCK.match(lines[i].text)
        if not runs_on and indent_of(lines[i].text) < 2:
            break
        end = i + 1
    return end
