"""Turn one passage (a slide's body, a tab, its notes) into HTML, or recall it from last time.

Lines count from the passage's start and nothing here looks at the disk, so that a result stays
good when the slides above it change or an image is renamed.
"""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...memo import remembered
from ..lecture import LiveNumber
from ..limits import LimitError
from ..maths.macros import Macro
from ..scholarly.footnotes import footnote_list
from ..scholarly.numbering import Mark
from ..source import Line
from ..syntax.converter import convert
from .asides import ADDRESS, Asides
from .context import Address, Collector, Context
from .element_comments import give_attributes
from .raw_html import note_styles, split_notes


@dataclass(frozen=True)
class Passage:
    html: str = ""  # with a token for each of `addresses` and `marks`
    notes: str = ""  # what was in <aside class="notes">
    heading: str = ""  # the first one in `html`, as plain text
    addresses: tuple[Address, ...] = ()
    live_numbers: tuple[LiveNumber, ...] = ()
    marks: tuple[Mark, ...] = ()
    macros: tuple[Macro, ...] = ()  # all those in force at its end
    footnotes: int = 0
    complaints: tuple[tuple[int, str], ...] = ()
    warnings: tuple[tuple[int, str], ...] = ()


@remembered
def render_passage(lines: tuple[Line, ...], context: Context) -> Passage:
    collector = Collector(lines, context)
    stash = collector.stash
    links = {r.label: (collector.address(r.url, r.line), r.title) for r in context.references}

    markup = _markup(lines, collector, links)
    shown, notes = split_notes(stash.as_html(markup))
    headings = (found[0] for found in re.finditer(r"<h([1-6])[^>]*>.*?</h\1>", markup))
    heading = next((each for each in headings if stash.as_html(each) in shown), "")
    title = html.unescape(stash.as_text(re.sub("<[^>]*>", "", heading)))
    title = ADDRESS.sub(lambda t: collector.addresses[int(t[1])].url, " ".join(title.split()))

    # A footnote goes where its call is, and may call another.
    under_slide, under_notes, done = dict[int, str](), dict[int, str](), 0
    while done < len(collector.footnotes):
        footnote, call = list(collector.footnotes.items())[done]
        text = give_attributes(stash.as_html(_markup(footnote.lines, collector, links)))
        if any(call in each for each in (shown, *under_slide.values())):
            under_slide[context.first_footnote + done] = text
        elif any(call in each for each in (notes, *under_notes.values())):
            under_notes[context.first_footnote + done] = text
        done += 1

    return Passage(
        give_attributes(shown).strip() + footnote_list(under_slide),
        give_attributes(notes) + footnote_list(under_notes),
        title,
        tuple(collector.addresses),
        tuple(collector.live_numbers),
        tuple(collector.marks),
        tuple(dict.fromkeys(reversed(collector.macros)))[::-1],
        done,
        tuple(collector.complaints),
        tuple(collector.warnings),
    )


def _markup(lines: Sequence[Line], collector: Collector, links: dict[str, tuple[str, str]]) -> str:
    """HTML that still has the stash's tokens."""
    asides = Asides(lines, collector)
    try:
        markup = convert(asides.remaining_text(), asides.numbers, collector, links)
    except LimitError as error:
        collector.complain(asides.numbers[error.row], str(error))
        return ""
    # Inside a tag, as in an image's description, only text will do.
    markup = re.sub("<[^>\x02]*\x02[^>]*>", lambda tag: collector.stash.as_text(tag[0]), markup)
    return note_styles(
        markup, lambda url, _: collector.address(url, collector.line_with(url), True)
    )
