"""Captions of figures and tables, as in Pandoc. A label such as `#fig-name` numbers one."""

from string import ascii_lowercase

from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..tree import Node, text
from .number import kind_of, numbered_name


def make_figures(root: Node, doc: Document) -> None:
    for div in (node for node in root.find("div") if not node.is_raw):
        if any(key.startswith("layout") for key in div.attrs):
            # Each image is a cell of a grid, even with no blank line after it.
            for block in (b for b in div.content if b.tag == "p" and _are_images(b.content)):
                block.replace(*(Node("p", image.line, children=[image]) for image in block.content))
        if kind_of(div.attrs.get("id", "")) in ("fig", "tbl"):
            last = div.content[-1] if len(div.content) > 1 else Node("")
            is_caption = last.tag == "p" and not any(n.tag == "img" for n in last.content[:1])
            words = last.replace().children if is_caption else []
            div.add(_caption("figcaption", words, div.attrs["id"], div.line)).tag = "figure"
    for caption in (node for node in root.find("caption") if node.parent and not node.is_raw):
        label = caption.owner.attrs.get("id", "")
        caption.replace(_caption("caption", caption.children, label, caption.line))
    for image in (node for node in root.find("img") if not node.is_raw):
        words = image.children
        image.attrs.setdefault("alt", Node("", children=words).plain)
        if any(node.tag == "#math" for node in words):  # whose symbols are not known yet
            image.hold([word.copy() for word in words]).attrs.pop("alt")
        else:
            image.hold([])
        _figure(image, words, doc)


def _are_images(nodes: list[Node]) -> bool:
    return all(node.tag == "img" and not node.is_raw for node in nodes)


def _figure(image: Node, words: list[Node], doc: Document) -> None:
    paragraph, label = image.parent, image.attrs.get("id", "")
    if (
        not paragraph
        or paragraph.tag != "p"
        or paragraph.is_raw
        or paragraph.owner is not paragraph
    ):
        return
    if [node.text.strip() for node in paragraph.content if node is not image] == ["\\"]:
        paragraph.content[-1].text = "\xa0"  # Pandoc's way to keep it from having a caption
    said = Node("", children=[word for word in words if word.tag != "#math"]).plain.lower()
    is_name = said == "alt text" or said.endswith((".png", ".jpg", ".jpeg", ".svg", ".gif"))
    is_phrase = " " in said and any(map(str.isalpha, said)) and not is_name
    is_caption = doc.dialect in PANDOCS or (doc.dialect is Dialect.PIZARRA and is_phrase)
    if given := image.attrs.pop("fig-cap", ""):
        words, is_caption = doc.inline(given, image.line), True
    is_wanted = kind_of(label) == "fig" or (
        words and is_caption and "absolute" not in image.classes
    )
    if paragraph.content != [image] or not is_wanted:
        return
    figure = paragraph.wrap(Node("figure", image.line, paragraph.attrs))
    paragraph.attrs, whole = {}, figure.parent
    if whole and whole.tag == "figure" and kind_of(label) == "fig":
        letter = ascii_lowercase[(len(whole.find("figure")) - 1) % 26]
        attrs = {"kind": "fig", "labels": label, "name": letter, "whole": whole.attrs.get("id", "")}
        words, label = [Node("#target", image.line, attrs), text(f"({letter}) "), *words], ""
    figure.add(_caption("figcaption", words, label, image.line))


def _caption(tag: str, words: list[Node], label: str, line: int) -> Node:
    name = [numbered_name(label, line)] if kind_of(label) in ("fig", "tbl") else []
    children = [*name, *[text(": ")] * bool(name and words), *words]
    return Node(tag, line, {"data-uses": "scholarly"}, children)
