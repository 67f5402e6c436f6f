"""The nodes and edges of a `Diagram` or a `Graph`."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .. import svg
from ..colors import Color, checked_color, paint
from ..inputs import listed
from ..options import check_setting, one_of
from ..svg import Box, Setting
from ..text import Label, Phrase, Text, checked_content

Emphasis: TypeAlias = Literal["plain", "lit", "dim"]


class Node(NamedTuple):
    """A circle with its `label` or, with more `lines`, a card. A click applies `sets`."""

    label: Label = ""
    lines: Sequence[Label] = ()
    emphasis: Emphasis = "plain"
    sets: Setting | None = None
    color: Color | None = None


class Edge(NamedTuple):
    """Between names or, in a `Diagram`, from one (layer, index) to another.

    A `weight` sets its width, and its sign the colour.
    """

    source: Any
    target: Any
    weight: float | None = None
    label: Label = ""
    emphasis: Emphasis = "plain"
    sets: Setting | None = None


def checked_node(node: object) -> Node:
    if not isinstance(node, Node):
        raise TypeError(f'A layer lists nodes, such as Node("x"), not {node!r:.40}')
    check_setting(node.sets)
    given = [node.lines] if isinstance(node.lines, Label) else listed(node.lines, "lines", '["a"]')
    emphasis = one_of(node.emphasis, Emphasis, "emphasis")
    color = None if node.color is None else checked_color(node.color)
    return Node(_as_label(node.label), [*map(_as_label, given)], emphasis, node.sets, color)


def checked_edge(edge: object, checked_end: Callable[[object], object]) -> Edge:
    if not isinstance(edge, Edge):
        raise TypeError(f"edges lists edges, such as Edge((0, 0), (1, 0)), not {edge!r:.40}")
    check_setting(edge.sets)
    weight = checked_content(edge.weight, "An edge's weight")
    if isinstance(weight, Label):
        raise TypeError("An edge's weight is a real number; words go in its label=")
    return Edge(
        checked_end(edge.source),
        checked_end(edge.target),
        None if weight is None else float(weight),
        _as_label(edge.label),
        one_of(edge.emphasis, Emphasis, "emphasis"),
        edge.sets,
    )


def _as_label(given: object) -> Label:
    content = "" if given is None else checked_content(given, "A label")
    return content if isinstance(content, Label) else Text("{value}", value=content)


def drawn_node(node: Node, lines: list[Phrase], box: Box, font: float) -> str:
    x, middle = box.left + box.width / 2, box.top + box.height / 2
    radius = 9 if len(lines) > 1 else box.height / 2
    text = "".join(
        svg.text(line, x, middle + 1.3 * font * (row - (len(lines) - 1) / 2), font, "middle")
        for row, line in enumerate(lines)
    )
    tint = f"{paint(f'tinted {node.color}')} " if node.color else ""
    return (
        f'<g class="node {node.emphasis}"{svg.sets_attribute(node.sets)}>'
        f'<rect {tint}rx="{radius:.1f}" {box.attributes()}/>{text}</g>'
    )


def edge_look(edge: Edge, plain: float) -> tuple[str, float]:
    """Its classes and its width."""
    if edge.weight is None:
        return ("gold", 4) if edge.emphasis == "lit" else ("grey", plain)
    width = 1 + 7 * math.tanh(abs(edge.weight)) if not math.isnan(edge.weight) else 1
    return "gold" if edge.weight >= 0 else "grey dashed", width


def drawn_edge(edge: Edge, outline: str, plain: float, head: str = "") -> str:
    color, width = edge_look(edge, plain)
    line = svg.path(outline, f"stroke {color}", f' stroke-width="{width:.1f}"')
    glow = svg.path(outline, "glow") if edge.emphasis == "lit" else ""
    target = svg.path(outline, "target slim") if edge.sets else ""
    sets = svg.sets_attribute(edge.sets)
    return f'<g class="edge {edge.emphasis}"{sets}>{glow}{line}{head}{target}</g>'
