"""Boxes with a title: Quarto's callouts and theorems, and GitHub's `> [!NOTE]`."""

import re

from ..document import Document
from ..tree import Node, joined, opening_text, text
from ..words import word
from .number import THEOREMS, kind_of, numbered_name

_KINDS = ("note", "tip", "important", "warning", "caution")
_ALERT = re.compile(r"\[!([\w-]+)[^\]]*\]([-+]?) *")


def make_boxes(root: Node, doc: Document) -> None:
    for box in root.find("div", "blockquote"):
        first = next(iter(box.content), None)
        if box.tag == "blockquote" and first and (alert := _ALERT.match(opening_text(first))):
            _from_alert(box, first, alert)
        elif box.tag == "div" and "data-uses" not in box.attrs:  # or else it is finished
            _from_block(box, doc)


def _from_alert(quote: Node, first: Node, alert: re.Match[str]) -> None:
    kind = alert[1].lower()
    first.children[0].text = first.children[0].text[alert.end() :]
    title, *rest = first.rows()
    first.replace(*[first.hold(joined(rest))] * bool(rest))
    quote.tag = "div"
    quote.give({"class": f"callout-{kind if kind in _KINDS else 'note'}"})
    quote.attrs |= {"collapse": str(alert[2] == "-").lower()} if alert[2] else {}
    _box(quote, [node for node in title if node.tag != "br"] or [word(kind.title())])


def _from_block(box: Node, doc: Document) -> None:
    classes, label = box.classes, box.attrs.get("id", "")
    kind = next((kind for kind in _KINDS if f"callout-{kind}" in classes), "")
    if kind or classes == ["proof"]:
        _box(box, _take_title(box, doc) or [word((kind or "proof").title())])
    elif "callout" in classes and (title := _take_title(box, doc)):
        _box(box, title)
    elif kind_of(label) in THEOREMS:
        name, title = numbered_name(label, box.line), _take_title(box, doc)
        _box(box, [name, text(" ("), *title, text(")")] if title else [name])


def _box(box: Node, title: list[Node]) -> None:
    box.attrs["class"] = " ".join(dict.fromkeys(["callout", *box.classes]))
    if folding := box.attrs.pop("collapse", None):
        box.tag = "details"
        box.attrs |= {} if folding == "true" else {"open": ""}
    attrs = {"class": "callout-title", "data-uses": "callout"}
    box.add(Node("summary" if folding else "p", box.line, attrs, title), at=0)


def _take_title(box: Node, doc: Document) -> list[Node]:
    if title := box.attrs.pop("title", "") or box.attrs.pop("name", ""):
        return doc.inline(title, box.line)
    return box.content[0].replace().children if box.content and box.content[0].level else []
