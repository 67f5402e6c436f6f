"""MyST. Its `{code-cell}` is one of `quarto`'s chunks, and its `+++` one of the `lines`."""

from ..document import Document
from ..tree import Node, joined


def refuse_cell_metadata(root: Node, doc: Document) -> None:
    """Jupytext writes it after +++, after a fence or in a comment. Some of it hides the cell."""
    for node in (n for n in root.find("#line", "#code", "#comment") if "first-line" not in n.attrs):
        typed = (node.text if node.text.startswith("#region") else node.typed).replace("_", "-")
        is_for_slides = "slide-type" in typed and ('"notes"' in typed or '"skip"' in typed)
        if is_for_slides or ("tags" in typed and ("remove-" in typed or "hide-" in typed)):
            advice = "Write ::: notes, ::: hidden or #| include: false."
            doc.complain(node.line, f"This cell's metadata hides it, and is not read. {advice}")


def read_comments(root: Node, doc: Document) -> None:
    """A line that starts with %."""
    for block in root.find("p"):
        rows = block.rows()
        block.hold(
            joined(r for r in rows if not (r and r[0].tag == "#text" and r[0].text[0] == "%"))
        )
