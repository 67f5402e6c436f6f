"""Give each `{…}` to what it touches, or else to the block that it ends."""

from ..attributes import are_usual
from ..document import Document
from ..tree import PARAGRAPHS, Node, opening_text


def attach_attributes(root: Node, doc: Document) -> None:
    for braces in root.find("#attributes"):
        before = braces.neighbour(-1)
        if before and before.attrs.get("style") == "display" and "id" in braces.attrs:
            before.attrs["id"] = braces.attrs.pop("id")  # an equation's label
        if not braces.attrs:
            braces.replace()
        elif target := _element_before(braces, before) or _block_of(braces, doc):
            target.give(braces.replace().attrs)
    for node in root.find("#attributes", "#address"):  # which turned out to belong to nothing
        node.tag, node.text, node.attrs = "#text", node.typed, {}


def _element_before(braces: Node, before: Node | None) -> Node | None:
    if not before or before.tag not in ("a", "img", "code", "em", "strong", "del"):
        return None
    if (
        before.tag not in ("a", "img")
        and braces.parent
        and braces.parent.level
        and not braces.neighbour()
    ):
        return None  # they end a heading, and so may speak of its slide
    is_its_size = before.tag == "img" and braces.attrs.keys() & {"width", "height"}
    return before if is_its_size or braces.next(-1) is before else None


def _block_of(braces: Node, doc: Document) -> Node | None:
    block = braces.parent
    if not block or block.tag not in (*PARAGRAPHS, "li"):
        return None
    is_mistyped_heading = block.tag == "p" and opening_text(block).startswith("##")
    if braces.neighbour() or not are_usual(braces.attrs) or is_mistyped_heading:
        return None
    if block.tag != "p" or block.content != [braces] or block.within("li"):
        return block.owner
    if not braces.typed.startswith("{:"):  # kramdown's belong to the block above
        advice = "For more, use a ::: block."
        doc.complain(braces.line, f"{braces.typed} must end a paragraph or an item. {advice}")
    return block.neighbour(-1) or block
