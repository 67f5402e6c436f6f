"""Cut text into blocks where GitHub would. Python-Markdown alone cuts only at blank lines."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from xml.etree.ElementTree import Element, ElementTree

from markdown import Markdown
from markdown.blockparser import BlockParser

from .. import limits
from ..passages.context import Collector
from ..passages.stash import TOKEN, Stash
from ..source import DIV_FENCE, LIST_MARKER, Complain, indent_of
from .letters import LETTER_MARKER

ITEM = re.compile(rf" *({LIST_MARKER}|{LETTER_MARKER})(?: +|$)", re.MULTILINE)
PAUSE = ". . ."
_HEADING = re.compile(r"#{1,6}(?: |$)")
_RULE = re.compile(r"([-*_])(?: *\1){2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)\|?(?: *+:?-++:? *+(?:\||$))++")


class _Block(str):
    row: int


class Parser(BlockParser):
    """Hands its processors one whole block at a time, and knows the row on which it starts."""

    md: "SlideMarkdown"
    complain: Complain  # of a row
    warn: Complain
    row: int

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        self.row = self._depth = 0
        return super().parseDocument(lines)

    def parseChunk(self, parent: Element, text: str) -> None:
        rows, blocks = deque(text.split("\n")), list[str]()
        end = self.row + len(rows)
        while rows:
            row = end - len(rows)
            if block := _Block(self._take_block(rows)):
                block.row = row
                _limit_length(block)
                blocks.append(block)
        self.parseBlocks(parent, blocks)

    def parseBlocks(self, parent: Element, blocks: list[str]) -> None:
        if self._depth > limits.NESTING:
            message = f"Lists, quotes and ::: blocks are over the limit of {limits.NESTING} levels."
            raise limits.LimitError(self.row, message)
        self._depth += 1
        while blocks:
            self.row = getattr(blocks[0], "row", self.row)
            for processor in self.blockprocessors:
                if processor.test(parent, blocks[0]) and processor.run(parent, blocks) is not False:
                    break
        self._depth -= 1

    def _take_block(self, rows: deque[str]) -> str:
        text = rows[0].strip()
        if not text or text == PAUSE or DIV_FENCE.match(text) or _HEADING.match(text):
            return rows.popleft().strip()
        if _RULE.fullmatch(text):
            rows.popleft()
            return "***"
        if text.startswith(">"):
            quote = _take(rows, lambda last: _is_quoted(rows[0]) or self._runs_on(last, rows))
            return "\n".join("> " + row.lstrip().removeprefix(">") for row in quote)
        if starts_table(rows):
            return "\n".join(_take(rows, lambda _: "|" in rows[0]))
        if ITEM.match(rows[0]):
            inside = indent_of(rows[0]) + 2
            item = _take(
                rows, lambda last: _is_within(rows[0], inside) or self._runs_on(last, rows)
            )
            return "\n".join(item)
        if len(rows) > 1 and re.fullmatch(r" *={3,} *", rows[1]):
            rows.popleft(), rows.popleft()
            return f"# {text}"
        return "\n".join(row.lstrip() for row in _take(rows, lambda last: _goes_on(last, rows)))

    def _runs_on(self, last: str, rows: deque[str]) -> bool:
        """Whether the next row, though it lacks the margin, is still in the item or quote."""
        is_empty = not last.strip().removeprefix(">") or ITEM.fullmatch(last)
        if is_empty or _interrupts(rows) or ITEM.match(rows[0]):
            return False
        return self.md.htmlStash.is_inline(last + rows[0])


class SlideMarkdown(Markdown):
    """What a processor can reach through its `md`."""

    parser: Parser
    htmlStash: Stash
    collector: Collector


def starts_table(rows: deque[str] | list[str]) -> bool:
    if len(rows) < 2 or "|" not in rows[0] or ITEM.match(rows[0]):
        return False
    return bool(_TABLE_RULE.fullmatch(rows[1].strip()))


def _limit_length(block: _Block) -> None:
    """Of a paragraph, a heading or a table's row. Those in a quote or an item have their turn."""
    if len(block) > limits.PARAGRAPH_CHARACTERS and not (_is_quoted(block) or ITEM.match(block)):
        rows = block.split("\n")
        for i, text in enumerate(rows if starts_table(rows) else [block], block.row):
            if len(TOKEN.sub("_", text)) > limits.PARAGRAPH_CHARACTERS:
                limit = f"{limits.PARAGRAPH_CHARACTERS:,} characters"
                raise limits.LimitError(i, f"This paragraph is over the limit of {limit}.")


def _take(rows: deque[str], goes_on: Callable[[str], bool]) -> list[str]:
    """The next row, and more for as long as `goes_on` says so of the last one taken."""
    taken = [rows.popleft()]
    while rows and goes_on(taken[-1]):
        taken.append(rows.popleft())
    return taken


def _is_quoted(row: str) -> bool:
    return row.lstrip().startswith(">")


def _is_within(row: str, indent: int) -> bool:
    return not row.strip() or indent_of(row) >= indent


def _goes_on(last: str, rows: deque[str]) -> bool:
    """Whether the next row is still the paragraph, as is a number that ends a wrapped sentence."""
    number = re.match(r" *([0-9]{1,3})[.)] ", rows[0])
    if number and int(number[1]) > 1 and re.search(r"[\w,] ?$", last):
        following = re.compile(rf" *{int(number[1]) + 1}[.)] ")
        return not any(map(following.match, islice(rows, 20)))
    return not _interrupts(rows)


def _interrupts(rows: deque[str]) -> bool:
    """Whether the next row starts a block, even with no blank line before it."""
    text = rows[0].strip()
    if not text or text == PAUSE or text.startswith((">", ":::")):
        return True
    item = ITEM.match(text)
    # A wrapped sentence can leave a year at the start of a line.
    is_item = item and not re.match(r"[0-9]{3}", item[1]) and item.end() < len(text)
    return bool(is_item or _HEADING.match(text) or _RULE.fullmatch(text) or starts_table(rows))
