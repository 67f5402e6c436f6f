"""Tells the renderer which artists' colours carry meaning."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from .paints import CROWD, DOTS, HALO, LITERAL, MAPPED, Palette, Rgb, brightness, would_merge
from .rasters import COARSE, SMOOTH

_MOST_COLORS = 30  # of one collection, that a reader could tell apart


def palette(figure: Figure) -> Palette:
    """From the whole figure, so that its panels agree."""
    colors = frozenset(color for axes in figure.axes for color in _chosen_colors(axes))
    is_crowded = sum(map(_dots, figure.axes)) > CROWD
    # An image cannot have the theme's colours, so its legend must not.
    is_themed = not (is_crowded or would_merge(colors))
    return Palette(brightness(to_rgb(figure.get_facecolor())) < 0.3, is_themed, is_crowded)


def _dots(axes: Any) -> int:
    marked = [line for line in axes.lines if line.get_marker() not in ("None", "none", "", " ")]
    scattered: list[Any] = [each for each in axes.collections if isinstance(each, PathCollection)]
    return sum(map(len, [*(m.get_xydata() for m in marked), *(s.get_offsets() for s in scattered)]))


def _chosen_colors(axes: Any) -> Iterator[Rgb]:
    for line in axes.lines:
        yield from (to_rgb(line.get_color()), to_rgb(line.get_markerfacecolor()))
    for patch in axes.patches:
        yield from (patch.get_facecolor()[:3], patch.get_edgecolor()[:3])
    for each in axes.collections:
        if each.get_array() is None:
            # A 3D collection's own methods would project it.
            for colors in (Collection.get_facecolor(each), Collection.get_edgecolor(each)):
                yield from map(tuple, np.reshape(colors, (-1, 4))[:_MOST_COLORS, :3].tolist())


def annotate(figure: Figure, shown: list[Any], artists: list[Any]) -> None:
    for artist in artists:
        artist.set_gid("")
        if isinstance(artist, Collection) and artist.get_array() is not None:
            artist.set_gid(f"{MAPPED} {DOTS}" if isinstance(artist, PathCollection) else MAPPED)
        elif type(artist).__name__ == "Poly3DCollection":  # its colours are its shading
            artist.set_gid(MAPPED)
        elif type(artist) is AxesImage:
            _leave_to_the_browser(artist)
    for axes in shown:
        marks: list[Any] = [*axes.collections, *axes.lines, *axes.patches, *axes.images]
        if axes.name != "3d" and any(map(_is_a_field, marks)):
            # A field looks the same in both themes, and so must whatever is drawn on it.
            words = [text for text in axes.texts if _is_inside(text, axes)]
            for artist in filter(None, [*marks, *words, axes.get_legend(), axes.patch]):
                artist.set_gid(f"{artist.get_gid()} {LITERAL}")
        for text in axes.texts:
            text.set_gid(f"{text.get_gid()} {_backing(text, figure)}")


def _leave_to_the_browser(image: Any) -> None:
    """It enlarges an image for nothing. But it blends colours, where matplotlib blends values."""
    if image.get_array() is None:
        return
    x0, x1, y0, y1 = image.get_extent()
    corners = image.get_transform().transform([(x0, y0), (x1, y1), (x0, y1)])
    steps = abs(corners[1] - corners[0]) / image.get_array().shape[1::-1]  # pixels to a sample
    is_upright = np.allclose(corners[2], (corners[0, 0], corners[1, 1]))
    is_blocky = image.get_interpolation() in ("auto", "antialiased", "nearest", "none")
    if is_upright and (is_blocky or steps.max() < 12):
        image.set_gid(SMOOTH * (not is_blocky or bool(steps.max() < 3)))
        image.set_interpolation("none")
    elif is_upright:
        image.set_gid(SMOOTH)
        image.make_image = lambda renderer, _: AxesImage.make_image(image, renderer, COARSE)
    elif image.get_interpolation() == "none":
        image.set_interpolation("nearest")


def _is_a_field(artist: Any) -> bool:
    is_area = isinstance(artist, AxesImage | QuadMesh) or (
        isinstance(artist, ContourSet) and artist.filled
    )
    return is_area and (artist.get_alpha() is None or bool(np.mean(artist.get_alpha()) > 0.6))


def _backing(text: Any, figure: Figure) -> str:
    """Words keep their colour in a coloured box. With no box, ink gets a rim of paper."""
    if box := text.get_bbox_patch():
        *rgb, alpha = box.get_facecolor()
        return LITERAL if alpha > 0.6 and np.ptp(rgb) > 0.06 else ""
    ink, paper = (brightness(to_rgb(color)) for color in (text.get_color(), figure.get_facecolor()))
    return HALO if abs(ink - paper) > 0.5 else ""


def _is_inside(text: Any, axes: Any) -> bool:
    return bool(axes.bbox.contains(*text.get_transform().transform(text.get_unitless_position())))
