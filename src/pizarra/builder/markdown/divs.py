"""Pandoc's `::: name` blocks and `. . .` pauses, each of which is a `<div>`."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor
from markdown.treeprocessors import Treeprocessor

from .parser import PAUSE, Parser
from .source import DIV_FENCE

_CLASS = re.compile(r"\.?([^\W\d][\w-]*)")
_WIDTH = re.compile(r"""width=["']?([0-9]+(?:\.[0-9]+)?)%["']?""")


class Divs(BlockProcessor):
    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return block == PAUSE or bool(DIV_FENCE.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        row, opening = self.parser.row, blocks.pop(0)
        if opening == PAUSE:
            if inside := _take_inside(blocks, PAUSE):  # or a click would show nothing
                self.parser.parseBlocks(SubElement(parent, "div", {"class": "fragment"}), inside)
        elif words := _words(opening):
            div = SubElement(parent, "div", self._attributes(words))
            self.parser.parseBlocks(div, _take_inside(blocks))
            if not blocks:
                advice = "Add a line ::: before the next slide, tab or note."
                self.parser.complain(row, f"'::: {div.get('class')}' is never closed. {advice}")
            del blocks[:1]
        else:
            self.parser.complain(row, "This ::: closes nothing. Remove it, or add a name to it.")

    def _attributes(self, words: list[str]) -> dict[str, str]:
        classes, style = [], {}
        for word in words:
            if name := _CLASS.fullmatch(word):
                classes.append(name[1])
            elif width := _WIDTH.fullmatch(word):
                style = {"style": f"flex: 0 1 {width[1]}%"}
            else:
                message = "After ::: come only names, as in '::: column width=40%'."
                self.parser.complain(self.parser.row, message)
        return {"class": " ".join(classes), **style}


class Incremental(Treeprocessor):
    def run(self, root: Element) -> None:
        divs = (div for div in root.iter("div") if "incremental" in div.get("class", "").split())
        for item in {item for div in divs for item in div.iter("li")}:
            item.set("class", f"fragment {item.get('class', '')}".strip())


def _words(fence: str) -> list[str]:
    return fence.strip(":").strip().strip("{}").split()


def _take_inside(blocks: list[str], stop: str | None = None) -> list[str]:
    """The blocks before the ::: that closes this level, or before `stop` on this level."""
    depth = end = 0
    for block in blocks:
        if DIV_FENCE.match(block):
            depth += 1 if _words(block) else -1
        if depth < 0 or (depth == 0 and block == stop):
            break
        end += 1
    inside, blocks[:end] = blocks[:end], []
    return inside
