"""Tells the renderer which artists' colours carry meaning, and which artists are too dense."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.text import Text

from .paints import brightness
from .renderer import DENSE, DOTS, HALO, LITERAL, MAPPED

_MOST_SHAPES, _MOST_CORNERS = 1200, 20_000


def annotate(figure: Figure) -> None:
    for artist in figure.findobj():
        artist.set_gid("")
        if isinstance(artist, Text) and "\n" in artist.get_text():
            artist.set_gid(artist.get_horizontalalignment())
        elif isinstance(artist, Collection) and artist.get_array() is not None:
            artist.set_gid(f"{MAPPED} {DOTS}" if isinstance(artist, PathCollection) else MAPPED)
        elif type(artist).__name__ == "Poly3DCollection":  # its colours are its shading
            artist.set_gid(MAPPED)
    for axes in figure.axes:
        marks: list[Any] = [*axes.collections, *axes.lines, *axes.patches, *axes.images]
        if axes.name != "3d" and any(map(_is_a_field, marks)):
            # A field looks the same in both themes, and so must whatever is drawn on it.
            words = [text for text in axes.texts if _is_inside(text, axes)]
            for artist in filter(None, [*marks, *words, axes.get_legend(), axes.patch]):
                artist.set_gid(f"{artist.get_gid()} {LITERAL}")
        for text in axes.texts:
            text.set_gid(f"{text.get_gid()} {_backing(text, figure)}")
        for artist in marks:
            if _is_dense(artist):
                artist.draw = partial(_draw_as_image, artist)
    for artist in figure.findobj(lambda each: bool(each.get_rasterized())):
        artist.set_rasterized(False)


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


def _is_dense(artist: Any) -> bool:
    if isinstance(artist, Line2D):
        has_markers = artist.get_marker() not in ("None", "none", "", " ")
        return len(np.asarray(artist.get_xydata())) > (
            _MOST_SHAPES if has_markers else _MOST_CORNERS
        )
    if isinstance(artist, QuadMesh) or type(artist).__name__ in ("TriMesh", "Poly3DCollection"):
        return True
    if not isinstance(artist, Collection):
        return False
    paths = artist.get_paths()
    shapes = max(len(paths), len(np.asarray(artist.get_offsets())))
    return shapes > _MOST_SHAPES or sum(map(len, paths)) > _MOST_CORNERS


def _draw_as_image(artist: Any, renderer: Any) -> None:
    renderer.open_group("image", f"{artist.get_gid()} {DENSE}")
    renderer.start_rasterizing()
    type(artist).draw(artist, renderer)
    renderer.stop_rasterizing()
    renderer.close_group("image")
