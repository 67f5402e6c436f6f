"""Nodes anywhere, and the edges between them."""

import cmath
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any

import numpy as np

from .. import graph_layout, svg
from ..inputs import Data, Floats, listed, read
from ..marks.lines import arrowheads
from ..options import flag
from ..placement import Placer, Request
from ..svg import Box
from ..text import Label, Phrase, Text, as_text
from .base import PLOT_ASPECT, Panel, Room
from .nodes import Edge, Node, checked_edge, checked_node, drawn_edge, drawn_node, edge_look

_MOST_NODES, _MOST_EDGES = 200, 2000
_FEW = 12  # nodes, which get larger type
_LONGEST = 18  # an edge, in font sizes, unless the places are given
_MOST_SAID = 40  # edges
_BEND = 16  # pixels between edges that join the same two nodes
_SHARES = np.linspace(0, 1, 41)
_FOR_A_LABEL = [20, 16, 24, 12, 28]  # of those


class Graph(Panel):
    """`nodes` lists names, or gives each name its label or `Node`. An edge is a pair of names,
    a pair and a label, or an `Edge`. `at` gives each node its (x, y); or else they are placed.
    """

    aspect = PLOT_ASPECT
    kind = "Graph"

    def __init__(
        self,
        nodes: Iterable[Hashable] | Mapping[Any, Node | Label],
        edges: Iterable[Any] = (),
        *,
        at: Data | Mapping[Any, Data] | None = None,
        directed: bool = False,
        title: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        names, self.nodes = _nodes(nodes)
        given = _edges(edges, len(names))
        if not 0 < len(names) <= _MOST_NODES or len(given) > _MOST_EDGES:
            raise ValueError(
                f"A Graph has from 1 to {_MOST_NODES} nodes, and up to {_MOST_EDGES:,} edges"
            )
        self.edges = _in_proportion([_edge(edge, names) for edge in given])
        self.directed, self._keeps_shape = flag(directed, "directed"), at is not None
        pairs = tuple((edge.source, edge.target) for edge in self.edges)
        self.at = graph_layout.places(len(names), pairs) if at is None else _given(at, names)

    def width_for(self, room: Room, usual: float) -> float:
        return 1.3 * usual

    def height_for(self, room: Room) -> None:
        return None

    def render(self, room: Room) -> str:
        heading, top = self.heading(room)
        frame, phrase = Box(2, top + 2, room.width - 2, room.height - 2), room.locale.phrase
        words = [[phrase(w) for w in (node.label, *node.lines) if w] for node in self.nodes]
        font, boxes = self._boxes(words, frame, room.font)
        placer = Placer(frame, font)
        for box in boxes:
            placer.reserve(box)
        between = [frozenset((edge.source, edge.target)) for edge in self.edges]
        total, seen, ink = Counter(between), Counter[frozenset[int]](), [heading]
        centres, heights = np.array([*map(_centre, boxes)]), np.array([b.height for b in boxes])
        for edge, pair in zip(self.edges, between, strict=True):
            detour = _detour(edge, centres, heights, frame)
            path = _path(edge, boxes, seen[pair], total[pair], frame, detour)
            is_bent = bool(detour) or total[pair] > 1 or len(pair) == 1
            ink.append(self._edge(edge, path, is_bent, placer, room))
            seen[pair] += 1
        nodes = "".join(map(drawn_node, self.nodes, words, boxes, [font] * len(boxes)))
        ink.append(f'<g font-size="{font:g}">{nodes}{placer.draw()}</g>')
        counts = Text("Graph of {n} nodes and {m} edges", n=len(boxes), m=len(self.edges))
        return self.picture(
            room, "".join(ink), [counts, *map(self._spoken, self.edges[:_MOST_SAID])]
        )

    def _spoken(self, edge: Edge) -> Text:
        a, b = (as_text(self.nodes[end].label) for end in (edge.source, edge.target))
        sign = "→" if self.directed else "–"
        return Text("{a} {sign} {b} {label}", a=a, sign=sign, b=b, label=as_text(edge.label))

    def _boxes(
        self, words: list[list[Phrase]], frame: Box, usual: float
    ) -> tuple[float, list[Box]]:
        """In the largest type, down to a least, in which the nodes stand clear of each other."""
        has_loops = any(edge.source == edge.target for edge in self.edges)
        spans = np.ptp(self.at, axis=0)
        for font in np.arange(usual + 3 * (len(words) <= _FEW), 10.0, -1).tolist():
            widths = [max((line.width(font) for line in lines), default=0) for lines in words]
            heights = np.array([font * (1.2 * len(lines) + 0.9) for lines in words])
            half = np.column_stack([np.maximum(np.add(widths, 0.8 * font), heights), heights]) / 2
            margin = 2 * half.max(axis=0) + 4 * font * has_loops + 12
            zoom = np.maximum((frame.width, frame.height) - margin, 1) / np.maximum(spans, 1e-9)
            zoom = np.minimum(zoom, zoom.min() * (1 if self._keeps_shape else 1.5))
            zoom = zoom if self._keeps_shape else np.minimum(zoom, _LONGEST * font)
            offsets = (self.at - self.at.min(axis=0) - spans / 2) * zoom * (1, -1)
            gaps = np.abs(offsets[:, None] - offsets) - half[:, None] - half
            if np.count_nonzero((gaps < 4).all(axis=2)) == len(half):
                break
        centres = offsets + np.array([frame.left + frame.width / 2, frame.top + frame.height / 2])
        return font, [Box(*row) for row in np.hstack([centres - half, centres + half]).tolist()]

    def _edge(self, edge: Edge, path: Floats, is_bent: bool, placer: Placer, room: Room) -> str:
        color, width = edge_look(edge, plain=1.8)
        if edge.label:
            x, y = path[:, (np.array(_FOR_A_LABEL) * path.shape[1]) // len(_SHARES)]
            style = "grey" if edge.emphasis == "dim" else "ink"
            placer.requests.append(Request(room.locale.phrase(edge.label), style, x, y, 2 + width))
        placer.avoid_segments(np.vstack([path[:, :-1], path[:, 1:]]))
        head = ""
        if self.directed:
            size = 9 + 1.5 * width
            is_clear = np.hypot(*(path - path[:, -1:])) > 0.7 * size
            base = path[:, max(np.flatnonzero(is_clear), default=0)]
            back = (base - path[:, -1]) / (np.hypot(*(base - path[:, -1])) + 1e-9)
            arrow = np.concatenate([path[:, -1] + size * back, path[:, -1]])[:, None]
            head = arrowheads(arrow, color.split()[0], longest=size)
            path = np.column_stack(
                [path[:, :1], path[:, is_clear], path[:, -1] + 0.7 * size * back]
            )
        return drawn_edge(edge, svg.polyline(*(path if is_bent else path[:, [0, -1]])), 1.8, head)


def _centre(box: Box) -> complex:
    return complex(box.left + box.right, box.top + box.bottom) / 2


def _detour(edge: Edge, centres: np.ndarray, heights: Floats, frame: Box) -> complex:
    """How to pull an edge aside, towards the middle, if it would seem to end at another node."""
    a, b = centres[sorted((edge.source, edge.target))].tolist()
    if a == b:
        return 0
    along = (centres - a) / (b - a)
    is_between = np.abs(along.real - 0.5) < 0.499
    if not (is_between & (np.abs(along.imag) * abs(b - a) < 0.3 * heights)).any():
        return 0
    way = 1j if ((_centre(frame) - a) / (b - a)).imag > 1e-6 else -1j
    return complex(way * (b - a) * min(0.25 + 40 / abs(b - a), 0.8))


def _path(
    edge: Edge, boxes: list[Box], turn: int, turns: int, frame: Box, detour: complex
) -> Floats:
    """Rows x and y, from the rim of one node to the rim of the other."""
    ends = boxes[edge.source], boxes[edge.target]
    a, b, middle = map(_centre, (*ends, frame))
    if edge.source == edge.target:
        out = cmath.rect(1, cmath.phase(a - middle - 1j) + turn)
        centre, radius = _rim(ends[0], a, a + 99 * out) + 7 * out, 14
        points = centre - radius * out * np.exp(2j * np.pi * _SHARES)
        points = points[[abs(p - a) >= abs(_rim(ends[0], a, p) - a) for p in points]]
    else:
        beside = 1j * (b - a) / (abs(b - a) or 1) * (1 if edge.source < edge.target else -1)
        pull = (a + b) / 2 + detour + beside * 2 * _BEND * (2 * turn - turns + 1)
        a, b = _rim(ends[0], a, pull), _rim(ends[1], b, pull)
        pull = pull if turns > 1 or detour else (a + b) / 2
        points = (1 - _SHARES) ** 2 * a + 2 * _SHARES * (1 - _SHARES) * pull + _SHARES**2 * b
    return np.array([points.real, points.imag])


def _rim(box: Box, centre: complex, towards: complex) -> complex:
    """Of a box with round ends."""
    way = cmath.rect(1, cmath.phase(towards - centre))
    radius, straight = box.height / 2, (box.width - box.height) / 2
    across, down = abs(way.real), abs(way.imag)
    if down * straight > across * radius:
        return centre + way * radius / down
    return centre + way * (
        straight * across + math.sqrt(max(radius**2 - (straight * down) ** 2, 0))
    )


def _items(given: object, name: str, example: str) -> list[Any]:
    """A set will do, in an order that is the same on every run."""
    is_unordered = isinstance(given, set | frozenset)
    items = sorted(given, key=repr) if is_unordered and isinstance(given, Set) else given
    return [*items] if isinstance(items, Set) else listed(items, name, example)


def _nodes(given: Any) -> tuple[dict[Hashable, int], list[Node]]:
    if not isinstance(given, Mapping):
        names = _items(given, "nodes", '["a", "b"]')
        if not all(isinstance(name, Hashable) for name in names):
            raise TypeError(
                'A Graph takes its nodes\' names first: Graph(["a", "b"], [("a", "b")])'
            )
        given = {n.label if isinstance(n, Node) else n: n for n in names}
    nodes = []
    for name, value in given.items():
        node = value if isinstance(value, Node) else Node(value if isinstance(value, Label) else "")
        label = node.label if node.label != "" or value == "" else name
        nodes.append(
            checked_node(node._replace(label=label if isinstance(label, Label) else str(label)))
        )
    return {name: k for k, name in enumerate(given)}, nodes


def _edges(given: Any, nodes: int) -> list[Any]:
    if isinstance(given, Mapping) and all(isinstance(pair, tuple) for pair in given):
        return [(*pair, label) for pair, label in given.items()]
    if nodes > 2 and getattr(given, "shape", None) == (nodes, nodes):
        raise ValueError("edges lists pairs of nodes; for an adjacency matrix, use np.argwhere")
    return _items(given, "edges", '[("a", "b")]')


def _in_proportion(edges: list[Edge]) -> list[Edge]:
    """Widths tell apart only weights up to about 1."""
    most = max([1, *(abs(e.weight) for e in edges if e.weight and math.isfinite(e.weight))])
    return [edge._replace(weight=edge.weight and edge.weight / most) for edge in edges]


def _edge(given: object, names: dict[Hashable, int]) -> Edge:
    if not isinstance(given, Edge):
        parts = listed(given, "Each edge", '("a", "b")')
        if len(parts) not in (2, 3):
            raise ValueError(f"An edge is two names, and perhaps a label; not {given!r:.40}")
        given = Edge(parts[0], parts[1], label=parts[2] if parts[2:] else "")

    if isinstance(given.label, float):  # a probability of 0.7 is not 0.700
        given = given._replace(label=Text("{value:.4g}", value=given.label))

    def place(end: object) -> int:
        if not isinstance(end, Hashable) or end not in names:
            raise ValueError(f"An edge ends at {end!r:.40}, which is not among the nodes")
        return names[end]

    return checked_edge(given, place)


def _given(at: Data | Mapping[Any, Data], names: dict[Hashable, int]) -> Floats:
    rows = [at[name] for name in names if name in at] if isinstance(at, Mapping) else at
    places = read(rows, "at").values
    if places.shape != (len(names), 2) or not np.isfinite(places).all():
        raise ValueError(f"at needs a finite (x, y) for each of the {len(names)} nodes")
    return places
