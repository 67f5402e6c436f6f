"""The processors for headings, items, tables and paragraphs, where the library's own differ."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor, HashHeaderProcessor
from markdown.extensions.tables import TableProcessor
from markdown.treeprocessors import Treeprocessor

from .. import limits
from ..dialect import Dialect
from ..passages.stash import TOKEN, Flow
from .attributes import ATTRIBUTES, on_own_line
from .letters import list_of
from .parser import ITEM, Parser, SlideMarkdown, starts_table

_VERSE = re.compile(r"\| [^|]*")  # Pandoc's way to keep the ends of lines
_TABLE_ROWS = re.compile(r"^\|.*\| *\n\|.*\| *$|^\+[-=:]{3,}\+[-=:+]*$", re.MULTILINE)


class Headings(HashHeaderProcessor):
    """Hashes open or close a heading only beside a space, so "#1" and "C#" are text."""

    RE = re.compile(r"^(?P<level>#{1,6})(?P<header>(?: .*?)??)(?: #+| \{-\})?$")


class Items(BlockProcessor):
    """An item holds blocks at any indent, and joins the list above it if that is of its kind."""

    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return bool(ITEM.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        margin, marker, text = re.split(f"(?m)({ITEM.pattern})", blocks.pop(0), maxsplit=1)[1:]
        new = list_of(marker)
        last = parent[-1] if len(parent) else None
        is_same = last is not None and (last.tag, last.get("type")) == (new.tag, new.get("type"))
        if not is_same or ("type" in new.attrib and "start" not in new.attrib):
            parent.append(new)
        item = SubElement(parent[-1], "li")
        if self.parser.md.collector.context.dialect is Dialect.MARP and marker[-1] in "*)":
            item.set("class", "fragment")
        self.parser.parseChunk(item, " " * len(margin) + text)


class Tables(TableProcessor):
    """The header says how many columns there are, and no cell is silently dropped."""

    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return starts_table(block.split("\n", 2))

    def run(self, parent: Element, blocks: list[str]) -> None:
        rows = [row.strip().removeprefix("|").removesuffix("|") for row in blocks[0].split("\n")]
        columns = rows[0].count("|") + 1
        if columns * (len(rows) - 1) > limits.TABLE_CELLS:
            message = f"This table is over the limit of {limits.TABLE_CELLS:,} cells."
            raise limits.LimitError(self.parser.row, message)
        for i, row in enumerate(rows[2:], self.parser.row + 2):
            if "".join(row.split("|")[columns:]).strip():
                self.parser.complain(
                    i,
                    f"This row has more cells than the {columns} of the table's header. "
                    r"For a bar inside a cell, write \|.",
                )
        rows[1] = "|".join((rows[1].split("|") + ["-"] * columns)[:columns])
        blocks[0] = "\n".join(f"|{row}|" for row in rows)
        super().test(parent, blocks[0])  # which reads the alignments
        super().run(parent, blocks)


class Paragraphs(BlockProcessor):
    """Whatever is left is a paragraph, or several if code or a `<div>` cuts it."""

    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return True

    def run(self, parent: Element, blocks: list[str]) -> None:
        flow = self.parser.md.htmlStash.flow
        if _TABLE_ROWS.search(blocks[0]):
            advice = "Write a header, | a | b |, then a line |---|---|, then the rows."
            self.parser.warn(self.parser.row, f"These rows are shown as text. {advice}")
        if all(_VERSE.fullmatch(row) for row in blocks[0].split("\n")) and "\n" in blocks[0]:
            blocks[0] = blocks[0][2:].replace("\n| ", "  \n")
        if self.parser.md.collector.context.dialect is Dialect.PANDOC:  # its ways to leave room
            blocks[0] = re.sub(r"\\ |\\\Z", "&nbsp;", blocks[0])
        elif blocks[0].startswith("!["):  # Pandoc's way to keep a picture from having a caption
            blocks[0] = re.sub(r"(?<=[)}])\\ ?\Z", "&nbsp;", blocks[0])
        block = blocks.pop(0).replace("\\\n", "  \n")  # two ways to break a line
        block = TOKEN.sub(lambda t: f"\0{t[0]}\0" if flow(t) is Flow.BLOCK else t[0], block)
        for text in filter(None, map(str.strip, block.split("\0"))):
            if re.fullmatch(ATTRIBUTES, text):
                typed = TOKEN.sub("…", text)
                message = f"{typed} must end a paragraph or an item. For more, use a ::: block."
                self.parser.complain(self.parser.row, message)
            if self.parser.md.collector.context.dialect is Dialect.MARP:
                text = self._with_line_ends(text)
            SubElement(parent, "p").text = on_own_line(text)

    def _with_line_ends(self, text: str) -> str:
        """As Marp keeps them, but for those beside a tag or a displayed formula."""
        stash = self.parser.md.htmlStash
        rows = text.split("\n")
        for i, (row, following) in enumerate(pairwise(rows)):
            ends, starts = stash.as_html(row).rstrip(), stash.as_html(following)
            is_apart = "katex-display" in ends + starts or re.search(r"<br\W*$", ends)
            if stash.is_inline(row + following) and not is_apart and not starts.startswith("<br"):
                rows[i] = f"{row.rstrip()}  "
        return "\n".join(rows)


class BareParagraphs(Treeprocessor):
    """No `<p>` around a block of HTML, nor around an item's first text, which is the item."""

    md: SlideMarkdown

    def run(self, root: Element) -> None:
        for item in root.iter("li"):
            if len(item) and item[0].tag == "p":
                item.text = item[0].text
                item.attrib.update(item[0].attrib)
                item[:1] = list(item[0])
        for paragraph in root.iter("p"):
            if not paragraph.attrib and not self.md.htmlStash.is_inline(
                "".join(paragraph.itertext())
            ):
                paragraph.tag = None  # type: ignore[assignment]  # only its content is written
