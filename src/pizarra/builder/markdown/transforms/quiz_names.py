"""A quiz is named by a hash of its wording. Students' answers are stored under that name.

So the wording of a given text can never change. It is the Markdown of each block of the question
and of each option, a line each, with the symbols of formulas and with no addresses, tags or code.
"""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Iterator

from ..document import Document
from ..readers.nesting import CONTAINERS
from ..tree import PARAGRAPHS, Node, rows_of, text
from .quiz import box_in

_BRIEF = 32  # characters: options no longer than this share a row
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


def give_names(root: Node, doc: Document) -> None:
    counts = Counter[str]()
    for quiz in (form for form in root.find("form") if form.attrs.get("data-quiz") == ""):
        question, answers = quiz.children[:2]
        lines = [question.plain, answers.plain] if quiz.is_raw else [*map(_spelled, quiz.wording)]
        name = quiz.attrs.get("id") or hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]
        counts[name] += 1  # "Which graph?" may be asked twice, of other pictures
        name += f":{counts[name]}" if counts[name] > 1 else ""
        quiz.attrs["data-quiz"], question.attrs["id"] = name, f"question:{name}"
        labelled = answers if "role" in answers.attrs else answers.find("input")[0]
        labelled.attrs["aria-labelledby"] = f"question:{name}"
        if (
            labelled is answers
            and max(map(len, lines[-len(answers.children) :]), default=0) <= _BRIEF
        ):
            answers.give({"class": "brief"})
        if not quiz.within("#notes"):
            doc.lecture.quiz_ids.append(name)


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
