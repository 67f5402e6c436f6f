"""Pair each `:::` and each tag with its end."""

from itertools import takewhile

from .. import limits
from ..attributes import WORDS, read_attributes
from ..document import Document
from ..tidy import tidy
from ..tree import BLOCKS, VOID, Node
from .braces import attach_attributes
from .raw_html import read_html

UNCLOSED = "#unclosed"  # an attribute, until the dialect says how grave that is
CONTAINERS = {"div", "section", "article", "aside", "details", "figure", "center", "blockquote"}
_SELF_ENDING = {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option"}
_IN_SENTENCES = "a abbr b big button cite code del dfn em font i ins kbd label mark meter p \
picture q s samp select small span strike strong sub sup time tt u var"
_ELEMENTS = {*_IN_SENTENCES.split(), *VOID, *BLOCKS, "audio", "svg", "math", "output", "progress"}
_ELEMENTS |= {":::", "notes", "speakernotes", "speaker-notes"}
_INLINE_HOMES = ("p", "em", "strong", "del")


def nest(root: Node, doc: Document) -> None:
    for code in root.find("#code"):
        code.attrs = read_attributes(code.typed) or {WORDS: code.typed}
        if code.typed == "math":
            formula = Node("#math", code.line + 1, {"style": "display"}, text=code.text)
            code.replace(Node("p", code.line, children=[formula]))
        elif code.typed in ("{=html}", "{=revealjs}"):
            try:
                code.replace(*read_html(code.text, code.line + 1))
            except ValueError as error:
                doc.complain(code.replace().line, str(error))
    for verbatim in root.find("#verbatim", "#part"):  # a part, such as a cell, ends what it opens
        _pair(verbatim, doc, is_lenient=True)
        verbatim.unwrap()
    _pair(root, doc)
    attach_attributes(root, doc)
    for block in root.find("p"):  # tags in a tag are its children, as a grid needs them
        is_markdown = block.is_raw or block.attrs or not all(node.is_raw for node in block.content)
        if block.parent and block.parent.is_raw and not is_markdown:
            block.unwrap()
    tidy(root)


def _pair(root: Node, doc: Document, is_lenient: bool = False) -> None:
    pairs, unclosed, strays = _match(root)
    for opening, closing in pairs:
        if _is_meant(opening, is_closed=True):
            _enclose(opening, closing)
        else:
            _as_text(opening, closing)
    _as_text(*(node for node in (*unclosed, *strays) if not _is_meant(node, is_closed=False)))
    unclosed = [node for node in unclosed if node.tag == "#open"]
    for opening in reversed(unclosed):
        _enclose(opening, None)
    for node in root.find("#open", "#close", "div", "li", "blockquote", "g", "span"):
        depth = sum(each.tag not in ("ul", "ol", "p") for each in node.ancestors())
        if depth > limits.NESTING:
            raise limits.too_deep(node.line)
    for node in unclosed:
        if node.tag not in _SELF_ENDING and not is_lenient:
            node.attrs[UNCLOSED] = ""
    for node in strays:
        if node.tag == "#close" and (is_lenient or node.text in _SELF_ENDING):
            node.replace()


def _match(root: Node) -> tuple[list[tuple[Node, Node]], list[Node], list[Node]]:
    """Pairs, inner ones first; what is never closed; and what closes nothing."""
    pairs, strays, ended = list[tuple[Node, Node]](), list[Node](), list[Node]()
    waiting: dict[str, list[Node]] = {}
    marks = root.find("#open", "#close")
    order = {node: i for i, node in enumerate(marks)}
    for node in marks:
        same = waiting.setdefault(node.text, [])
        if node.tag == "#open":
            if _could_be_prose(node) and not _has_spare_closing(node):
                _as_text(node)
            else:
                same.append(node)
        elif not same:
            strays.append(node)
        else:
            pairs.append((opening := same.pop(), node))
            for inner in (waiting.get(name, []) for name in _SELF_ENDING):
                while inner and order[inner[-1]] > order[opening]:
                    ended.append(inner.pop())
    unclosed = [*ended, *(node for same in waiting.values() for node in same)]
    return pairs, sorted(unclosed, key=order.__getitem__), strays


def _could_be_prose(tag: Node) -> bool:
    """As `a<b and c>d` could."""
    has_only_words = tag.attrs and not any(v or "-" in key for key, v in tag.attrs.items())
    if not has_only_words or not tag.is_in_text or "-" in tag.text or "hidden" in tag.attrs:
        return False
    return tag.text in _IN_SENTENCES.split() or tag.next(-1).text[-1:].isalnum()


def _has_spare_closing(tag: Node) -> bool:
    marks = tag.parent.find("#open", "#close") if tag.parent else []
    alike = [mark for mark in marks if mark.text == tag.text and not _could_be_prose(mark)]
    return sum(1 if mark.tag == "#close" else -1 for mark in alike) > 0


def _is_meant(tag: Node, is_closed: bool) -> bool:
    """A name that HTML lacks is text, as in `List<int>` and `<file-name>`, but for signs."""
    if tag.text in _ELEMENTS or not tag.is_in_text:
        return True
    return is_closed and ("-" in tag.text or any(tag.attrs.values()))


def _as_text(*tags: Node) -> None:
    for tag in tags:
        tag.tag, tag.text, tag.attrs = "#text", tag.typed if tag.is_in_text else "", {}


def _enclose(opening: Node, closing: Node | None) -> None:
    """Whatever holds only one of the two tags, such as a paragraph, is cut in two there."""
    name = "div" if opening.text == ":::" else opening.text
    marks = [opening, *filter(None, [closing])]
    alone = all(mark.parent and _fills_row(mark) for mark in marks) if "-" in name else False
    for mark in marks if name in BLOCKS or alone else ():
        while mark.parent and mark.parent.tag in _INLINE_HOMES and not mark.parent.is_raw:
            mark.lift()
    if closing:
        above = set(closing.ancestors())
        common = next(node for node in opening.ancestors() if node in above)
        for mark in marks:
            mark.lift_to(common)
        inside = list(takewhile(lambda node: node is not closing, opening.siblings()))
        closing.replace()
    else:
        inside = list(takewhile(lambda node: not _ends(name, node), opening.siblings()))
        inside = inside[:1] if name == "p" else inside
    assert opening.parent
    start = opening.parent.index(opening) + 1
    del opening.parent.children[start : start + len(inside)]
    opening.hold(inside).tag, opening.text = name, ""
    paragraphs = [node for node in opening.content if node.tag == "p" and not node.is_raw]
    if name == "p" and len(paragraphs) > 1:
        opening.tag = "div"
    elif name not in CONTAINERS and len(paragraphs) == 1 and (name in BLOCKS or not closing):
        paragraphs[0].unwrap()


def _fills_row(tag: Node) -> bool:
    before, after = tag.next(-1), tag.next()
    return (not before.tag or before.text[-1:] == "\n") and (
        not after.tag or after.text[:1] == "\n"
    )


def _ends(name: str, node: Node) -> bool:
    """Whether an element that is never closed stops short of this node."""
    if name in _SELF_ENDING and node.tag in (name, "tr", "tbody", "td", "th", "dt", "dd"):
        return node.tag == name or name not in ("tr", "tbody", "thead") or node.tag == "tbody"
    is_rule = node.tag == "#line" and node.text.startswith("--")
    return is_rule or (node.typed == "#" and node.level < 3)
