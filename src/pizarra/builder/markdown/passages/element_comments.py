"""reveal.js's `<!-- .element: … -->`, where it does not simply end a paragraph or an item."""

import re

from markdown.util import ETX, STX

from ..media.players import attributes_of, opening_tag
from ..source import LIST_MARKER
from .raw_html import VOID
from .stash import Flow

CARRIER = "attributes-above"  # the tag that holds a comment's attributes until they are given

_REACH = 500  # characters: as far back as is looked
_BLOCK_END = rf"(?:{ETX}|</(?:div|[uod]l|table|pre|p|h[1-6]|figure|blockquote)>|<hr\b[^<>]*>)"
_AFTER_BLOCK = re.compile(rf"(?:\A|{_BLOCK_END}|\n *\n|(?m:^) *[#|].*\n)\s*\Z")
_UNDER_IMAGE = re.compile(r"(?:!\[.*\)|<img\b[^<>]*>) *\n *\Z")
_LAST = re.compile(rf" *(?:\Z|\n[ >]*(?:\n|\Z|{LIST_MARKER} |#|:::|\. \. \.|{STX}|</div))")
_TAG = re.compile(r"""<(/?)([a-zA-Z][\w-]*+)(?:"[^"]*+"|'[^']*+'|[^<>])*+>""")


def flow_of_comment(text: str, start: int, end: int) -> Flow | None:
    """None if `{…}` in its place means the same."""
    before = "\n".join(text[max(start - _REACH, 0) : start].split("\n")[-2:])
    if _AFTER_BLOCK.search(before):
        return Flow.BLOCK
    follows_link = before.rstrip(" ").endswith(")") and "](" in before
    if _UNDER_IMAGE.search(before) or not (follows_link or _LAST.match(text, end)):
        return Flow.INLINE
    return None


def give_attributes(markup: str) -> str:
    """Each carrier's go to the element before it, or else to the one around it."""
    if f"<{CARRIER}" not in markup:
        return markup
    parts: list[str] = []
    around: list[tuple[str, int]] = []  # each open element's name, and its tag's place in `parts`
    previous, position = None, 0
    for tag in _TAG.finditer(markup):
        parts += markup[position : tag.start()], tag[0]
        name, position = tag[2].lower(), tag.end()
        if name == CARRIER:
            parts.pop()
            if target := previous or next(reversed(around), None):
                parts[target[1]] = _merged(target[0], parts[target[1]], tag[0])
        elif tag[1]:
            while around and (previous := around.pop())[0] != name:
                pass  # such as an <li> that was left to end itself
        elif name in VOID or tag[0].endswith("/>"):
            previous = previous if name == "br" else (name, len(parts) - 1)
        else:
            around.append((name, len(parts) - 1))
            previous = None
    return "".join([*parts, markup[position:]])


def _merged(name: str, tag: str, carrier: str) -> str:
    own, given = attributes_of(tag), attributes_of(carrier)
    for key, between in (("class", " "), ("style", ";")):
        if key in own and key in given:
            given[key] = own[key] + between + given[key]
    return opening_tag(name, own | given)
