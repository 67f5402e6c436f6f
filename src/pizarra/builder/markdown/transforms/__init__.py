"""All that is done to a lecture's tree, in order. Each takes the root and the document."""

from collections.abc import Callable

from ..dialects import respell
from ..dialects.guess import guess_dialect
from ..dialects.myst import read_directives
from ..document import Document
from ..files import printable
from ..readers.blocks import read_paragraph
from ..readers.inlines import read_inlines
from ..readers.nesting import nest
from ..tree import Node
from . import (
    boxes,
    captions,
    cite,
    classes,
    divide,
    footnotes,
    include,
    layout,
    leftovers,
    listings,
    look,
    maths,
    media,
    number,
    private,
    programs,
    quiz,
    quiz_wording,
    steps,
    tasks,
    title,
    widgets,
)

TRANSFORMS: list[Callable[[Node, Document], None]] = [
    include.include_files,
    read_directives,
    quiz_wording.note_wording,
    read_inlines,
    nest,
    guess_dialect,
    private.report_loose_ends,
    respell,
    footnotes.check_definitions,
    divide.divide,
    private.remove_private,  # nothing above this line may take anything from the text
    programs.take_programs,
    divide.settle,
    classes.note_classes,
    look.give_looks,
    title.open_with_title,
    widgets.arrange,
    quiz.arrange,
    footnotes.place_footnotes,
    boxes.make_boxes,
    captions.make_figures,
    cite.cite,
    widgets.read_live_numbers,
    maths.typeset_formulas,
    tasks.name_tasks,
    steps.make_steps,
    layout.lay_out,
    number.number,
    listings.colour_code,
    media.find_media,
    leftovers.name_leftovers,
    classes.name_unstyled,
]


def read_setting(doc: Document, text: str, line: int) -> list[Node]:
    """A title, a footer or a caption takes the same first steps. Its paragraph is left off."""
    root = Node("#lecture", children=[read_paragraph(printable(text), line, doc)])
    for transform in (read_inlines, nest, respell, private.remove_from_setting):
        transform(root, doc)
    for node in root.find():
        node.line = line
    blocks = root.content
    return blocks[0].children if len(blocks) == 1 and blocks[0].tag == "p" else blocks
