"""Other tools' markup, respelled as ours where it stands. Nothing here moves or publishes text."""

from collections.abc import Callable, Collection

from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..tidy import tidy
from ..tree import Node
from . import lines, marp, myst, pandoc, quarto, reveal

_ANY = tuple(Dialect)
_STEPS: list[tuple[Callable[[Node, Document], None], Collection[Dialect]]] = [
    (myst.read_comments, [Dialect.MYST]),
    (myst.read_roles, [Dialect.MYST]),
    (myst.read_labels, [Dialect.MYST]),
    (myst.read_alerts, [Dialect.MYST]),
    (myst.read_anchors, [Dialect.MYST]),
    (quarto.read_chunks, _ANY),
    (myst.refuse_cell_metadata, _ANY),
    (reveal.read_comments, _ANY),
    (reveal.read_components, _ANY),
    (marp.read_directives, _ANY),
    (marp.read_pictures, _ANY),
    (lines.read_lines, _ANY),
    (reveal.read_shielded_maths, [Dialect.REVEAL, Dialect.REMARK]),
    (marp.keep_line_ends, [Dialect.MARP]),
    (pandoc.read_raw_blocks, _ANY),
    (pandoc.read_line_blocks, _ANY),
    (pandoc.read_prose, PANDOCS),
]


def respell(root: Node, doc: Document) -> None:
    for step, dialects in _STEPS:
        if doc.dialect in dialects:
            step(root, doc)
    tidy(root)
