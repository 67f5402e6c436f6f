"""Turn one passage (a slide's body, a tab, its notes) into HTML, or recall it from last time.

Lines count from the passage's start and nothing here looks at the disk, so that a result stays
good when the slides above it change or an image is renamed.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from .asides import ADDRESS, Address, Asides
from .blocks import Blocks
from .converter import convert
from .lecture import LiveNumber
from .limits import SLIDE_PROBLEMS, LimitError
from .references import Reference
from .source import Line
from .stash import Stash


@dataclass(frozen=True)
class Passage:
    html: str = ""  # with a token for each of `addresses`
    heading: str = ""  # the first one, as plain text
    addresses: tuple[Address, ...] = ()
    live_numbers: tuple[LiveNumber, ...] = ()
    complaints: tuple[tuple[int, str], ...] = ()


@lru_cache(maxsize=8192)
def render_passage(lines: tuple[Line, ...], references: tuple[Reference, ...]) -> Passage:
    complaints: list[tuple[int, str]] = []

    def complain(line: int, message: str) -> None:
        if len(complaints) == SLIDE_PROBLEMS:
            raise LimitError(line, "This slide has too many problems to read on. Fix those above.")
        complaints.append((line, message))

    stash = Stash()
    try:
        asides = Asides(lines, stash, complain)
        blocks = Blocks(stash, complain).even_out(asides.remaining_lines())
    except LimitError as error:
        return Passage(complaints=(*complaints, (error.line, str(error))))
    links = {ref.label: (asides.note_address(ref.url, ref.line), ref.title) for ref in references}
    markup = convert("\n\n".join(blocks), links)
    heading = re.search(r"<h([1-6])[^>]*>(.*?)</h\1>", markup)
    title = stash.as_text(heading[2]) if heading else ""
    return Passage(
        stash.restore(markup),
        ADDRESS.sub(lambda token: asides.addresses[int(token[1])].url, title),
        tuple(asides.addresses),
        tuple(asides.live_numbers),
        tuple(complaints),
    )
