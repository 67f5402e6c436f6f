"""`{{< include FILE >}}`, which lets lectures share slides."""

import re
from pathlib import Path

from .. import limits
from ..document import Document
from ..files import FileError
from ..readers.blocks import read_blocks
from ..readers.front_matter import is_draft, split_front_matter
from ..tree import Node

_INCLUDE = re.compile(r"""\s*\{\{< *include +["']?([^"'<>]+?)["']? *>\}\}\s*(?:<!--.*-->)?""")


def include_files(root: Node, doc: Document) -> None:
    waiting: list[tuple[Node, tuple[Path, ...]]] = [
        (node, (doc.files.inside(doc.lecture.path),)) for node in root.find("#line", "#code")
    ]
    count = 0
    for node, within in waiting:  # the files that lead to it, which end with its own
        if not (include := _INCLUDE.fullmatch(node.text)):
            continue
        if (count := count + 1) > limits.INCLUDES:
            raise limits.LimitError(
                node.line, f"This is over the limit of {limits.INCLUDES} includes."
            )
        try:
            path = _find(include[1], within, doc)
        except FileError as error:
            doc.complain(node.replace().line, str(error))
            continue
        zero = doc.lecture.add_source(doc.files.as_given(path))
        text = doc.files.read(path, doc.complain, zero)
        if node.tag == "#code":
            node.text = text.rstrip()
            continue
        options, text = split_front_matter(text, zero, doc)
        if options:
            say = doc.complain if is_draft(options) else doc.warn
            say(zero + 1, "An included file's front matter is not read. Move it to the lecture's.")
        part = Node("#part", children=read_blocks(text, zero, doc))
        waiting += ((each, (*within, path)) for each in part.find("#line", "#code"))
        node.replace(*part.children)


def _find(name: str, within: tuple[Path, ...], doc: Document) -> Path:
    # Quarto starts from the lecture's folder even in an included file.
    files, own, lectures = doc.files, within[-1].parent, within[0].parent
    is_quartos = not files.has(name, own) and files.has(name, lectures)
    path = files.ask(Path.resolve, files.find(name, lectures if is_quartos else own))
    if path in within:
        circle = " includes ".join(each.name for each in (*within[within.index(path) :], path))
        raise FileError(f"These files never end: {circle}. Remove this include.")
    return path
