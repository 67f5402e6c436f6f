"""markdown-it-py's place in a text, and where a paragraph ends."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from ..document import Document
from ..tree import BLOCKS, Node
from .margins import with_plain_margins
from .scanner import ReadBlocks, Scanner

ITEM = re.compile(r"(?:[-*+]|(?P<number>[0-9]{1,9})[.)])[ \t]")

_NEVER_CODE = (":::", "<", "$$", "\\[", "\\begin", "![", "|", "```", "Note:", "Notes:")
_ANCHORS = re.compile(r"\\[rn]\??|\\s[*+]?|[\\^$\r\n]")
_LONGEST_QUOTE = 500  # lines that a formula or a comment may take in one


class State(StateBlock):
    """`src` has plain margins, for the library's rules. Content comes from `typed`."""

    def __init__(
        self, typed: str, zero: int, doc: Document, md: MarkdownIt, read_blocks: ReadBlocks
    ) -> None:
        self.rows = typed.split("\n")
        rows, self.letters = with_plain_margins(self.rows)
        super().__init__("\n".join(rows), md, {}, [])
        self.typed, self.first, self.doc = typed, zero + 1, doc
        self._read_blocks = read_blocks
        self.depth = -1  # of lists and quotes
        self.separators, self.notes_separator = separators(doc), plain(doc, "notesSeparator")
        self.open_blocks = 0  # of HTML and :::, in which an indent does not mean code
        self.code_margin: int | None = None  # while a block of code is read

    def start(self, row: int) -> int:
        """Where its text starts, after any indent, quote marks and list markers."""
        return self.bMarks[row] + self.tShift[row]

    def row(self, row: int) -> str:
        return self.src[self.start(row) : self.eMarks[row]].rstrip() if row < self.lineMax else ""

    def is_outermost(self, row: int) -> bool:
        """Whether it is in no list or quote, or else ends the one that is being read."""
        margin = self.rows[row].removesuffix(self.typed[self.start(row) : self.eMarks[row]])
        return not margin.strip() and (not self.level or len(margin.expandtabs(4)) < 2)

    def is_code_block(self, line: int) -> bool:
        if self.code_margin is not None:
            return self.sCount[line] - self.code_margin >= 4
        if self.sCount[line] - self.blkIndent < 4 or self.open_blocks:
            return False
        return not self.row(line).startswith(_NEVER_CODE) and not ITEM.match(self.row(line))

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:
        src, self.src = self.src, self.typed
        lines, self.src = super().getLines(begin, end, indent, keepLastLF), src
        return lines

    def put(self, node: Node, next_row: int) -> bool:
        token = self.push("node", "", 0)
        token.meta["node"], token.map = node, [node.line - self.first, next_row]
        self.line = next_row
        return True

    def scan(self, row: int, skip: int, end: int, last: Callable[[int], int]) -> tuple[Node, int]:
        """A paragraph from that row, and the row after it. `last` says where one would end."""
        start = self.start(row) + skip
        if ">" in self.src[self.src.rfind("\n", 0, start) + 1 : self.start(row)]:
            end = min(end, row + _LONGEST_QUOTE)
            rest = (self.typed[self.bMarks[i] : self.eMarks[i]] for i in range(row + 1, end))
            source, start = "\n".join([self.typed[start : self.eMarks[row]], *rest]), 0
        else:
            source = self.typed
        scanner = Scanner(source, start, self.first + row, self.doc, self._read_blocks)
        self.open_blocks += (may_open := self.row(row).startswith("<"))
        nodes = scanner.scan(lambda line: min(last(line - self.first), end - 1) + self.first)
        self.open_blocks -= may_open
        for node in nodes:
            if node.tag in ("#open", "#close") and node.text in BLOCKS and node.text != "p":
                self.open_blocks = max(self.open_blocks + (1 if node.tag == "#open" else -1), 0)
        return Node("p", self.first + row, children=nodes), scanner.line - self.first + 1

    def last_of_paragraph(self, row: int) -> int:
        outer, self.parentType = self.parentType, "paragraph"
        while self.row(row + 1) and not self._interrupts(row + 1):
            row += 1
        self.parentType = outer
        return row

    def _interrupts(self, row: int) -> bool:
        if self.sCount[row] < 0:  # it lacks its quote's mark, and has been looked at
            return False
        typed = self.row(row)
        if (item := ITEM.match(typed)) and 0 < len(item["number"] or "") < 3:
            # A number that ends a wrapped sentence is an item only if the next one follows it.
            last, next_one = self.row(row - 1)[-1], f"{int(item['number']) + 1}{item[0][-2:]}"
            is_followed = any(self.row(i).startswith(next_one) for i in range(row + 1, row + 20))
            if is_followed or not (last.isalnum() or last == ","):
                return True
        rules = self.md.block.ruler.getRules("paragraph")
        is_underline = not typed.strip("=") and self.sCount[row] >= self.blkIndent
        return is_underline or any(rule(self, row, self.lineMax, True) for rule in rules)


def separators(doc: Document) -> set[str]:
    return {plain(doc, key) for key in ("separator", "verticalSeparator") if doc.text_option(key)}


def plain(doc: Document, key: str) -> str:
    """reveal.js takes patterns, which are nearly always one line of plain text."""
    text = _ANCHORS.sub("", doc.text_option(key)).strip()
    if {*"([{|"} & {*text}:
        say = doc.complain if key == "notesSeparator" else doc.warn
        say(doc.option(key)[1], "This pattern is not read. Give the plain text of the line.")
    return text
