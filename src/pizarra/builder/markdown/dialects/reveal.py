"""reveal.js's comments, and the habits of the tools that are built like it."""

import re
from collections import Counter

from ..attributes import WORDS, read_attributes
from ..document import Document
from ..lecture import Dialect
from ..maths import delimiters
from ..readers.state import separators
from ..tree import BLOCKS, TEXTS, Node

FOREIGN = "#foreign"  # an attribute, which `leftovers` names if its element is published

_SAYING = dict.fromkeys(["s", "h", "v", "slide", "end_slide", "new_slide"], "#break")
_SAYING |= {"pause": "#pause"}
_GIVING = re.compile(r"(?is)(?:\.|(?=\w+:?\s+[\w-]+=))(slide|element)s?\b:?(.*)")
_STEPS = {"v-click": "fragment", "v-after": "fragment", "v-clicks": "incremental"}  # Slidev's


def read_comments(root: Node, doc: Document) -> None:
    comments = [node for node in root.find("#comment") if node.typed in ("", "<!--")]
    own = {each.removeprefix("<!--").removesuffix("-->").strip() for each in separators(doc)} - {""}
    alone = (node for node in comments if node.parent is root and _has_its_line(node))
    counts = Counter(
        n.text for n in alone if n.text.isalpha() and n.text.islower() and n.text != "todo"
    )
    for comment in comments:
        said = comment.text
        if given := _GIVING.fullmatch(said):
            _give(comment, f".{given[1].lower()}", given[2], doc)
        elif said == "skip_slide":
            comment.tag, comment.attrs = "#settings", {"visibility": "hidden"}
        elif (said in _SAYING or said in own) and _has_its_line(comment):
            comment.tag = _SAYING.get(said, "#break")
        elif doc.dialect is Dialect.REVEAL and counts[said] > 1 and comment.parent is root:
            comment.tag = "#break"
            advice = f"If it is, add separator: '<!--{said}-->' to the front matter."
            doc.warn(comment.line, f"<!--{said}--> recurs, and is read as a slide's end. {advice}")


def _has_its_line(comment: Node) -> bool:
    is_in_text = comment.parent and comment.parent.tag == "p"
    rows = comment.parent.rows() if comment.parent and is_in_text else []
    return all(node.is_blank for row in rows if comment in row for node in row)


def _give(comment: Node, name: str, typed: str, doc: Document) -> None:
    if (attrs := read_attributes(typed)) is None:
        # One of them may be what hides it.
        doc.complain(comment.line, f'After {name} come only attributes, as in class="fragment".')
        return
    attrs |= dict.fromkeys(attrs.pop(WORDS, "").split(), "")
    if name == ".slide":
        comment.tag, comment.attrs, comment.text = "#settings", attrs, ""
    elif target := _element_for(comment):
        target.give(attrs)
        comment.text = ""


def _element_for(comment: Node) -> Node | None:
    """The paragraph or item that it ends, or else the element before it."""
    parent, before = comment.parent, comment.neighbour(-1)
    assert parent
    if not before:
        around = parent.neighbour(-1) or parent.parent if parent.tag == "p" else parent
        return parent if around and around.tag in ("#lecture", "#line") else around
    is_under_link = before.tag == "a" and not before.is_raw and before.line == comment.line
    if before.tag in (*BLOCKS, "#code", "#cell", "img", "svg") or is_under_link:
        return before
    elements = (n for n in comment.siblings(-1) if n.tag not in (*TEXTS, "br", "#comment"))
    return next(elements, parent.owner) if comment.neighbour() else parent.owner


def read_components(root: Node, doc: Document) -> None:
    """Vue's and React's, as Slidev and MDX have them."""
    for node in root.find():
        if not node.is_raw or node.tag.startswith("#") or node.within("svg"):
            continue
        if node.tag in _STEPS:
            node.attrs = {node.tag: ""}
            node.tag = "div" if any(child.tag in BLOCKS for child in node.children) else "span"
        for name in [key for key in node.attrs if key.partition(".")[0] in _STEPS]:
            del node.attrs[name]
            node.give({"class": _STEPS[name.partition(".")[0]]})
        is_named_so = node.typed[1].isupper() and node.typed[2].islower() and node.tag not in BLOCKS
        if is_named_so or node.tag.startswith(("v-", "carbon-", "mdi-", "uim-", "logos-")):
            node.attrs.setdefault(FOREIGN, f"<{node.typed[1 : len(node.tag) + 1]}>")
        for name in (key for key in list(node.attrs) if key.startswith("v-")):
            node.attrs.setdefault(FOREIGN, name)


def read_shielded_maths(root: Node, doc: Document) -> None:
    """These tools read the Markdown first, so a formula needs backticks or backslashes."""
    for formula in root.find("#math"):
        if not formula.typed.startswith("\\\\"):
            formula.text = delimiters.unescaped(formula.text)
    for code in root.find("code"):
        typed = code.text.strip()
        if not code.is_raw and (found := delimiters.whole(typed)):
            style = "display" if found.display else "inline"
            code.hold([]).tag, code.text, code.attrs["style"] = "#math", found.tex, style
