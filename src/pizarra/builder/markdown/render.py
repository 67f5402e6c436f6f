"""The tree as the HTML of each slide."""

import html
from collections.abc import Iterable

from .document import Document
from .lecture import Slide, Tab
from .tree import BLOCKS, HEADINGS, TEXTS, VOID, Node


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
        classes=list(dict.fromkeys(node.classes)),
        style=node.attrs.get("style", ""),
        tone=node.attrs.get("tone", ""),
        backdrop=written(backdrop.children),
        shows_its_backdrop=(is_bare and "title" not in node.attrs) or "split" in node.attrs,
    )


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
