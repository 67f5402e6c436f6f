"""Fits a matplotlib figure's words, which were written for a notebook's page, to a panel."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from .grids import is_bar

_WORD = re.compile(r"(?:\$[^$]*\$|\S)+")  # a formula is never broken
_LEAST_FONT, _LEAST_FONT_IN_A_DIAGRAM = 9, 5
_MOST_COMPARED = 150
_BOX = np.array([(-4, -4), (4, 4)])  # around its words


def shrink_legend(axes: Any) -> None:
    """For a phone, which has no room beside a plot."""
    if legend := axes.get_legend():
        for text in legend.get_texts():
            text.set_fontsize(0.88 * text.get_fontsize())
        if legend.get_bbox_to_anchor().x0 > axes.bbox.x1 - 1:
            legend.set_bbox_to_anchor(None)
            legend.set_loc("best")


def wrap_titles(figure: Any, homes: Mapping[Any, Bbox], renderer: Any) -> None:
    whole = Bbox.union([home for axes, home in homes.items() if not is_bar(axes)] or [Bbox.unit()])
    for axes, home in homes.items():
        width, height = np.minimum(1.1 * np.divide(home.size, whole.size), 1) * figure.bbox.size
        if not is_bar(axes):
            for label in (axes.title, axes.xaxis.label):
                _wrap(label, renderer, max(width - 60, 0.8 * width))
            _wrap(axes.yaxis.label, renderer, max(height - 30, 60))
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
    for paragraph in text.get_text().split("\n"):
        first, *words = [paragraph] if fits(paragraph) else _WORD.findall(paragraph) or [""]
        lines.append(first)
        for word in words:
            longer = f"{lines[-1]} {word}"
            lines[-1:] = [longer] if fits(longer) else [lines[-1], word]
    text.set_text("\n".join(lines))


def measured(texts: Iterable[Any], renderer: Any) -> tuple[list[Any], np.ndarray, np.ndarray]:
    """Those that will be drawn, their anchors, and two corners of each from there. No arrows."""
    shown, anchors, spans = [], [], []
    for text in texts:
        if not (text.get_visible() and text.get_text()):
            continue
        if hasattr(text, "anncoords"):  # an annotation
            if not text._check_xy(renderer):
                continue
            text.set_transform(text._get_xy_transform(renderer, text.anncoords))
        anchor = text.get_transform().transform(text.get_unitless_position())
        if math.isfinite(anchor.sum()):
            shown.append(text)
            anchors.append(anchor)
            rim = _BOX if text.get_bbox_patch() else 0
            spans.append(text._get_layout(renderer)[0].get_points() + rim)
    return shown, np.reshape(anchors, (-1, 2)), np.reshape(spans, (-1, 2, 2))


def part_crowded_words(axes: Any, renderer: Any) -> None:
    """Broken or small words are better than hidden ones. They stay whole if nothing helps."""
    if axes.name == "3d" or not 1 < len(axes.texts) <= _MOST_COMPARED:
        return
    texts, anchors, spans = measured(axes.texts, renderer)
    if not (hits := _collisions(anchors, spans)).any():
        return
    sizes = [renderer.size_of(text.get_fontproperties()) for text in texts]
    least = (_LEAST_FONT if axes.axison else _LEAST_FONT_IN_A_DIAGRAM) / max(sizes)
    whole = [text.get_text() for text in texts]
    for text, count, (low, high) in zip(texts, hits, spans, strict=True):
        if count and "\n" not in text.get_text():
            _wrap(text, renderer, 0.7 * (high - low)[0])
    broken = measured(texts, renderer)[2]
    share, best = min(
        product(np.linspace(1, min(least, 1), 10).tolist(), (spans, broken)),
        key=lambda choice: _collisions(anchors, choice[0] * choice[1]).sum(),
    )
    for text, words in zip(texts, whole, strict=True) if best is spans else ():
        text.set_text(words)
    renderer.least_font = min(renderer.least_font, share * min(sizes))
    for text, size in zip(texts, sizes, strict=True):
        text.set_fontsize(share * size / renderer.points_to_pixels(1))


def _collisions(anchors: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """How many others each text touches."""
    low, high = anchors + spans[:, 0] - (2, 0), anchors + spans[:, 1] + (2, 0)
    is_before = (low[:, None] < high).all(axis=2)
    return np.asarray((is_before & is_before.T).sum(axis=1) - 1)
