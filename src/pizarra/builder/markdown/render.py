"""The tree as the HTML of each slide."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .document import Document
from .lecture import Block, Lecture, Slide, Tab
from .tree import BLOCKS, HEADINGS, TEXTS, VOID, Node

# As static/css/notebook.css sets a notebook's text.
_LINE, _COLUMNS, _EM, _CODE_LINE = 31, 100, 25, 25
_HEIGHTS = {"p": 30, "li": 12, "tr": 30, "br": 15, "hr": 30, "#math": 60, "summary": 30}
_HEIGHTS |= dict.fromkeys(["img", "video", "iframe", "svg"], 300)
_STRUT = re.compile(r'strut" style="height:([\d.]+)em')
_WIDE = ("table", "img", "video", "iframe", "svg")


def write_slides(doc: Document) -> None:
    lecture = doc.lecture
    lecture.slides = [_slide(node, doc) for node in doc.slides]
    given = (node.plain for node in doc.root.children if node.tag == "#title")
    own = (s.title for s, node in zip(lecture.slides, doc.slides, strict=True) if not node.text)
    titles = (*given, *own, lecture.title)
    lecture.title = next(filter(None, titles), "")


def _slide(node: Node, doc: Document) -> Slide:
    parts = {child.tag: child for child in node.children}
    body, message, notes, backdrop = (
        parts.get(tag, Node(tag)) for tag in ("#body", "#message", "#notes", "#backdrop")
    )
    headings = [*body.find(*HEADINGS), *message.find(*HEADINGS)]
    is_bare = all(child.level for child in body.content) and not node.find("#widget")
    tabs = (child.children for child in node.children if child.tag == "#tab")
    return Slide(
        node.line,
        title=headings[0].plain if headings else "",
        body=written(body.children),
        widgets=[doc.widgets[widget] for widget in node.find("#widget")],
        message=written(message.children),
        tabs=[Tab(written(heading.children), written(rest)) for heading, *rest in tabs],
        notes=written(notes.children),
        level=headings[0].level if headings else 0,
        is_title="title" in node.attrs,
        id=node.attrs.get("id", ""),
        classes=[*dict.fromkeys(node.classes), *_of_a_notebook(doc.lecture)],
        style=node.attrs.get("style", ""),
        tone=node.attrs.get("tone", ""),
        backdrop=written(backdrop.children),
        shows_its_backdrop=(is_bare and "title" not in node.attrs) or "split" in node.attrs,
        blocks=[*_blocks(body)] if doc.lecture.is_notebook or doc.lecture.cell_tasks else [],
    )


def _of_a_notebook(lecture: Lecture) -> list[str]:
    return ["of-notebook", *["flowing"] * (not lecture.is_divided)] * lecture.is_notebook


def _blocks(body: Node) -> Iterator[Block]:
    step = 0
    for child in body.children:
        is_step = child.tag == "div" and child.attrs == {"class": "fragment"}
        step += is_step
        for node in chain(*map(_pieces, child.children if is_step else [child])):
            if html := written([node]).strip():
                nodes = [node, *node.find()]
                is_wide = any(n.tag in _WIDE or _is_displayed(n) for n in nodes)
                yield Block(html, sum(map(_height, nodes)), node.level, step, is_wide)


def _pieces(node: Node) -> list[Node]:
    """A derivation is often one paragraph, which can be parted after each formula."""
    if node.tag != "p" or node.attrs:
        return [node]
    pieces = [Node("p")]
    for child in node.children:
        pieces[-1].children.append(child)
        pieces += [Node("p")] * _is_displayed(child)
    return [piece for piece in pieces if piece.content]


def _is_displayed(node: Node) -> bool:
    return node.attrs.get("style") == "display"


def _height(node: Node) -> float:
    """What it adds to a notebook's slide, less its children."""
    if node.tag in TEXTS or (node.tag == "#math" and not _is_displayed(node)):
        return _LINE * len(node.text) / _COLUMNS
    if node.tag == "#html":  # a formula, whose tallest strut KaTeX has measured, or code
        ems = max(map(float, _STRUT.findall(node.text)), default=0)
        return _EM * max(ems - 1.2, 0) if ems else _CODE_LINE * (node.text.count("\n") + 2)
    return _HEIGHTS.get(node.tag, 42 * bool(node.level))


def written(nodes: Iterable[Node]) -> str:
    parts: list[str] = []
    follows_block = False
    for node in nodes:
        if markup := _written(node):
            parts += ["\n"] * (follows_block and node.tag in BLOCKS) + [markup]
            follows_block = node.tag in BLOCKS and not node.is_raw
    return "".join(parts)


def _written(node: Node) -> str:
    if node.tag in TEXTS:
        return html.escape(node.text, quote=False).replace("\xa0", "&nbsp;")
    if node.tag == "#html":
        return node.text
    if node.tag.startswith("#"):
        return written(node.children) if node.tag in ("#math", "#pointer") else ""
    is_tight = node.parent and node.parent.tag == "dd" and len(node.parent.children) == 1
    if (
        node.tag == "p"
        and not node.attrs
        and not node.is_raw
        and (is_tight or node.owner is not node)
    ):
        return written(node.children)
    attrs = "".join(
        f' {key}="{html.escape(value)}"' if value or key in ("alt", "href") else f" {key}"
        for key, value in sorted(node.attrs.items())
        if not key.startswith("#") and (value or key not in ("class", "style"))
    )
    inside = "" if node.tag in VOID else f"{written(node.children)}</{node.tag}>"
    return f"<{node.tag}{attrs}>{inside}"
