"""Turn one passage (a slide's body, a tab, its notes) into HTML, or recall it from last time.

Lines count from the passage's start and nothing here looks at the disk, so that a result stays
good when the slides above it change or an image is renamed.
"""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

from .asides import ADDRESS, Address, Asides
from .converter import convert
from .lecture import LiveNumber
from .limits import LimitError
from .raw_html import split_notes
from .references import Reference
from .source import Line
from .stash import Stash


@dataclass(frozen=True)
class Passage:
    html: str = ""  # with a token for each of `addresses`
    notes: str = ""  # what was in <aside class="notes">
    heading: str = ""  # the first one in `html`, as plain text
    addresses: tuple[Address, ...] = ()
    live_numbers: tuple[LiveNumber, ...] = ()
    complaints: tuple[tuple[int, str], ...] = ()


@lru_cache(maxsize=8192)
def render_passage(lines: tuple[Line, ...], references: tuple[Reference, ...]) -> Passage:
    complaints: list[tuple[int, str]] = []
    stash = Stash()
    asides = Asides(lines, stash, lambda line, message: complaints.append((line, message)))
    links = {ref.label: (asides.note_address(ref.url, ref.line), ref.title) for ref in references}

    def complain_of_row(row: int, message: str) -> None:
        complaints.append((asides.numbers[row], message))

    try:
        markup = convert(asides.remaining_text(), stash, links, complain_of_row)
    except LimitError as error:
        return Passage(complaints=(*complaints, (asides.numbers[error.row], str(error))))

    # Inside a tag, as in an image's description, only text will do.
    markup = re.sub("<[^>\x02]*\x02[^>]*>", lambda tag: stash.as_text(tag[0]), markup)
    shown, notes = split_notes(stash.as_html(markup))
    headings = (found[0] for found in re.finditer(r"<h([1-6])[^>]*>.*?</h\1>", markup))
    heading = next((each for each in headings if stash.as_html(each) in shown), "")
    title = html.unescape(stash.as_text(re.sub("<[^>]*>", "", heading)))
    title = ADDRESS.sub(lambda token: asides.addresses[int(token[1])].url, " ".join(title.split()))
    return Passage(
        shown, notes, title, tuple(asides.addresses), tuple(asides.live_numbers), tuple(complaints)
    )
