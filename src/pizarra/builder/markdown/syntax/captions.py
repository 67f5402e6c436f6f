"""Captions of figures and tables, as in Pandoc. A label such as `#fig-name` numbers one."""

import re
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor
from markdown.treeprocessors import Treeprocessor

from ..dialect import Dialect
from ..passages.stash import TOKEN
from ..scholarly.numbering import KINDS, Target, kind_of
from ..words import say
from .attributes import ATTRIBUTES, TOUCHING, parse_attributes
from .parser import Parser, SlideMarkdown, starts_table

_CAPTION = re.compile(rf"(?:[Tt]able)?: +(?P<text>.*?)\s*(?:{ATTRIBUTES})?", re.DOTALL)
_LONE_IMAGE = re.compile(
    r"!\[(?P<text>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+)\]"
    rf'(?P<address>\(\ufdd2[0-9]+\ufdd3(?: "[^"]*")?\))(?:{TOUCHING})?'
)
_PHRASE = re.compile(r"(?!alt text$|.*\.(?:png|jpe?g|svg|gif)$)(?=.*[^\W\d_]).*\s", re.I | re.S)


def numbered_name(label: str, md: SlideMarkdown) -> str:
    """A token for "Figure 2"."""
    kind, collector = kind_of(label), md.collector
    number = collector.mark(Target(kind, (label,), collector.line_with(f"#{label}")))
    return md.htmlStash.keep(f'<span class="counter">{say(KINDS[kind])}&nbsp;{number}</span>')


class TableCaptions(BlockProcessor):
    """A paragraph that starts with `: ` or `Table: `, just under or over a table."""

    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return bool(_CAPTION.fullmatch(block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        caption = _CAPTION.fullmatch(blocks[0])
        assert caption
        if not (len(parent) and parent[-1].tag == "table" and parent[-1].find("caption") is None):
            if len(blocks) < 2 or not starts_table(blocks[1].split("\n", 2)):
                return False
            self.parser.parseBlocks(parent, [blocks.pop(1)])
        del blocks[0]
        table = parent[-1]
        table.attrib.update(parse_attributes(caption[2] or ""))
        element = _caption("caption", caption["text"], table.get("id", ""), self.parser.md)
        if element.text:
            table.insert(0, element)
        return True


class Figures(Treeprocessor):
    """Runs while the text is still Markdown, so that a caption can hold links and maths."""

    md: SlideMarkdown

    def run(self, root: Element) -> None:
        for div in root.iter("div"):
            if any(key.startswith("layout") for key in div.attrib):
                div[:] = [part for block in div for part in _image_by_image(block)]
            if kind_of(div.get("id", "")) in ("fig", "tbl"):
                self._group(div)
        for parent, child in [(each, child) for each in root.iter() for child in each]:
            image = child.tag == "p" and _LONE_IMAGE.fullmatch(child.text or "")
            if image and not (parent.tag == "li" and child is parent[0]):
                self._figure(child, image, parent)

    def _group(self, div: Element) -> None:
        """Its last paragraph is the caption of all the rest."""
        text = (div[-1].text or "") if len(div) > 1 and div[-1].tag == "p" else ""
        if text and not text.startswith("!["):
            del div[-1]
        else:
            text = ""
        div.tag = "figure"
        div.append(_caption("figcaption", text, div.get("id", ""), self.md))

    def _figure(self, paragraph: Element, image: re.Match[str], parent: Element) -> None:
        attributes = parse_attributes(image[3] or "")
        label, text = attributes.get("id", ""), attributes.get("fig-cap", image["text"]).strip()
        dialect = self.md.collector.context.dialect
        is_phrase = dialect is Dialect.OWN and _PHRASE.match(TOKEN.sub("", text))
        is_caption = dialect is Dialect.PANDOC or "fig-cap" in attributes or is_phrase
        is_placed = "absolute" in attributes.get("class", "").split()
        if kind_of(label) != "fig" and (is_placed or not text or not is_caption):
            return
        paragraph.tag, paragraph.text = "figure", None
        SubElement(paragraph, "p").text = image[0]
        if parent.tag == "figure" and kind_of(label) == "fig":
            letter = ascii_lowercase[(len(parent.findall("figure")) - 1) % 26]
            line = self.md.collector.line_with(f"#{label}")
            part = Target("fig", (label,), line, letter, whole=parent.get("id", ""))
            text, label = f"{self.md.collector.mark(part)}({letter}) {text}", ""
        paragraph.append(_caption("figcaption", text, label, self.md))


def _image_by_image(block: Element) -> list[Element]:
    """Each image is a cell of a grid, even with no blank line after it."""
    rows = (block.text or "").split("\n")
    if block.tag != "p" or not all(map(_LONE_IMAGE.fullmatch, rows)):
        return [block]
    paragraphs = [Element("p") for _ in rows]
    for paragraph, row in zip(paragraphs, rows, strict=True):
        paragraph.text = row
    return paragraphs


def _caption(tag: str, text: str, label: str, md: SlideMarkdown) -> Element:
    caption = Element(tag, {"data-uses": "scholarly"})
    name = numbered_name(label, md) if kind_of(label) in ("fig", "tbl") else ""
    caption.text = ": ".join(filter(None, [name, text]))
    return caption
