"""A quiz's wording, under whose hash students' answers are stored.

So the wording of a given text can never change. It is the Markdown of each block of the question
and of each option, a line each, with the symbols of formulas and with no addresses, tags or code.
"""

import html
import re
from collections.abc import Iterator

from ..document import Document
from ..readers.nesting import CONTAINERS
from ..tree import PARAGRAPHS, Node, rows_of, text
from .quiz import box_in

_UNSAID = re.compile(
    r"^\[!(\w+)\]|\^\[(?:[^\[\]]|\[[^\[\]]*\])*\](?![({])| (?=\{:? *(?:width|height)=)"
)


def note_wording(root: Node, doc: Document) -> None:
    """While it is still as scanned. Its formulas have no symbols yet."""
    for opening in root.find("#open"):
        if opening.text == ":::" and "quiz" in opening.attrs.get("class", "").lower().split():
            opening.wording = list(_lines(opening))


def _lines(opening: Node) -> Iterator[list[Node]]:
    depth, inside, has_options = 0, list[Node](), False
    for block in opening.siblings():
        if block.text == ":::":
            depth += 1 if block.tag == "#open" else -1
        if depth < 0:
            return
        items = [
            item.children[0].children
            for item in block.children
            if item.tag == "li" and item.children
        ]
        if depth or block.text == ":::":
            inside += [block, *_pieces(block)]
            if not depth and not has_options and "notes" not in inside[0].classes:
                yield inside
            inside = inside if depth else []
        elif options := [item for item in items if item and box_in(item[0].text) is not None]:
            has_options = True
            yield from ([text(item[0].text.partition("]")[2]), *item[1:]] for item in options)
        elif block.tag == "p" and block.is_blank and not has_options:
            parts_lists = block.next().tag in ("ul", "ol") and block.line > block.next(-1).line + 1
            yield from [[]] if parts_lists else []
        elif block.tag == "p" and not has_options:
            above: list[Node] = []
            for row in rows_of(block.children):
                if row and row[0].tag == "#text" and row[0].text.lstrip().startswith("="):
                    yield from _paragraphs(above)
                    return
                above += [*row, text(" ")]
            yield from _paragraphs(above)
        elif not has_options and not block.is_blank and block.tag != "#link":
            yield list(_pieces(block))


def _pieces(block: Node) -> Iterator[Node]:
    for node in (block, *block.find()):
        yield from (*node.children, text(" ")) if node.tag in PARAGRAPHS else ()


def _paragraphs(pieces: list[Node]) -> Iterator[list[Node]]:
    """A tag such as <div> is a line of its own."""
    line: list[Node] = []
    for piece in [*pieces, None]:
        if piece and not (piece.tag in ("#open", "#close") and piece.text in CONTAINERS):
            line.append(piece)
            continue
        if shown := [node for node in line if not node.is_blank]:
            last, above = shown[-1], line[max(line.index(shown[-1]) - 1, 0)]
            if last.tag == "#attributes" and above.tag == "#text" and above.text[-1] not in ")*_]":
                is_own = "width" in last.attrs or last.attrs.get("id", "").startswith("eq")
                line[line.index(last)] = (
                    last if is_own else text(f" {{: {last.typed.lstrip('{: ')}")
                )
            yield line
        yield from [[]] if piece else []
        line = []


def wording_of(quiz: Node) -> list[str]:
    """Once it is a form. The last lines are its options."""
    question, answers = quiz.children[:2]
    return [question.plain, answers.plain] if quiz.is_raw else [*map(_spelled, quiz.wording)]


def _spelled(line: list[Node]) -> str:
    words = "".join(
        _words(piece, before) for before, piece in zip([Node(""), *line], line, strict=False)
    )
    return " ".join(_UNSAID.sub(lambda found: (found[1] or "").title(), words).split())


def _words(piece: Node, before: Node) -> str:
    if piece.tag == "#address":
        return f'( "{html.escape(piece.attrs["title"])}")' if "title" in piece.attrs else "()"
    if piece.tag == "#text":
        return piece.text.replace("<", "&lt;")
    if piece.tag in ("code", "#math") and not piece.is_raw:
        return html.escape(piece.text if piece.tag == "#math" else piece.plain)
    if piece.tag == "#attributes":
        return "" if before.tag == "code" or not piece.attrs else piece.typed
    if piece.tag == "a":  # an address between angles
        return piece.text
    return piece.typed if piece.tag == "#literal" else " " * (piece.tag == "br")
