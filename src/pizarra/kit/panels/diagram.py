"""A network drawn as layers of nodes and the edges between them."""

import math
from collections.abc import Sequence

import numpy as np

from .. import svg
from ..inputs import listed
from ..options import is_whole
from ..placement import Placer, Request
from ..svg import Box
from ..text import Label, Locale, Phrase
from .base import PLOT_ASPECT, Panel, Room, contents
from .nodes import Edge, Node, checked_edge, checked_node, drawn_edge, drawn_node, edge_look

_ALONG = np.array([0.5, 0.3, 0.7, 0.2, 0.8, 0.4, 0.6])
_PLAIN = 1.2  # an edge's width
_CIRCLE, _CARD = 3.1, 6  # their usual widths, in font sizes


class Diagram(Panel):
    """`layers` of nodes from left to right, with a caption under each. `aspect` is for a phone."""

    aspect = PLOT_ASPECT
    kind = "Diagram"
    gets_crowded = True

    def __init__(
        self,
        layers: Sequence[Sequence[Node]],
        edges: Sequence[Edge],
        captions: Sequence[Label] = (),
        *,
        title: Label = "",
        alt: Label = "",
        weight: float | None = None,
        aspect: float | None = None,
    ) -> None:
        super().__init__(title, weight, aspect, alt)
        self.layers = [
            [checked_node(node) for node in listed(layer, "Each layer", '[Node("a"), Node("b")]')]
            for layer in listed(layers, "layers", '[[Node("x")], [Node("y")]]')
        ]
        if not self.layers or not all(self.layers):
            raise ValueError("A Diagram needs a layer or more, each with at least one Node")
        self.edges = [
            checked_edge(edge, lambda end: _checked_end(end, self.layers))
            for edge in listed(edges, "edges", "[Edge((0, 0), (1, 0))]")
        ]
        self.captions = contents(captions, "captions")
        self._phrased: tuple[Locale | None, list[list[list[Phrase]]]] = None, []

    def width_for(self, room: Room, usual: float) -> float:
        """Its layers, and about as much again between them. Short labels do not change it."""
        widths = [
            max(
                _words_width(layer, room.font), room.font * (_CARD if _rows(layer) > 1 else _CIRCLE)
            )
            for layer in self._words(room)
        ]
        return sum(widths) * (2 - 1 / len(widths))

    def height_for(self, room: Room) -> float:
        tallest = max(
            len(layer) * (max(1.3 * _rows(layer) + 0.7, _CIRCLE) + 0.7)
            for layer in self._words(room)
        )
        return self.title_height(room) + room.font * (tallest + (4.6 if self.captions else 3))

    def _words(self, room: Room) -> list[list[list[Phrase]]]:
        """The lines of each node of each layer."""
        if self._phrased[0] is not room.locale:
            phrase = room.locale.phrase
            self._phrased = (
                room.locale,
                [
                    [[phrase(line) for line in (node.label, *node.lines) if line] for node in layer]
                    for layer in self.layers
                ],
            )
        return self._phrased[1]

    def render(self, room: Room) -> str:
        font, phrase = room.font, room.locale.phrase
        heading, top = self.heading(room)
        frame = Box(2, top, room.width - 2, room.height - (1.6 * font if self.captions else 2))
        words = self._words(room)
        boxes = _lay_out(words, frame, font)
        placer = Placer(frame, font)
        ink = [heading, *(self._edge(edge, boxes, placer, room) for edge in self.edges)]
        for layer, layer_words, layer_boxes in zip(self.layers, words, boxes, strict=True):
            for node, lines, box in zip(layer, layer_words, layer_boxes, strict=True):
                placer.reserve(box)
                ink.append(drawn_node(node, lines, box, font))
        for caption, (box, *_) in zip(map(phrase, self.captions), boxes, strict=False):
            half = caption.width(font) / 2
            x = min(max(box.left + box.width / 2, half), room.width - half)
            ink.append(svg.text(caption, x, room.height - 0.8 * font, font, "tick middle"))
        nodes = [node for layer in self.layers for node in layer]
        facts = [line for node in nodes for line in (node.label, *node.lines)]
        facts += [edge.label for edge in self.edges]
        return self.picture(room, "".join(ink) + placer.draw(), ["Network diagram", *facts])

    def _edge(self, edge: Edge, boxes: list[list[Box]], placer: Placer, room: Room) -> str:
        source, target = (boxes[layer][index] for layer, index in (edge.source, edge.target))
        x = source.right - 1, target.left + 1
        y = source.top + source.height / 2, target.top + target.height / 2
        width = edge_look(edge, _PLAIN)[1]
        if edge.label:
            slope = float(np.sign(y[1] - y[0]))
            # Slanted edges cross in the middle, where a label would belong to both.
            along = _ALONG[1:] if slope and len(boxes[edge.target[0]]) > 1 else _ALONG
            anchors = x[0] + along * (x[1] - x[0]), y[0] + along * (y[1] - y[0])
            sides = np.array([(slope, -1), (-slope, 1)])
            style = "grey" if edge.emphasis == "dim" else "ink"
            gap = width / 2 + (0 if slope else 2)
            placer.requests.append(
                Request(room.locale.phrase(edge.label), style, *anchors, gap, sides)
            )
        placer.avoid_segments(np.array([x[:1], y[:1], x[1:], y[1:]]))
        outline = f"M{x[0]:.1f} {y[0]:.1f} {x[1]:.1f} {y[1]:.1f}"
        return drawn_edge(edge, outline, _PLAIN)


def _checked_end(end: object, layers: list[list[Node]]) -> tuple[int, int]:
    pair = listed(end, "An edge's end", "(layer, index)")
    if len(pair) == 2 and is_whole(pair[0]) and is_whole(pair[1]):
        layer, index = pair
        if -len(layers) <= layer < len(layers) and -len(layers[layer]) <= index < len(
            layers[layer]
        ):
            return layer, index
    sizes = ", ".join(str(len(layer)) for layer in layers)
    raise ValueError(
        f"An edge ends at {end!r:.40}, where there is no node: "
        f"give (layer, index), counting from 0, in layers of {sizes} nodes"
    )


def _rows(layer: list[list[Phrase]]) -> int:
    return max(map(len, layer))


def _words_width(layer: list[list[Phrase]], font: float) -> float:
    """In whole font sizes, so that a card keeps its width while its numbers change."""
    widest = max((line.width(font) for lines in layer for line in lines), default=0)
    return font * math.ceil(widest / font + 0.5)


def _lay_out(words: list[list[list[Phrase]]], frame: Box, font: float) -> list[list[Box]]:
    tallest = max(map(len, words))
    diameter = min(_CIRCLE * font, 0.82 * frame.height / tallest)

    def size(layer: list[list[Phrase]]) -> tuple[float, float]:
        width, rows = _words_width(layer, font), _rows(layer)
        return (
            (width, font * (1.3 * rows + 0.7))
            if rows > 1
            else (max(width - font / 2, diameter), diameter)
        )

    sizes = [size(layer) for layer in words]
    gap = (frame.width - sum(width for width, _ in sizes)) / max(1, len(words) - 1)
    boxes, left = [], frame.left
    for layer, (width, height) in zip(words, sizes, strict=True):
        offsets = (np.arange(len(layer)) - (len(layer) - 1) / 2) * frame.height / tallest
        middles = (frame.top + frame.height / 2 + offsets).tolist()
        boxes.append([Box(left, y - height / 2, left + width, y + height / 2) for y in middles])
        left += width + gap
    return boxes
