"""What Pandoc, and so Quarto, makes of prose and of raw blocks."""

from ..document import Document
from ..maths.macros import macros_in
from ..tree import Node, joined, opening_text, text

FLIPPED = "#flipped"  # an attribute: its items take a click each unless the others do

_INLINE_CELLS = ("{python} ", "{r} ", "{julia} ", "r ")


def read_raw_blocks(root: Node, doc: Document) -> None:
    for code in root.find("#code"):
        if code.typed.startswith("{="):
            is_tex = code.typed in ("{=latex}", "{=tex}", "{=beamer}")
            if is_tex and code.text.rstrip().endswith((r"\iffalse", r"\note{")):
                doc.complain(
                    code.line, "LaTeX may hide what follows this. Write ::: notes or <!--."
                )
            elif code.typed != "{=comment}" and (not is_tex or macros_in(code.text)[1].strip()):
                doc.warn(code.line, f"A {code.typed} block is left out. Write it in Markdown.")
            code.tag, code.attrs = "#macro" if is_tex else "#comment", {}


def read_line_blocks(root: Node, doc: Document) -> None:
    """Lines that start with a bar keep their ends. Those that start with (@) are its examples."""
    for block in root.find("p", "li"):
        is_named = (
            opening_text(block) == "(" and block.children[1:2] and block.children[1].tag == "#cite"
        )
        if is_named or (block.typed.startswith("(@") and not block.neighbour(-1)):
            message = "Pandoc's (@) is not numbered through the lecture. Write its number."
            doc.warn(block.line, message)
        rows = block.rows() if opening_text(block).startswith("| ") else []
        bars = [[node.text.count("|") for node in row if node.tag == "#text"] for row in rows]
        if rows[1:] and all(
            sum(b) == 1 and r[0].text[:2] == "| " for r, b in zip(rows, bars, strict=True)
        ):
            lines = ([text(row[0].text[2:], row[0].line), *row[1:], Node("br")] for row in rows)
            block.hold(joined(lines)[:-1])


def read_prose(root: Node, doc: Document) -> None:
    for node in root.find("#text"):
        link = node.within("a")
        if not link or not link.attrs.get("href", "").endswith(node.text):
            node.text = node.text.replace("---", "—").replace("--", "–").replace("\\ ", "\xa0")
            if node.text.endswith("\\") and not node.next().tag:  # a way to leave room
                node.text = f"{node.text[:-1]}\xa0"
    for quote in root.find("blockquote"):
        if [block.tag for block in quote.content] in (["ul"], ["ol"]) and not quote.is_raw:
            quote.tag, quote.attrs[FLIPPED] = "div", ""
    for code in root.find("code"):
        if code.text.startswith(_INLINE_CELLS) and code.text[2:3] not in "=<>+-*/":
            advice = "Write its value, or print it from a cell."
            doc.warn(code.line, f"Code within a sentence is shown and not run. {advice}")
