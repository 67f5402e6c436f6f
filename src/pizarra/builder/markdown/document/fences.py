"""Find the blocks in which nothing is Markdown, not even `---`: code and comments."""

import re
from textwrap import dedent

from ..source import (
    LIST_MARKER,
    Code,
    Complain,
    Line,
    even_margin,
    indent_of,
    is_blank,
    is_slide_break,
)

_OPENING = re.compile(rf"((?:[ >]|{LIST_MARKER} )*+)(`{{3,}}+(?!.*`)|~{{3,}}+(?!.*~~))(.*)")
_CONTAINER = re.compile(rf" *(?:{LIST_MARKER} |:::|</?[a-zA-Z]|\[\^[^\]]+\]:)")
_NEVER_CODE = re.compile(rf" *(?:{LIST_MARKER} |:::|<|\$\$|\\\[|\\begin|!\[|\|)")
_ITEM = re.compile(rf" *{LIST_MARKER} +")
_COMMENT = re.compile(r"(`+)[^`]*\1|(?<!\\)<!--(.*?)(-->|\Z)", re.DOTALL)

COMMENT = "<!-- -->"  # what is left of one that has its line to itself
Comments = dict[int, list[str]]  # the text of each, by its line


def gather_code(lines: list[Line], comments: Comments, complain: Complain) -> list[Line]:
    """Each block of code becomes one `Line`, comments are emptied, and margins are evened."""
    gathered: list[Line] = []
    contained = False  # in a list or a block of HTML, where an indent does not mean code
    item = 0  # the column at which the last item's text starts, while its list lasts
    in_maths = False
    i = 0
    while i < len(lines):
        line = Line(lines[i].number, even_margin(lines[i].text))
        after_blank = not gathered or is_blank(gathered[-1])
        indent = 0 if is_blank(line) else indent_of(line.text)
        if _CONTAINER.match(line.text):
            contained = True
            item = marker.end() if (marker := _ITEM.match(line.text)) else 0
        elif after_blank and line.text[:1].strip():
            contained, item = False, 0
        may_be_code = after_blank and not in_maths and not _NEVER_CODE.match(line.text)

        if opening := _OPENING.fullmatch(line.text):
            line, i = _fenced(lines, i, opening, complain)
        elif may_be_code and (item or not contained) and indent >= item + 4:
            line, i = _indented(lines, i, item)
        else:
            line, i = _without_comments(line, lines, i + 1, comments, complain)
            in_maths = not is_slide_break(line.text) and in_maths != line.text.count("$$") % 2
        gathered.append(line)
    return gathered


def is_shown(line: Line) -> bool:
    return not is_blank(line) and line.text.strip() != COMMENT


def _fenced(
    lines: list[Line], start: int, opening: re.Match[str], complain: Complain
) -> tuple[Line, int]:
    margin, fence, info = opening.groups()
    quote_marks, indent = margin.count(">"), len(margin.rpartition(">")[2])
    own_margin = re.compile(rf"(?:\s*>){{0,{quote_marks}}}\s{{0,{indent}}}")
    rows: list[str] = []
    for i in range(start + 1, len(lines)):
        text = lines[i].text
        if margin:
            text = re.sub(r"^[\s>]+", lambda space: space[0].expandtabs(4), text)
        row = own_margin.sub("", text, count=1)
        if row.lstrip().startswith(fence) and not row.startswith(" " * 8):
            if not row.strip().strip(fence[0]):
                code = Code(info.strip(), "\n".join(rows))
                return Line(lines[start].number, margin, code), i + 1
            if re.fullmatch(r" {0,3}[`~]+ ?\w[^`~]*", row):
                break  # another block opens: its closing fence is not ours
        rows.append(row)

    complain(lines[start].number, f"This block of code is never closed. End it with {fence}.")
    return Line(lines[start].number, ""), start + 1 + len(rows)


def _indented(lines: list[Line], start: int, margin: int) -> tuple[Line, int]:
    end = start
    for i in range(start, len(lines)):
        if not is_blank(lines[i]):
            if indent_of(even_margin(lines[i].text)) < margin + 4:
                break
            end = i + 1
    text = dedent("\n".join(line.text for line in lines[start:end]))
    return Line(lines[start].number, " " * margin, Code("", text)), end


def _without_comments(
    line: Line, lines: list[Line], end: int, comments: Comments, complain: Complain
) -> tuple[Line, int]:
    """`end` is the index of the next line, and moves on if a comment does."""
    if "<!--" not in line.text:
        return line, end
    rows = [line.text]
    last = [*_COMMENT.finditer(line.text)][-1:]
    if last and last[0][3] == "":  # it is still open
        while end < len(lines) and "<!--" not in lines[end].text.partition("-->")[0]:
            rows.append(lines[end].text)
            end += 1
            if "-->" in rows[-1]:
                break
        if len(rows) == 1 or "-->" not in rows[-1]:
            complain(line.number, "This comment is never closed. End it with -->.")
            return Line(line.number, ""), end

    def take(found: re.Match[str]) -> str:
        if not found[3] or found[2].lstrip().startswith(".element"):
            return found[0]
        comments.setdefault(line.number, []).append(dedent(found[2].strip("-")).strip())
        return ""

    text = _COMMENT.sub(take, "\n".join(rows)).replace("\n", " ")
    margin = " " * indent_of(line.text)
    return Line(line.number, margin + (text.lstrip(" ") if text.strip() else COMMENT)), end
