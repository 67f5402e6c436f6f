"""Quarto's classes and attributes that place things, as CSS; and its sets of tabs."""

import re
from itertools import count

from ..attributes import fraction
from ..document import Document
from ..tree import Node, element

_STYLED = {"absolute", "aside", "r-stack", "r-hstack", "r-vstack", "r-stretch", "stretch"}
_STYLED |= {"r-fit-text", "panel-tabset", "grid-layout", "column-margin"}
_MARGINS = {"left": "0 auto", "center": "auto", "right": "auto 0"}
_RENAMED = {"fig-alt": "alt", "fragment-index": "data-fragment-index"}


def lay_out(root: Node, doc: Document) -> None:
    for column in (div for div in root.find("div") if "column" in div.classes):
        before = column.neighbour(-1)
        if before and before.typed == "columns":  # they stand side by side with nothing around them
            before.add(column.replace())
        elif (
            column.parent
            and column.parent.tag[0] == "#"
            and "column" in (column.neighbour() or root).classes
        ):
            column.wrap(element("div", column.line, "columns")).typed = "columns"
    numbers = count(1)
    for node in root.find():
        if node.tag == "figure":
            _adopt_from_image(node)
        if not node.attrs or node.tag[0] == "#":
            continue
        if not node.is_raw:
            _place(node)
            _make_grid(node)
        if _STYLED.intersection(node.classes):
            node.attrs.setdefault("data-uses", "layout")
        if "r-fit-text" in node.classes:  # which reveal.js would fit past the margins
            node.attrs["class"] = node.attrs["class"].replace("r-fit-text", "fit-text")
        if "panel-tabset" in node.classes:
            _make_tabs(node, f"tabset:{next(numbers)}")


def _make_tabs(div: Node, name: str) -> None:
    """With the roles of a widget's guide, whose script and styles then serve.

    The heading of each later tab, which only paper shows, is the fragment that opens it.
    """
    level = next((child.level for child in div.children if child.level), None)
    tabs, panel = Node("div", div.line, {"role": "tablist"}), div
    children, div.children = div.children, []
    for child in children:
        if child.level == level:
            is_first, own = not tabs.children, f"{name}.{len(tabs.children) + 1}"
            attrs = {"type": "button", "role": "tab", "id": own, "aria-controls": f"{own}:panel"}
            attrs |= {"aria-selected": str(is_first).lower(), "tabindex": "0" if is_first else "-1"}
            tabs.add(Node("button", child.line, attrs, child.copy().children))
            attrs = {"role": "tabpanel", "id": f"{own}:panel", "aria-labelledby": own}
            div.add(*[tabs] * is_first, panel := Node("div", child.line, attrs))
            (panel if is_first else child).give({"class": "open" if is_first else "fragment turn"})
            child.tag = "h3"
        panel.add(child)


def _adopt_from_image(figure: Node) -> None:
    """A caption appears, stretches and is aligned with its picture."""
    blocks = figure.content
    images = blocks[0].content if len(blocks) == 2 and not figure.is_raw else []
    for image in (node for node in images[:1] if node.tag == "img"):
        if {"fragment", "r-stretch"} & {*image.classes}:
            moved = image.attrs.keys() & {"class", "fragment-index", "data-fragment-index"}
            figure.give({key: image.attrs.pop(key) for key in moved})
        if (side := image.attrs.get("fig-align")) in _MARGINS:
            _style(figure, f"text-align: {side}")


def _place(node: Node) -> None:
    """Sizes become CSS, which takes any unit and outranks the theme."""
    attrs, classes = node.attrs, node.classes
    attrs |= {new: attrs.pop(old) for old, new in _RENAMED.items() if old in attrs}
    if node.tag == "div" and "absolute" not in classes and "width" in attrs:
        width = attrs.pop("width")
        share = f"{fraction(width):.0%}" if fraction(width) else _length(width)
        _style(node, f"flex: 0 1 {share}")
    if node.tag == "div" and {"columns", "column"} & {*classes} and "align" in attrs:
        edge = {"center": "center", "bottom": "end"}.get(attrs.pop("align"), "start")
        _style(node, f"align-{'items' if 'columns' in classes else 'self'}: {edge}")
    sides = ["width", "height"] if node.tag == "img" or "absolute" in classes else []
    sides += ["top", "right", "bottom", "left"] if "absolute" in classes else []
    for side in sides:
        if size := attrs.pop(side, None):
            _style(node, f"{side}: {_length(size)}")
    if (side := attrs.pop("fig-align", "")) in _MARGINS:
        _style(node, f"margin-inline: {_MARGINS[side]}")


def _make_grid(group: Node) -> None:
    """`layout-ncol=2`, `layout-nrow=2`, or `layout="[[70, 30], [100]]"` with a share for each."""
    if not any(key.startswith("layout") for key in group.attrs):
        return
    cells = [child for child in group.content if child.tag != "figcaption"]
    columns, rows = (group.attrs.get(f"layout-{key}", "") for key in ("ncol", "nrow"))
    if rows.isdecimal() and len(rows) < 3 and int(rows) and not columns:
        columns = str(-(-len(cells) // int(rows)))
    if columns.isdecimal() and len(columns) < 3 and int(columns):
        shares = [1 / int(columns)] * len(cells)
    else:
        written = group.attrs.get("layout", "").split("]")
        table = [list(map(float, re.findall(r"(?<![-\d.])\d*\.?\d+", row))) for row in written]
        shares = [share / (sum(row) or 1) for row in table for share in row]
    group.give({"class": "grid-layout"} if shares else {})
    for cell, share in zip(cells, shares, strict=False):
        cell.wrap(
            element("div", cell.line, "").give(
                {"style": f"flex-basis: {int(share * 1e4) / 100:g}%"}
            )
        )


def _length(size: str) -> str:
    return f"{size}px" if size.lstrip("-").replace(".", "").isdecimal() else size


def _style(node: Node, rule: str) -> None:
    node.attrs["style"] = f"{rule}; {node.attrs.get('style', '')}".strip()
