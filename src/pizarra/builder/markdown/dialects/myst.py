"""MyST. Its `{code-cell}` is one of `quarto`'s chunks, and its `+++` one of the `lines`."""

from ..document import Document
from ..tree import Node, joined


def read_comments(root: Node, doc: Document) -> None:
    """A line that starts with %."""
    for block in root.find("p"):
        rows = block.rows()
        block.hold(
            joined(r for r in rows if not (r and r[0].tag == "#text" and r[0].text[0] == "%"))
        )
