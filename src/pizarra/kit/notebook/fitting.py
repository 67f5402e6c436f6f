"""Fits a matplotlib figure's words, which were written for a notebook's page, to a panel."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from .grids import is_bar

_WORD = re.compile(r"(?:\$[^$]*\$|\S)+")  # a formula is never broken
_LEAST_FONT, _LEAST_FONT_IN_A_DIAGRAM = 9, 5
_MOST_COMPARED = 150


def shrink_legend(axes: Any) -> None:
    """For a phone, which has no room beside a plot."""
    if legend := axes.get_legend():
        for text in legend.get_texts():
            _shrink(text, 0.88)
        if legend.get_bbox_to_anchor().x0 > axes.bbox.x1 - 1:
            legend.set_bbox_to_anchor(None)
            legend.set_loc("best")


def wrap_titles(figure: Any, homes: Mapping[Any, Bbox], renderer: Any) -> None:
    whole = Bbox.union([home for axes, home in homes.items() if not is_bar(axes)] or [Bbox.unit()])
    for axes, home in homes.items():
        width, height = np.minimum(1.1 * home.size / whole.size, 1) * figure.bbox.size
        if not is_bar(axes):
            for label in (axes.title, axes.xaxis.label):
                _wrap(label, renderer, max(width - 60, 0.8 * width))
            _wrap(axes.yaxis.label, renderer, max(height - 30, 100))
    for text in figure.texts:
        if not text.get_rotation():
            _wrap(text, renderer, figure.bbox.width - 4)


def _wrap(text: Text, renderer: Any, width: float) -> None:
    def fits(words: str) -> bool:
        is_math = words.count("$") > 1 and words.count("$") % 2 == 0 and "\\$" not in words
        font = text.get_fontproperties()
        return bool(renderer.get_text_width_height_descent(words, font, is_math)[0] <= width)

    if " " not in text.get_text():
        return
    lines: list[str] = []
    for paragraph in renderer.translated(text.get_text()).split("\n"):
        first, *words = [paragraph] if fits(paragraph) else _WORD.findall(paragraph) or [""]
        lines.append(first)
        for word in words:
            longer = f"{lines[-1]} {word}"
            lines[-1:] = [longer] if fits(longer) else [lines[-1], word]
    text.set_text("\n".join(lines))


def part_crowded_words(axes: Any, renderer: Any) -> None:
    """Small words are better than hidden ones. Those that no size would part are left alone."""
    texts = [text for text in axes.texts if text.get_visible() and text.get_text()]
    if axes.name == "3d" or not 1 < len(texts) <= _MOST_COMPARED:
        return
    for text in texts:
        if isinstance(text, Annotation):
            text.update_positions(renderer)
    anchors = np.array([t.get_transform().transform(t.get_unitless_position()) for t in texts])
    boxes = np.array([text._get_layout(renderer)[0].get_points() for text in texts])
    boxes[:, :, 0] += (-2, 2)
    boxes[[bool(text.get_bbox_patch()) for text in texts]] += [(-3, -3), (3, 3)]

    def collisions(share: float) -> int:
        low, high = (anchors + share * boxes[:, corner] for corner in (0, 1))
        is_before = (low[:, None] < high).all(axis=2)
        return int((is_before & is_before.T).sum()) - len(texts)

    if collisions(1) <= 0:
        return
    least = _LEAST_FONT if axes.axison else _LEAST_FONT_IN_A_DIAGRAM
    sizes = [renderer.size_of(text.get_fontproperties()) for text in texts]
    share = min(np.linspace(1, min(least / max(sizes), 1), 10).tolist(), key=collisions)
    renderer.least_font = min(renderer.least_font, share * min(sizes))
    for text, size in zip(texts, sizes, strict=True):
        _shrink(text, share * size / renderer.points_to_pixels(text.get_fontsize()))


def _shrink(text: Any, share: float) -> None:
    size = share * text.get_fontsize()
    text.set_fontproperties(text.get_fontproperties())  # a copy, since the font is not borrowed
    text.set_fontsize(size)
