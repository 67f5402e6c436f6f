"""Pandoc's `@key` and `[see @key, p. 3]`, for works cited and for Quarto's `@fig-name`."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ..document import Document
from ..files import FileError
from ..maths.tex import text_of
from ..options import listed
from ..readers.inlines import KEY
from ..tree import Node, text
from ..words import word
from .look import add_slide
from .number import KINDS, as_id, kind_of

if TYPE_CHECKING:
    from ..readers.bibtex import Work

_TITLES = ("references", "bibliography", "referencias", "bibliografía")
_PER_SLIDE = 7


def cite(root: Node, doc: Document) -> None:
    for node in (node for node in root.find("#cite") if node.within("a", "img")):
        node.tag, node.text = "#literal", node.typed
    works = _read_works(doc)
    uncited = str(doc.option("nocite")[0])
    listed_keys = list(works) if "@*" in uncited else [key["key"] for key in KEY.finditer(uncited)]
    shown = (node.text for node in root.find("#cite") if not node.within("#notes"))
    keys = {*listed_keys, *shown} & works.keys()
    _tell_apart(keys, works)
    _list([works[key][0] for key in keys], root, doc)
    for group in root.find("#cites"):
        _cite_group(group, works, doc)
    for node in root.find("#cite"):
        _cite_in_sentence(node, works, doc)
    for work, zero in (works[key] for key in keys):
        for line, message in work.faults:
            doc.warn(zero + line, message)


Works = dict[str, tuple["Work", int]]  # by key, each with the number before its file's first line


def _read_works(doc: Document) -> Works:
    works: Works = {}
    names, line = doc.option("bibliography")
    if names and "csl" in doc.options:
        message = "'csl' is not read: citations are by author and year. Remove this line."
        doc.warn(doc.option("csl")[1], message)
    for name in map(str, listed(names) if names else []):
        if not name.lower().endswith((".bib", ".bibtex")):
            doc.warn(line, f"'{name}' is not read. Export it as BibTeX, and name the .bib file.")
            continue
        try:
            path = doc.files.find(name, doc.folder_of(line))
        except FileError as error:
            doc.complain(line, str(error))
            continue
        from ..readers.bibtex import read_works  # which is slow to import

        zero = doc.lecture.add_source(path)
        works |= {w.key: (w, zero) for w in read_works(doc.files.ask(Path.read_bytes, path))}
    return works


def _tell_apart(keys: set[str], works: Works) -> None:
    """Two of one author and year are 2020a and 2020b."""
    alike = defaultdict[tuple[str, str], list["Work"]](list)
    for work in sorted((works[key][0] for key in keys), key=_in_order):
        alike[work.names, work.year].append(work)
    for same in (same for same in alike.values() if len(same) > 1):
        for work, letter in zip(same, ascii_lowercase, strict=False):
            entry = work.entry.replace(f"({work.year})", f"({work.year}{letter})", 1)
            works[work.key] = (
                work._replace(year=work.year + letter, entry=entry),
                works[work.key][1],
            )


def _in_order(work: "Work") -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", text_of(work.entry))
    return "".join(c for c in letters.casefold() if not unicodedata.combining(c)), work.key


def _list(works: list["Work"], root: Node, doc: Document) -> None:
    """In `::: {#refs}`, or else on slides at the end, which may have left a heading."""
    entries = [
        Node(
            "p", 0, {"class": "work", "id": f"ref-{as_id(work.key)}", "data-uses": "scholarly"}
        ).add(Node("#html", text=work.entry))
        for work in sorted(works, key=_in_order)
    ]
    if place := next((div for div in root.find("div") if div.attrs.get("id") == "refs"), None):
        place.add(*entries, at=0)
    elif entries and doc.slides:
        last, title = doc.slides[-1], word("References")
        blocks = [
            node for part in last.children if part.tag != "#backdrop" for node in part.content
        ]
        if len(blocks) == 1 and blocks[0].level and blocks[0].plain.lower() in _TITLES:
            title = text(blocks[0].plain)
            last.replace()
        for i in range(0, len(entries), _PER_SLIDE):
            body = Node("#body", children=[Node("h2", children=[title.copy()])])
            slide = Node("#slide", last.line, children=[body], text="added")
            body.add(*entries[i : i + _PER_SLIDE])
            add_slide(slide, len(root.children), "", doc)


def _link(work: "Work", markup: str) -> Node:
    attrs = {"class": "reference", "href": f"#ref-{as_id(work.key)}", "title": text_of(work.entry)}
    return Node("a", 0, attrs, [_words(markup)])


def _words(markup: str) -> Node:
    return Node("#html", text=markup, typed=text_of(markup))


def _pointer(node: Node) -> Node | None:
    label = node.text[0].lower() + node.text[1:]  # @Fig-name starts a sentence
    attrs = {"label": label, "form": "number" if node.typed[0] == "-" else "named"}
    return Node("#pointer", node.line, attrs) if kind_of(label) in (*KINDS, "sec") else None


def _as_typed(node: Node) -> Node:
    return _pointer(node) or Node("#literal", node.line, text=node.typed)


def _cite_group(group: Node, works: Works, doc: Document) -> None:
    keys = group.find("#cite")
    unknown = [key for key in keys if key.text not in works and not _pointer(key)]
    has_works = any(key.text in works for key in keys)
    for key in unknown if has_works or group.children[0] in keys else ():
        doc.warn(
            key.line,
            f"No work has the key '{key.text}'. Add it to a BibTeX file, and name that in the "
            r"front matter, as in 'bibliography: refs.bib'. For a plain @, write \@.",
        )
    for key in keys:
        if key.text in works:
            work = works[key.text][0]
            key.replace(
                _link(work, work.year if key.typed[0] == "-" else f"{work.names} {work.year}")
            )
        else:
            key.replace(_as_typed(key))
    opening, closing = "()" if has_works else "[]" if unknown or not keys else ("", "")
    group.replace(text(opening), *group.children, text(closing))


def _cite_in_sentence(node: Node, works: Works, doc: Document) -> None:
    """One that names nothing is somebody's handle, or a decorator."""
    if node.text in works:
        work, after = works[node.text][0], node.next()
        place = re.match(r" \[([^\[\]@]+)\]", after.text) if after.tag == "#text" else None
        after.text = after.text[place.end() if place else 0 :]
        names = text(node.typed.partition("@")[0]), _words(work.names)
        closing = text(f", {place[1]})" if place else ")")
        node.replace(*names, text(" ("), _link(work, work.year), closing)
        return
    if (
        "bibliography" in doc.options
        and not _pointer(node)
        and sum(map(str.isdigit, node.text)) > 1
    ):
        message = f"No work in the bibliography has the key '{node.text}'. Check its spelling."
        doc.warn(node.line, message)
    node.replace(_as_typed(node))
