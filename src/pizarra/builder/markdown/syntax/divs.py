"""Pandoc's `::: name` blocks and `. . .` pauses, each of which is a `<div>`."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor
from markdown.treeprocessors import Treeprocessor

from ..dialect import Dialect
from ..source import DIV_FENCE
from .attributes import classes_of, is_heading, parse_attributes
from .parser import PAUSE, Parser, SlideMarkdown

_WORDS = re.compile(
    r"""(?: *+(?:[a-zA-Z][\w-]*+=(?:"[^"]*+"|'[^']*+'|[^\s"'{}]++)|[.#]?[^\W\d][\w:.-]*+))*+ *+"""
)


class Divs(BlockProcessor):
    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return block == PAUSE or bool(DIV_FENCE.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        row, opening = self.parser.row, blocks.pop(0)
        if opening == PAUSE:
            if inside := _take_inside(blocks, _end_of_pause(parent)):  # or a click shows nothing
                self.parser.parseBlocks(SubElement(parent, "div", {"class": "fragment"}), inside)
        elif words := _words(opening):
            div = SubElement(parent, "div", self._attributes(words))
            self.parser.parseBlocks(div, _take_inside(blocks))
            if not blocks:
                advice = "Add a line ::: before the next slide, tab or note."
                name = div.get("class") or opening.strip(": ")
                self.parser.complain(row, f"'::: {name}' is never closed. {advice}")
            del blocks[:1]
        else:
            self.parser.complain(row, "This ::: closes nothing. Remove it, or add a name to it.")

    def _attributes(self, words: str) -> dict[str, str]:
        words = re.sub(
            r"""("[^"]*"|'[^']*')|\s*(=)\s*|[{},]""", lambda m: m[1] or m[2] or " ", words
        )
        if not _WORDS.fullmatch(words):
            message = "After ::: come only names and attributes, as in '::: {.column width=40%}'."
            self.parser.complain(self.parser.row, message)
            return {}
        return parse_attributes(words)


class Incremental(Treeprocessor):
    """The nearest `incremental` or `nonincremental` around an item decides, or else the lecture."""

    md: SlideMarkdown

    def run(self, root: Element) -> None:
        self._mark(root, self.md.collector.context.incremental)

    def _mark(self, element: Element, is_on: bool) -> None:
        classes = classes_of(element)
        is_quoted_list = element.tag == "blockquote" and [e.tag for e in element] in (
            ["ul"],
            ["ol"],
        )
        if is_quoted_list and self.md.collector.context.dialect is Dialect.PANDOC:
            element.tag, is_on = "div", not is_on  # Pandoc's way to ask for the opposite
        elif "nonincremental" in classes or "data-quiz" in element.attrib:
            is_on = False
        elif "incremental" in classes:
            is_on = True
        if is_on and element.tag == "li" and "fragment" not in classes:
            element.set("class", " ".join(["fragment", *classes]))
        for child in element:
            self._mark(child, is_on)


def _words(fence: str) -> str:
    return fence.strip().strip(":").strip()


def _end_of_pause(parent: Element) -> str:
    """A pattern for the next pause or, in a set of tabs, for the next tab too."""
    tabs = filter(is_heading, parent if "panel-tabset" in classes_of(parent) else ())
    return re.escape(PAUSE) + next((f"|#{{{tab.tag[1]}}} .*" for tab in tabs), "")


def _take_inside(blocks: list[str], stop: str = "") -> list[str]:
    """The blocks before the ::: that closes this level, or before a `stop` on this level."""
    depth = end = 0
    for block in blocks:
        if DIV_FENCE.match(block):
            depth += 1 if _words(block) else -1
        if depth < 0 or (depth == 0 and stop and re.fullmatch(stop, block)):
            break
        end += 1
    inside, blocks[:end] = blocks[:end], []
    return inside
