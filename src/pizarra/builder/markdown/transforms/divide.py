"""Cut a lecture into slides: at each #break, and at headings when they are what divides it."""

from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile

from ..attributes import opens_with
from ..dialects.marp import REMARK
from ..document import Document
from ..lecture import Dialect
from ..options import listed
from ..tidy import tidy
from ..tree import Node
from .fate import Fate, fate_of, shown_blocks

_BYLINE = 300  # characters
_MANY = 5  # headings that follow text on one slide


def divide(root: Node, doc: Document) -> None:
    for end in root.find("#break"):
        if any(fate_of(node, doc) is not Fate.SHOWN for node in end.ancestors()):
            end.tag = "hr"
        else:
            end.lift_to(root)
    blocks = [
        n for n in shown_blocks(root, doc) if n.tag != "#cell" or n.attrs.get("include") != "false"
    ]
    headings = [b for b in blocks if b.level] if doc.lecture.is_notebook else [*_headings(blocks)]
    levels = _levels(blocks, headings, doc)
    doc.slide_level = max(levels, default=0)
    starts = [each for each in headings if each.level in levels]
    if doc.lecture.is_notebook and levels:
        _open_with_title(root, headings)
        # There, one heading under another is no slide of its own.
        starts = [each for each in starts if (each.neighbour(-1) or Node("")).level < 2]
    for heading in starts:
        if (above := heading.neighbour(-1)) and above.tag == "hr" and not above.is_raw:
            above.replace()  # it was meant to divide them
        heading.replace(end := Node("#break", heading.line, typed="#"), heading)
        end.lift_to(root)

    slides = [Node("#slide")]
    for node in root.children:
        if node.tag != "#break":
            slides[-1].add(node)
        elif node.typed != "#" or slides[-1].content:  # or else what is above it is the heading's
            slides.append(Node("#slide", typed=node.typed))
    for slide in slides:
        slide.line = next((node.line for node in (*slide.content, *slide.children)), 0)
    root.hold(slides)
    tidy(root)


def _open_with_title(root: Node, headings: list[Node]) -> None:
    """A notebook's title and byline are its first slide, above any badge, licence or imports."""
    if not headings or headings[0].level > 1 or headings[0].parent is not root:
        return
    above = root.content[: root.content.index(headings[0])]
    has_heading = any(node.level for block in above for node in block.find())
    if has_heading or sum(len(block.plain) for block in above) > _BYLINE:
        return  # so it is no title
    opening, length = [headings[0]], 0
    for block in takewhile(_suits_a_byline, (n for n in headings[0].siblings() if not n.is_blank)):
        if (length := length + len(block.plain)) > _BYLINE:
            break
        opening.append(block)
    opening += (block for block in above if _suits_a_byline(block) and not block.plain)
    root.add(*(node.replace() for node in opening), Node("#break", 1, typed="#"), at=0)


def _suits_a_byline(block: Node) -> bool:
    """A line of words, or a badge, that leads up to nothing."""
    following = block.neighbour() or Node("")
    is_followed = following.tag in ("ul", "ol") or following.find("#math")
    leads_on = block.plain.endswith(":") or (is_followed and not block.plain.endswith("."))
    has_picture = any(not picture.within("a") for picture in block.find("img"))
    return block.tag == "p" and not (leads_on or has_picture or block.find("#math"))


def _headings(blocks: list[Node]) -> Iterator[Node]:
    """But for a widget's tabs."""
    has_widget = False
    for node in blocks:
        if node.level and not node.is_raw and not (has_widget and node.level > 2):
            yield node
        is_widget = opens_with(node, "widget")
        has_widget = is_widget or (has_widget and node.tag != "#break" and node.level not in (1, 2))


def _levels(blocks: list[Node], headings: list[Node], doc: Document) -> Collection[int]:
    asked = [doc.option(key)[0] for key in ("slide-level", "headingDivider") if key in doc.options]
    asked += (node.attrs.get("headingDivider", "") for node in doc.root.find("#settings"))
    if given := next(filter(None, asked), None):
        levels = [int(digit) for digit in "".join(map(str, listed(given))) if digit in "123456"]
        return range(1, levels[0] + 1) if str(given).isdecimal() and levels else levels
    if doc.lecture.is_notebook:
        return () if doc.lecture.is_divided else (1, 2, 3)
    followed = {a for a, b in pairwise(blocks) if not b.level and b.tag != "#break"}
    output = str(doc.option("output")[0])
    if doc.dialect is Dialect.QUARTO or "ioslides" in output or "revealjs" in output:
        return (1, 2)
    if doc.dialect is Dialect.PANDOC:  # down to the highest level that anywhere has text under it
        return range(1, min((each.level for each in headings if each in followed), default=6) + 1)
    if doc.dialect is Dialect.MARP or any(node.tag == "#break" for node in blocks[1:-1]):
        return ()
    return _evident_levels(blocks, [each for each in headings if each.content], followed)


def _evident_levels(blocks: list[Node], headings: list[Node], followed: set[Node]) -> range:
    """Down to the highest level whose headings mostly have content right under them."""
    seconds = sum(each.level == 2 for each in headings)
    for level in (1, 2, 3):
        own = [each for each in headings if each.level == level]
        if level == 1 and len(own) < max(2, seconds):
            continue  # the lecture's title, or its sections'
        if 2 * len(followed.intersection(own)) > len(own):
            # One slide may well have a title and a subtitle, or a heading and a subheading.
            is_later = own[0] is not headings[0] and not blocks[blocks.index(own[0]) - 1].level
            return range(1, level + 1) if len(own) > 1 or (is_later and level < 3) else range(0)
    return range(1, 3) if seconds > 1 else range(0)


def settle(root: Node, doc: Document) -> None:
    """Once what is private has gone: each slide's notes go to its end, and an empty one goes."""
    tidy(root)
    carried: list[Node] = []  # styles, macros and lasting settings need no slide of their own
    for slide in doc.slides:
        notes = [node for node in slide.find("#notes") if not node.within("#footnote")]
        is_pictured = any("background" in key for n in slide.find("#settings") for key in n.attrs)
        is_kept = is_pictured or any(node.text != REMARK for node in notes)
        spoken = Node("#notes", children=[c for n in notes for c in n.replace().children])
        for inner in spoken.find("#notes"):
            inner.replace()
        if is_kept or any(node.tag not in ("style", "script") for node in slide.content):
            _warn_of_headings(slide, doc)
            slide.add(*carried, at=0).add(spoken)
            carried = []
        else:
            carried += slide.replace().children
    (doc.slides or [root])[-1].add(*carried)


def _warn_of_headings(slide: Node, doc: Document) -> None:
    """Whatever the tool, many headings on a slide are a sign that it should have been several."""
    blocks = slide.content
    headings = list(_headings(blocks))
    is_settled = doc.lecture.is_notebook or {"slide-level", "headingDivider"} & doc.options.keys()
    if not headings or is_settled:
        return
    peers = [each for each in headings if each.level <= headings[0].level]
    later = [b for a, b in pairwise(blocks) if b in headings and not a.level]
    # Another tool's separators have been seen to work, unless there is only this slide.
    is_ours = doc.dialect is Dialect.PIZARRA or (not slide.neighbour() and not slide.neighbour(-1))
    is_certain = doc.is_dialect_sure and doc.dialect is not Dialect.REVEAL and not is_ours
    if len(later) >= _MANY * (1 + is_certain) or (len(peers) > 2 and is_ours):
        heading = peers[1] if len(peers) > 2 else later[0]
        advice = f"Put --- above it, or 'slide-level: {heading.level}' in the front matter."
        message = f"This heading starts no slide, and is one of {len(headings)} on one. {advice}"
        doc.warn(heading.line, message)
