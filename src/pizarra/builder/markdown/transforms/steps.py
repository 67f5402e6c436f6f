"""What waits for a click: the text after a pause, and the items of an incremental list."""

from itertools import takewhile

from ..dialects.pandoc import FLIPPED
from ..document import Document
from ..tree import Node, element


def make_steps(root: Node, doc: Document) -> None:
    for pause in root.find("#pause"):
        while pause.parent and pause.parent.tag == "p":
            pause.lift()
        _pause(pause)
    for slide in doc.slides:
        for part in slide.children:
            _mark(part, "incremental" in slide.classes and part.tag != "#notes")


def _pause(pause: Node) -> None:
    """It lasts to the next one or, in a set of tabs, to the next tab."""
    assert pause.parent
    tabs = pause.parent.children if "panel-tabset" in pause.parent.classes else []
    ends = ("#pause", "#widget", next((node.tag for node in tabs if node.level), ""))
    later = [*takewhile(lambda node: node.tag not in ends, pause.siblings())]
    inside = [node.replace() for node in later if "footnotes" not in node.classes]
    fragment = element("div", pause.line, "fragment", *inside)
    pause.replace(*[fragment] if fragment.content else inside)  # or a click would show nothing


def _mark(node: Node, is_on: bool) -> None:
    """The nearest `incremental` or `nonincremental` around an item decides, or else the slide."""
    classes = node.classes
    if FLIPPED in node.attrs:
        is_on = not is_on
    elif "nonincremental" in classes or "footnotes" in classes or "data-quiz" in node.attrs:
        is_on = False
    elif "incremental" in classes:
        is_on = True
    if is_on and node.tag == "li" and "fragment" not in classes and not node.is_raw:
        node.attrs["class"] = " ".join(["fragment", *classes])
    for child in node.children:
        if child.children:
            _mark(child, is_on)
