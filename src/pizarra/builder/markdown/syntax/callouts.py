"""Boxes with a title: Quarto's callouts and theorems, and GitHub's `> [!NOTE]`."""

from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

from ..scholarly.numbering import THEOREMS, kind_of
from ..words import say
from .attributes import classes_of, is_heading
from .captions import numbered_name
from .parser import SlideMarkdown

_KINDS = ("note", "tip", "important", "warning", "caution")


class Callouts(Treeprocessor):
    md: SlideMarkdown

    def run(self, root: Element) -> None:
        for box in list(root.iter()):
            if box.get("data-alert"):
                self._from_alert(box)
            classes, label = classes_of(box), box.get("id", "")
            if box.tag != "div" or "quiz" in classes:
                continue
            if kind := next((kind for kind in _KINDS if f"callout-{kind}" in classes), None):
                self._box(box, _take_title(box) or self._word(kind))
            elif "callout" in classes and (title := _take_title(box)):
                self._box(box, title)
            elif kind_of(label) in THEOREMS:
                name, title = numbered_name(label, self.md), _take_title(box)
                self._box(box, f"{name} ({title})" if title else name)
            elif classes == ["proof"]:
                self._box(box, _take_title(box) or self._word("proof"))

    def _word(self, kind: str) -> str:
        return self.md.htmlStash.keep(say(kind.title()))

    def _from_alert(self, quote: Element) -> None:
        """As pymdownx.quotes leaves it, with its title for a first paragraph."""
        kind = quote.attrib.pop("data-alert").split()[0]
        folding = quote.attrib.pop("data-alert-collapse")
        quote.tag = "div"
        quote.set("class", f"callout-{kind if kind in _KINDS else 'note'}")
        if len(quote) and quote[0].tag == "p":
            title = quote[0].text or ""
            quote.remove(quote[0])
            if title.lower() not in _KINDS:
                quote.set("title", title)
        if folding:
            quote.set("collapse", "true" if folding == "closed" else "false")

    def _box(self, box: Element, title: str) -> None:
        box.set("class", " ".join(dict.fromkeys(["callout", *classes_of(box)])))
        folding = box.attrib.pop("collapse", None)
        if folding:
            box.tag = "details"
            box.attrib.update({} if folding == "true" else {"open": "open"})
        attributes = {"class": "callout-title", "data-uses": "callout"}
        heading = Element("summary" if folding else "p", attributes)
        heading.text = title
        box.insert(0, heading)


def _take_title(box: Element) -> str:
    title = box.attrib.pop("title", "") or box.attrib.pop("name", "")
    if not title and len(box) and is_heading(box[0]):
        title = box[0].text or ""
        box.remove(box[0])
    return title
