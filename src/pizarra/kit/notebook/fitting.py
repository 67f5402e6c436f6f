"""Rearranges a matplotlib figure, which was made for a notebook's page, to suit a panel."""

import re
import warnings
from itertools import combinations, pairwise
from typing import Any, cast

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine, TightLayoutEngine
from matplotlib.text import Text

from .grids import cell_of, plots

_WORD = re.compile(r"(?:\$[^$]*\$|\S)+")  # a formula is never broken
_MARGIN = 2
_LEAST_FONT_IN_A_DIAGRAM = 5


def shrink_legends(figure: Figure) -> None:
    """For a phone, which has no room beside a plot."""
    for axes in figure.axes:
        if legend := axes.get_legend():
            for text in legend.get_texts():
                text.set_fontsize(0.88 * float(text.get_fontsize()))
            if legend.get_bbox_to_anchor().x0 > axes.bbox.x1 - 1:
                legend.set_bbox_to_anchor(None)
                legend.set_loc("best")


def fit(figure: Figure, renderer: Any, width: float, height: float) -> tuple[float, float]:
    """Lays it out within this size, and returns where its lower left corner then goes."""
    engine = _engine(figure)
    figure.set_layout_engine("none")
    figure.set_size_inches(width / figure.dpi, height / figure.dpi)
    _wrap_titles(figure, renderer, width)
    if isinstance(engine, TightLayoutEngine):
        engine.set(rect=_beside_legends(figure, renderer))
        for text in figure.texts:
            if text.get_text() == figure.get_suptitle():
                text.set(y=1, verticalalignment="top")
    with warnings.catch_warnings(action="ignore"):  # it says so when the room is too small
        if engine:
            engine.execute(figure)
        turned = [_turn_crowded_ticks(axes, renderer) for axes in figure.axes]
        if engine and any(turned):
            engine.execute(figure)
    if engine and not figure.legends and not any(axes.name == "3d" for axes in figure.axes):
        return 0, 0
    # No layout allows for what was placed by hand, so shrink the figure by what sticks out.
    for _ in range(3):
        _clear_3d_labels(figure, renderer)
        ink = _ink(figure, renderer)
        shrink = [min((width - _MARGIN) / ink.width, 1), min((height - _MARGIN) / ink.height, 1)]
        figure.set_size_inches(*(figure.get_size_inches() * shrink))
    ink = _ink(figure, renderer)
    return (width - ink.x0 - ink.x1) / 2, (height - ink.y0 - ink.y1) / 2


def shrink_crowded_boxes(figure: Figure, renderer: Any) -> None:
    """In a diagram, such as a decision tree, small words are better than hidden ones."""
    for axes in figure.axes:
        boxes = [text for text in axes.texts if text.get_bbox_patch() and not axes.axison]
        for _ in range(12):
            extents = [_extent(text, renderer) for text in boxes]
            if not any(a.overlaps(b) for a, b in combinations(extents, 2)):
                break
            renderer.least_font = _LEAST_FONT_IN_A_DIAGRAM
            for text in axes.texts:
                text.set_fontsize(0.88 * float(text.get_fontsize()))


def _extent(text: Text, renderer: Any) -> Any:
    text.get_window_extent(renderer)  # places an annotation, but counts its arrow
    return Text.get_window_extent(text, renderer).padded(_MARGIN)


def _beside_legends(figure: Figure, renderer: Any) -> tuple[float, float, float, float]:
    """The part of the figure that its own legends, above, below or to its right, leave free."""
    bottom, right, top = 0.0, 1.0, 1.0
    for legend in figure.legends:
        box = legend.get_window_extent(renderer).transformed(figure.transFigure.inverted())
        if box.y0 > 0.7:
            top = min(top, box.y0)
        elif box.y1 < 0.3:
            bottom = max(bottom, box.y1)
        elif box.x0 > 0.6:
            right = min(right, box.x0)
    return 0, bottom, right, top


def _clear_3d_labels(figure: Figure, renderer: Any) -> None:
    """A colour bar is put where the z axis has its labels."""
    for plot, bar in pairwise(figure.axes):
        if plot.name == "3d" and bar not in plots(figure) and bar.bbox.height > bar.bbox.width:
            plot.get_tightbbox(renderer)  # projects its axes
            axis: Any = cast(Any, plot).zaxis
            overlap = axis.get_tightbbox(renderer).x1 + 10 - bar.get_window_extent().x0
            place = bar.get_position(original=True)
            bar.set_position(place.translated(max(overlap, 0) / figure.bbox.width, 0))
            bar.set_in_layout(True)


def _ink(figure: Figure, renderer: Any) -> Any:
    # 3D axes leave their labels out of their own bounds.
    labels = [
        axis.label
        for axes in plots(figure)
        if axes.name == "3d"
        for axis in (axes.xaxis, axes.yaxis, axes.zaxis)
    ]
    extra = [*figure.get_default_bbox_extra_artists(), *labels]
    bounds = figure.get_tightbbox(renderer, bbox_extra_artists=extra)
    return bounds.transformed(figure.dpi_scale_trans)


def _engine(figure: Figure) -> LayoutEngine | None:
    """What can lay it out, unless some axes were placed by hand."""
    if isinstance(own := figure.get_layout_engine(), ConstrainedLayoutEngine):
        return own
    loose = [axes for axes in figure.axes if not cell_of(axes)]
    if not loose:
        return TightLayoutEngine(pad=0.3, h_pad=0.8, w_pad=1)
    # Only this one knows of a colour bar that several plots share.
    return None if set(loose) & set(plots(figure)) else ConstrainedLayoutEngine()


def _wrap_titles(figure: Figure, renderer: Any, width: float) -> None:
    for axes in plots(figure):
        cell = cell_of(axes)
        share = len(cell.colspan) / cell.get_gridspec().ncols if cell else 1
        for label in (axes.title, axes.xaxis.label):
            _wrap(label, renderer, max(share * width - 60, 0.8 * share * width))
    for text in figure.texts:
        if not text.get_rotation():
            _wrap(text, renderer, width - _MARGIN)


def _wrap(text: Text, renderer: Any, width: float) -> None:
    def fits(words: str) -> bool:
        is_math = words.count("$") > 1 and words.count("$") % 2 == 0 and "\\$" not in words
        font = text.get_fontproperties()
        return bool(renderer.get_text_width_height_descent(words, font, is_math)[0] <= width)

    lines: list[str] = []
    for paragraph in text.get_text().split("\n"):
        first, *words = [paragraph] if fits(paragraph) else _WORD.findall(paragraph) or [""]
        lines.append(first)
        for word in words:
            longer = f"{lines[-1]} {word}"
            lines[-1:] = [longer] if fits(longer) else [lines[-1], word]
    text.set_text("\n".join(lines))


def _turn_crowded_ticks(axes: Any, renderer: Any) -> bool:
    if axes.name != "rectilinear" or not axes.axison:
        return False
    labels = [label for label in axes.get_xticklabels() if label.get_text()]
    if any(label.get_rotation() for label in labels):
        return False
    spans = sorted(tuple(label.get_window_extent(renderer).intervalx) for label in labels)
    if all(left[1] <= right[0] for left, right in pairwise(spans)):
        return False
    for label in labels:
        label.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")
    return True
