"""Put a tree back in order, once nodes have been taken out of it or changed."""

from .tree import BLOCKS, PARAGRAPHS, TEXTS, Node


def tidy(root: Node) -> None:
    """No block in a paragraph, no paragraph of nothing, and no text in two pieces."""
    for paragraph in (node for node in root.find("p") if not node.is_raw):
        for child in list(paragraph.children):
            if child.tag in BLOCKS or child.tag == "#code":
                child.lift()
    for node in reversed([root, *root.find()]):
        if node.children:
            node.hold(_tidied(node.children))
            if node.tag in (*PARAGRAPHS, "li") and node.children and not node.is_raw:
                _trim(node)


def _tidied(nodes: list[Node]) -> list[Node]:
    tidied: list[Node] = []
    for node in nodes:
        if node.tag == "p" and node.is_blank and not node.attrs:
            tidied += (child for child in node.children if child.tag not in TEXTS)
        elif tidied and tidied[-1].tag == node.tag == "#text":
            tidied[-1] = Node(
                "#text", tidied[-1].line or node.line, text=tidied[-1].text + node.text
            )
        else:
            tidied.append(node)
    return tidied


def _trim(block: Node) -> None:
    first, last = block.children[0], block.children[-1]
    if first.tag == "#text":
        words = first.text.lstrip(" \t\n")
        first.line, first.text = first.line + first.text.count("\n") - words.count("\n"), words
    if last.tag == "#text":
        last.text = last.text.rstrip(" \t\n")
    block.children = [node for node in block.children if node.text or node.tag != "#text"]
