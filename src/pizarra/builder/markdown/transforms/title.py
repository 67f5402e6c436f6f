"""Which slides are title slides, and what the front matter puts on the first."""

import re
from datetime import date
from pathlib import Path

from ..attributes import opens_with
from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..options import Tree, listed
from ..tree import HEADINGS, Node, element, text
from .look import add_slide

_CONTENT = {"ul", "ol", "dl", "table", "pre", "video", "iframe", "svg", "blockquote"}
_CONTENT |= {"#code", "#video"}
_MOST_CHARACTERS, _MOST_LINES = 400, 6


def open_with_title(root: Node, doc: Document) -> None:
    _mark_title_slides(doc)
    given, line = doc.text_option("title"), doc.option("title")[1]
    name = Node("#title", line, children=doc.setting(given, line) if given else [])
    root.add(name)
    first = doc.slides[0] if doc.slides else Node("#slide")
    heading = next((node for node in _shown(first) if node.level), Node(""))
    own, theirs = heading.plain.casefold(), (name.plain or heading.plain).casefold()

    # A first `#` is the lecture's title slide, unless it opens a section of another name.
    is_title = "title" in first.attrs
    short, long = sorted((f" {own} ", f" {theirs} "), key=len)
    if doc.dialect in PANDOCS:
        has_one = is_title and own == theirs
    else:
        is_akin = {*own.split()} & {*theirs.split()} or len(_shown(first)) > 1 or doc.lecture.cover
        is_own = is_title and (doc.dialect is Dialect.MARP or (not doc.slide_level and is_akin))
        has_one = bool(is_own or short in long)
    has_one &= heading.level == 1 and not any(map(_is_widget, first.children))
    details = _byline(doc, " ".join(n.plain for n in _shown(first) if has_one and n is not heading))
    if not doc.is_on("title-slide", default=True) or "'hidden'" in str(
        doc.option("title-slide-attributes")
    ):
        return
    if has_one:
        heading.replace(heading, *details)
    elif details or (given and doc.dialect is not Dialect.MARP and doc.slide_level):
        headings = (node for slide in doc.slides for node in _shown(slide) if node.level)
        stem = Node("", children=[text(doc.lecture.title)])
        words = name if name.content else next(headings, stem)
        slide = Node("#slide", 1, children=[Node("h1", line, children=words.copy().children)])
        add_slide(slide.add(*details).give({"title": ""}), 0, "title-slide-attributes", doc)


def _shown(slide: Node) -> list[Node]:
    return [node for node in slide.content if node.tag not in ("#backdrop", "style", "script")]


def _is_widget(node: Node) -> bool:
    return opens_with(node, "widget")


def _mark_title_slides(doc: Document) -> None:
    """A `#` with little under it. Where `#` heads ordinary slides too, it must have less."""
    slides = doc.slides
    headed = {
        slide: blocks[1:]
        for slide in slides
        if (blocks := _shown(slide)) and blocks[0].level == 1 and not any(map(_is_widget, blocks))
    }
    short = {s for s, under in headed.items() if _is_short(under, s is slides[0] is not slides[-1])}
    heads_ordinary_slides = len(headed) - len(short) >= max(1, len(short) - 1)
    for slide, under in headed.items():
        is_first, is_bare = slide is slides[0], all(node.level for node in under)
        is_plain = slide in short and (is_first or is_bare or not heads_ordinary_slides)
        if is_plain or (is_first and doc.lecture.cover):
            slide.attrs["title"] = ""


def _is_short(blocks: list[Node], may_have_pictures: bool) -> bool:
    nodes = [node for block in blocks for node in (block, *block.find())]
    for node in nodes:
        is_box = any(name in ("columns", "quiz") or "callout" in name for name in node.classes)
        is_apart = "data-program" in node.attrs or node.attrs.get("style") == "display"
        if (
            node.tag in _CONTENT
            or is_box
            or is_apart
            or (node.tag == "img" and not may_have_pictures)
        ):
            return False
    lines = sum(node.tag in ("p", "br", *HEADINGS) for node in nodes)
    return lines <= _MOST_LINES and sum(len(block.plain) for block in blocks) <= _MOST_CHARACTERS


def _byline(doc: Document, shown: str) -> list[Node]:
    """The subtitle, authors, institutes and date, less any that the slide already shows."""
    authors, line = doc.options.get("author") or doc.option("authors")
    people = (person for person in listed(authors) if isinstance(person, dict))
    keys = ("affiliation", "affiliations", "institute")
    parts: dict[str, list[tuple[Tree, int]]] = {
        "subtitle": [doc.option("subtitle")],
        "author": [(authors, line)],
        "institute": [
            *((p.get(key, ""), line) for p in people for key in keys),
            doc.option("institute"),
        ],
        "date": [(_date(doc), doc.option("date")[1])],
    }
    paragraphs = []
    for part, values in parts.items():
        names = {name: line for value, line in values for name in _names(value)}
        read = (Node("span", children=doc.setting(name, line)) for name, line in names.items())
        new = [each.children for each in read if each.find("img") or each.plain not in shown]
        nodes = [node for each in new for node in (text(" · "), *each)][1:]
        paragraphs += [element("p", line, part, *nodes)] if nodes else []
    return paragraphs


def _names(value: Tree) -> list[str]:
    if isinstance(value, list):
        return [name for item in value for name in _names(item)]
    if isinstance(value, str):
        marked = re.sub(r"\\inst\{([\w, ]*)\}", r"<sup>\1</sup>", value)
        return [name for name in re.split(r"\s*\\and\b\s*", marked) if name]
    if "given" in value or "family" in value:
        return [" ".join(_names([value.get("given", ""), value.get("family", "")]))]
    return _names(value.get("name", value.get("literal", "")))


def _date(doc: Document) -> Tree:
    given = doc.option("date")[0]
    if given in ("last-modified", "today", "now", r"\today") or "Sys." in given:  # the last is R's
        return doc.files.ask(_modified if given == "last-modified" else _today, doc.lecture.path)
    return given


def _modified(path: Path) -> str:
    return date.fromtimestamp(path.stat().st_mtime).isoformat()


def _today(_: Path) -> str:
    return date.today().isoformat()
