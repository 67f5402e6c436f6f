"""Tables of bars. The library's would cut a cell at the bar of `$P(y|x)$`, and drop the rest."""

import re

from .. import limits
from ..tree import Node, text
from .state import State

_RULE = re.compile(r"(?=.*\|)\|?(?:\s*+:?-++:?\s*+(?:[|+]|$))++")
_ALIGNMENTS = {(True, False): "left", (False, True): "right", (True, True): "center"}


def starts_table(state: State, row: int) -> bool:
    return "|" in state.row(row) and bool(_RULE.fullmatch(state.row(row + 1)))


def table(state: State, row: int, end: int) -> bool:
    """With any caption, which starts with `: ` or `Table: ` just over or under it."""
    node, caption = Node("table", state.first + row), None
    if _caption_mark(state, row):
        under = state.skipEmptyLines(state.last_of_paragraph(row) + 1)
        if starts_table(state, under):
            caption, row = _caption(state, row, end)[0], under
    if not starts_table(state, row):
        return False
    rules = state.row(row + 1).replace("+", "|").strip("|").split("|")
    sides = [_ALIGNMENTS.get((r.strip()[:1] == ":", r.strip()[-1:] == ":")) for r in rules]
    header, body = _cells(state, row, end)[0], Node("tbody", node.line)
    node.add(Node("thead", node.line, children=[_row("th", header, sides, len(header))]))
    row += 2
    while row < end and "|" in state.row(row) and state.sCount[row] >= state.blkIndent:
        if state.row(row).startswith(("Note:", "Notes:")):
            break
        cells, row = _cells(state, row, end)
        if any(cell.content for cell in cells[len(header) :]):
            message = f"This row has more cells than the {len(header)} of the table's header."
            state.doc.complain(cells[0].line, rf"{message} For a bar inside a cell, write \|.")
        if len(header) * (len(body.children) + 2) > limits.TABLE_CELLS:
            message = f"This table is over the limit of {limits.TABLE_CELLS:,} cells."
            raise limits.LimitError(node.line, message)
        if not (len(cells) == 1 and cells[0].find("#comment") and cells[0].is_blank):
            body.add(_row("td", cells, sides, len(header)))
    if not caption and _caption_mark(state, under := state.skipEmptyLines(row)) and under < end:
        caption, row = _caption(state, under, end)
    node.hold(
        part
        for part in (caption, *node.children, body)
        if part and (part.children or part is caption)
    )
    return state.put(node, row)


def _caption_mark(state: State, row: int) -> str:
    return next((m for m in (": ", "Table: ", "table: ") if state.row(row).startswith(m)), "")


def _caption(state: State, row: int, end: int) -> tuple[Node, int]:
    caption, row = state.scan(row, len(_caption_mark(state, row)), end, state.last_of_paragraph)
    caption.tag = "caption"
    return caption, row


def _cells(state: State, row: int, end: int) -> tuple[list[Node], int]:
    scanned, after = state.scan(row, state.row(row).startswith("|"), end, lambda row: row)
    cells = [Node("p", scanned.line)]
    for node in scanned.children:
        if node.tag == "code" and not node.is_raw:  # as GitHub wants it
            node.children[0].text = node.children[0].text.replace(r"\|", "|")
        parts = (
            [text(w, node.line) for w in node.text.split("|")] if node.tag == "#text" else [node]
        )
        cells[-1].add(parts[0])
        cells += (Node("p", node.line, children=[part]) for part in parts[1:])
    return cells[:-1] if len(cells) > 1 and cells[-1].is_blank else cells, after


def _row(tag: str, cells: list[Node], sides: list[str | None], count: int) -> Node:
    row = Node("tr", cells[0].line)
    for i in range(count):
        nodes, side = cells[i].children if i < len(cells) else [], sides[i : i + 1]
        attrs = {"style": f"text-align: {side[0]};"} if any(side) else {}
        row.add(Node(tag, row.line, attrs, nodes))
    return row
