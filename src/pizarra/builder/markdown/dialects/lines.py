"""What each tool means by a line such as `---`, `--`, `***` or `Note:`."""

from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..readers.state import separators
from ..tree import Node, text
from .guess import is_divided_by_gaps

_AS_COMMONMARK = (Dialect.MARP, Dialect.MYST, *PANDOCS)  # underlines, and any rule as a break
_OURS = {". . .": "#pause", r"\pause": "#pause", "???": "#rest"}


def read_lines(root: Node, doc: Document) -> None:
    own = separators(doc)
    for comment in (node for node in root.find("#comment") if not node.neighbour(-1)):
        after = comment.next()  # a comment may stand before a Note: on its line
        if after.tag == "#text" and after.text.lstrip(" ").startswith(("Note:", "Notes:")):
            typed, _, after.text = after.text.partition(":")
            comment.replace(comment, Node("#line", after.line, text="Note:", typed=f"{typed}:"))
    lines = root.find("#line")
    has_hyphens = any(line.text.startswith("---") for line in lines)
    if doc.dialect is Dialect.REVEAL and ("" in own or is_divided_by_gaps(root)):
        for gap in root.find("#gap"):
            gap.tag = "#break"
    for line in lines:
        if line.text == "Note:":
            _read_note(line, doc)
        elif tag := "#break" if line.text in own else _meaning(line, doc, has_hyphens):
            line.tag, line.attrs = tag, {}
        elif (above := line.neighbour(-1)) and above.tag == "p" and line.attrs["above"]:
            above.add(text(f"\n{line.replace().typed}", line.line))
        else:
            line.replace(Node("p", line.line, children=[text(line.typed, line.line)]))


def _read_note(line: Node, doc: Document) -> None:
    has_such_notes = doc.dialect in (Dialect.PIZARRA, Dialect.REVEAL)
    if not has_such_notes and doc.is_dialect_sure:
        line.replace(text(line.typed + " " * (not line.typed.endswith(" ")), line.line))
        return
    line.tag = "#rest"
    if not has_such_notes:
        advice = f"To show it, as its own tool does, add 'dialect: {doc.dialect}' at the top."
        doc.warn(line.line, f"'Note:' makes speaker notes of the rest of this slide. {advice}")


def _meaning(line: Node, doc: Document, has_hyphens: bool) -> str | None:
    """Its tag, or None if it is only text."""
    typed, following = line.text, line.neighbour()
    next_level = following.level if following else 0
    is_rule = len(typed) > 2 and {*typed} - {*" \t"} in ({"-"}, {"*"}, {"_"})
    is_inside = line.within("blockquote", "li", "dd", "#footnote", "#notes")
    if doc.lecture.is_notebook:  # whose cells are what divide it
        is_underline = not typed.strip("-") and _underlines(line, doc, following)
        return "#comment" if is_underline else "hr" if is_rule else None
    if typed in _OURS and not (is_inside and typed == "???"):
        return _OURS[typed]
    if not typed.strip("-") and _underlines(line, doc, following):
        return "#comment"
    if is_inside and not (is_rule and not typed.strip("-") and is_inside.tag == "li"):
        return "hr" if is_rule else None
    if typed == "--":
        if doc.dialect in _AS_COMMONMARK and doc.is_dialect_sure:
            return None
        if doc.dialect is not Dialect.REMARK and (doc.dialect is Dialect.REVEAL or next_level):
            return "#break"
        if doc.dialect is not Dialect.REMARK:
            advice = "Write . . . for that, or --- for a new slide."
            doc.warn(line.line, f"This -- is read as a pause. {advice}")
        return "#pause"
    if typed.startswith(("+++", ">>>", "===", "!SLIDE")):
        is_evident = (next_level and typed[0] != "!") or doc.dialect is Dialect.MYST
        if not is_evident and not line.attrs["above"]:
            doc.warn(line.line, f"{typed} is read as the end of a slide. Write --- for that.")
        return None if line.attrs["above"] else "#break"
    if typed.startswith("---") and " " in typed:
        advice = "Write | a | b | above |---|---|."
        doc.warn(line.line, f"Pandoc's tables of hyphens are not read. {advice}")
    elif is_rule and (not typed.strip("-") or doc.dialect in _AS_COMMONMARK):
        return "#break"
    elif is_rule and next_level in (1, 2) and has_hyphens:
        doc.warn(
            line.line, f"{typed} draws a rule within the slide. To start a new one, write ---."
        )
    return "hr" if is_rule else None


def _underlines(line: Node, doc: Document, following: Node | None) -> bool:
    """Hyphens under a line of text end the slide, unless they are clearly its underline."""
    above, words = line.neighbour(-1), line.attrs["above"]
    if not above or above.tag != "p" or above.is_raw or not words or words[0] in "<$\\|":
        return False
    if words.endswith(("-->", "$$")) or above.find("#rest", "#picture") or not above.plain:
        return False
    is_one_line = above.line == line.line - 1 or sum(map(_shows, above.rows())) == 1
    if doc.dialect in _AS_COMMONMARK and doc.is_dialect_sure:
        is_heading = is_one_line or doc.dialect not in PANDOCS
    elif not is_one_line or not following or following.level in (1, 2) or words.endswith("."):
        is_heading = False
    else:
        is_heading = len(line.text) > 3 and abs(len(line.text) - len(words)) <= len(words) // 2
        is_heading |= doc.dialect in _AS_COMMONMARK and len(line.text) > 2
        is_apart = line.next().line > line.line + 1 and not following.level and len(line.text) > 2
        if not is_heading and is_apart and ":" not in words.partition(" ")[0]:
            advice = f"For a heading, write ## {words}; or else put a blank line above them."
            doc.warn(line.line, f"These hyphens end the slide. {advice}")
    if is_heading:
        above.tag, above.typed, line.text = "h2", "-", ""
    return is_heading


def _shows(row: list[Node]) -> bool:
    return not all(node.is_blank for node in row)
