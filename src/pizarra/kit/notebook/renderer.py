"""Draws a matplotlib figure as SVG that can sit in a page: no ids, no style sheet, no links."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import cycle, groupby, islice, product
from typing import Any

import numpy as np
from matplotlib._path import convert_to_string  # type: ignore[attr-defined]
from matplotlib.path import Path

from ..crowds import MANY, turning_points
from ..panels.base import Room
from ..svg import Box, repeated
from . import paints, rasters
from .typesetter import Typesetter

_MOST_CHARACTERS = 250_000  # of an artist's paths; more are drawn as an image
_FEW = 100  # shapes of one artist, that stay shapes in a crowded figure
_PIXELS = 550_000  # of such an image, if it fills the room
_COMMANDS = [b"M", b"L", b"Q", b"C", b"z"]
_CIRCLE: Any = Path.unit_circle()
_SQUARES = "image-rendering:pixelated"
_CLEAR = (0.0, 0.0, 0.0, 0.0)


class Renderer(Typesetter):
    def __init__(self, room: Room, scale: float, font: float, palette: paints.Palette) -> None:
        super().__init__(room.locale, scale, font)
        self.width, self.height, self.palette = room.width, room.height, palette
        most = 2 if room.narrow else 1.5
        self._sharpness = min(max((_PIXELS / self.width / self.height) ** 0.5, 1), most)
        self._flip = np.array([[1, 0, 0], [0, -1, self.height], [0, 0, 1]], float)
        self._most_shapes = _FEW if palette.is_crowded else paints.CROWD
        self._layer: rasters.Layer | None = None  # which dense artists in a row share
        self._outer: list[paints.Palette] = []
        self._drawn: list[tuple[tuple[str, str], str, str]] = []  # clip, style, element

    def svg(self) -> str:
        """What was drawn since the last time. Neighbours share their clip and their style."""
        self._close_layer()
        parts = []
        for (start, end), clipped in groupby(self._drawn, lambda each: each[0]):
            parts.append(start)
            for style, alike in groupby(clipped, lambda each: each[1]):
                parts += [f'<g style="{style}">', *(each[2] for each in alike), "</g>"]
            parts.append(end)
        self._drawn = []
        return f'<g stroke-linejoin="round">{"".join(parts)}</g>'

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return float(self._sharpness)

    def option_image_nocomposite(self) -> bool:
        return True

    def option_scale_image(self) -> bool:
        return True

    def open_group(self, s: str, gid: Any = None) -> None:
        self._outer.append(self.palette)
        if gid:
            self.palette = self.palette._replace(kinds=self.palette.kinds | {*str(gid).split()})

    def close_group(self, s: str) -> None:
        self.palette = self._outer.pop()

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if style := self._style(gc, rgbFace):
            matrix = self._flip @ transform.get_matrix()
            outline = self._outline(path, matrix, is_line=rgbFace is None)
            if len(outline) > _MOST_CHARACTERS:
                self._raster(gc, lambda agg, g, z: agg.draw_path(g, path, transform + z, rgbFace))
            elif outline:
                self._add(gc, style, f'<path d="{outline}"/>')
        if gc.get_hatch():
            self._hatch(gc, path.transformed(transform))

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        if len(path) > self._most_shapes:
            self._raster(
                gc,
                lambda agg, g, zoom: agg.draw_markers(
                    g, marker_path, marker_trans + zoom, path, trans + zoom, rgbFace
                ),
            )
        elif style := self._style(gc, rgbFace):
            places = trans.transform(path.vertices)
            shapes = self._shapes([marker_path], marker_trans.get_matrix()[None], places)
            self._add(gc, style, "".join(f"{shape}/>" for shape in shapes if shape))

    def draw_path_collection(self, gc: Any, *given: Any, **more: Any) -> None:
        master, paths, transforms, offsets, placing, *looks = given
        faces, edges, widths, dashes, smooth = looks[:5]
        count = max(len(paths), len(offsets)) if len(paths) else 0

        def raster() -> None:
            self._raster(
                gc,
                lambda agg, g, zoom: agg.draw_path_collection(
                    g, master + zoom, paths, transforms, offsets, placing + zoom, *looks, **more
                ),
            )

        if count > self._most_shapes:
            return raster()
        if gc.get_hatch() or not count:
            return super().draw_path_collection(gc, *given, **more)
        matrices = master.get_matrix() @ (transforms if len(transforms) else np.eye(3)[None])
        places = placing.transform(np.ma.filled(offsets, np.nan)) if len(offsets) else [(0, 0)]
        shapes = self._shapes(paths, matrices, np.resize(places, (count, 2)))
        if sum(map(len, shapes)) > _MOST_CHARACTERS:
            return raster()
        colors = (
            [*map(tuple, np.reshape(c, (-1, 4)).tolist())] or [_CLEAR] for c in (faces, edges)
        )
        pixels = [self.points_to_pixels(float(width)) for width in widths] or [0]
        patterns = [self._dashes(*each) for each in dashes] or [""]
        cap = gc.get_capstyle()
        styles = [
            paints.style(self.palette, face, edge, width, pattern, cap)
            for face, edge, width, pattern in islice(
                zip(*map(cycle, (*colors, pixels, patterns)), strict=False), count
            )
        ]
        # Areas that are not smoothed meet without a seam.
        shared = "" if np.any(smooth) else "shape-rendering:crispEdges;"
        if len(set(styles)) == 1:
            shared, ends = shared + styles[0], ["/>" * bool(styles[0])] * count
        else:
            ends = [style and f' style="{style}"/>' for style in styles]
        seen = (shape + end for shape, end in zip(shapes, ends, strict=True) if shape and end)
        return self._add(gc, shared, "".join(seen))

    def _shapes(self, paths: Sequence[Any], matrices: np.ndarray, places: np.ndarray) -> list[str]:
        """An element, not yet closed, at each of `places`. Paths and matrices take turns."""
        matrices = matrices[np.arange(len(places)) % len(matrices)]
        matrices[:, :2, 2] += places
        matrices = self._flip @ matrices
        are_known = np.isfinite(matrices).all(axis=(1, 2)).tolist()
        (a, b, x), (c, d, y) = matrices[:, :2].transpose(1, 2, 0)
        radius = _radius(paths[0]) if len(paths) == 1 else 0
        if radius and not (b.any() or c.any() or (abs(a + d) > 0.01).any()):
            template = '<circle cx="%.1f" cy="%.1f" r="%.1f"\n'
            shapes = repeated(template, x, y, radius * abs(a)).splitlines()
        else:
            outlines = map(self._outline, cycle(paths), matrices)
            shapes = [outline and f'<path d="{outline}"' for outline in outlines]
        return [shape * is_known for shape, is_known in zip(shapes, are_known, strict=True)]

    def _outline(self, path: Any, matrix: np.ndarray, is_line: bool = False) -> str:
        near = (-self.width, -self.height, 2 * self.width, 2 * self.height) if is_line else None
        simplify = is_line and path.should_simplify
        if (
            simplify
            and len(path) > MANY
            and path.codes is None
            and np.isfinite(path.vertices).all()
        ):
            x, y = matrix[:2, :2] @ path.vertices.T + matrix[:2, 2:]
            path, matrix = Path(np.column_stack(turning_points(x, y))), np.eye(3)
        outline = convert_to_string(path, matrix, near, simplify, None, 1, _COMMANDS, False)
        return str(outline.decode()).replace("\n", "")

    def _hatch(self, gc: Any, area: Path) -> None:
        side = self.points_to_pixels(72)
        left, low, right, high = np.clip(
            area.get_extents().extents, 0, max(self.width, self.height)
        )
        tiles = product(np.arange(left, right, side), np.arange(low, high, side))
        matrices = (self._flip @ [[side, 0, x], [0, side, y], [0, 0, 1]] for x, y in tiles)
        pattern = gc.get_hatch_path()
        lines = "".join(self._outline(pattern, matrix) for matrix in matrices)
        paint = paints.paint(self.palette, tuple(gc.get_hatch_color()))
        start, end = self._clip_to(area)
        self._add(gc, f"fill:{paint};stroke:{paint}", f'{start}<path d="{lines}"/>{end}')

    def draw_quad_mesh(self, gc: Any, master: Any, *mesh: Any) -> None:
        columns, rows, corners, _, _, faces, _, edges = mesh
        grid = master.transform(corners.reshape(-1, 2)).reshape(corners.shape)
        xs, ys = np.linspace(grid[0, 0], grid[-1, -1], columns + 1)[:, 0], grid[:, 0, 1]
        is_even = np.allclose(grid[..., 0], xs, atol=0.1) and np.allclose(
            grid[..., 1].T, np.linspace(ys[0], ys[-1], rows + 1), atol=0.1
        )
        if is_even and len(faces) == rows * columns and not (len(edges) and gc.get_linewidth()):
            pixels = (255 * faces + 0.5).astype(np.uint8).reshape(rows, columns, 4)
            self._image(gc, pixels, grid[0, 0], grid[-1, -1], _SQUARES)
        else:
            self._raster(gc, lambda agg, g, zoom: agg.draw_quad_mesh(g, master + zoom, *mesh))

    def draw_gouraud_triangles(self, gc: Any, *triangles: Any) -> None:
        *given, transform = triangles
        self._raster(gc, lambda agg, g, z: agg.draw_gouraud_triangles(g, *given, transform + z))

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        if not (pixels := np.asarray(im)).size:
            return
        is_smooth = rasters.SMOOTH in (gc.get_gid() or "")
        if transform is None:  # it has been resampled
            zoom = rasters.COARSE if is_smooth else self._sharpness
            corners, style = np.array([(0, 0), pixels.shape[1::-1]]) / zoom, ""
        else:
            corners = transform.transform([(0, 0), (1, 1)])
            style = f"opacity:{gc.get_alpha():.2g};{'' if is_smooth else _SQUARES}"
        first, last = np.add(corners, (x, y))
        self._image(gc, pixels, first, last, style)

    def _image(self, gc: Any, pixels: np.ndarray, first: Any, last: Any, style: str) -> None:
        """Its first and last pixels have these outer corners."""
        (left, right), (low, high) = np.sort([first, last], axis=0).T
        upright = pixels[:: -1 if first[1] < last[1] else 1, :: 1 if first[0] < last[0] else -1]
        box = Box(left, self.height - high, right, self.height - low)
        self._add(gc, style, rasters.element(upright, box, self._sharpness))

    def _raster(self, gc: Any, draw: Callable[[Any, Any, Any], None]) -> None:
        """`draw` gets matplotlib's own renderer, a context for it, and a zoom."""
        clip, is_literal = (
            self._clip(gc),
            bool(self.palette.kinds & {paints.LITERAL, paints.MAPPED}),
        )
        if not self._layer or (self._layer.clip, self._layer.is_literal) != (clip, is_literal):
            self._close_layer()
            size = self.get_canvas_width_height()
            self._layer = rasters.Layer(size, self.dpi, self._sharpness, clip, is_literal)
        self._layer.draw(gc, draw)

    def _close_layer(self) -> None:
        if layer := self._layer:
            self._drawn += [(layer.clip, *each) for each in layer.images(self.palette.on_black)]
            self._layer = None

    def _style(self, gc: Any, face: Any) -> str:
        if face is not None:
            is_given = len(face) == 4 and not gc.get_forced_alpha()
            face = (*face[:3], face[3] if is_given else gc.get_alpha())
        width, dashes = self.points_to_pixels(gc.get_linewidth()), self._dashes(*gc.get_dashes())
        return paints.style(
            self.palette, face, tuple(gc.get_rgb()), width, dashes, gc.get_capstyle()
        )

    def _dashes(self, offset: float, dashes: Any) -> str:
        if dashes is None:
            return ""
        lengths = " ".join(f"{self.points_to_pixels(length):.1f}" for length in dashes)
        return f";stroke-dasharray:{lengths};stroke-dashoffset:{offset * self._scale:.1f}"

    def _add(self, gc: Any, style: str, element: str) -> None:
        if element:
            self._close_layer()
            self._drawn.append((self._clip(gc), style, element))

    def _clip(self, gc: Any) -> tuple[str, str]:
        """The tags around what is clipped. A clipPath's id could meet its twin in the page."""
        path, transform = gc.get_clip_path()
        if path is not None:
            return self._clip_to(transform.transform_path(path))
        if (box := gc.get_clip_rectangle()) is None:
            return "", ""
        left, low, right, high = box.get_points().ravel().tolist()
        return _window(Box(left, self.height - high, right, self.height - low)), "</svg>"

    def _clip_to(self, area: Path) -> tuple[str, str]:
        rings = [np.asarray(ring) for ring in area.to_polygons()] or [np.zeros((1, 2))]
        x, y = np.vstack([part for ring in rings for part in (ring, rings[0][:1])]).T
        corners = repeated("%.1fpx %.1fpx,", x, self.height - y).rstrip(",")
        return f'<g style="clip-path:polygon({corners}) view-box">', "</g>"


def _radius(path: Any) -> float:
    """If it is a circle about the origin, as a dot is; or else 0."""
    if len(path) != len(_CIRCLE):
        return 0
    radius = float(path.vertices[:, 0].max())
    return radius if abs(path.vertices - radius * _CIRCLE.vertices).max() < 1e-6 else 0


@lru_cache(maxsize=64)
def _window(box: Box) -> str:
    view = f"{box.left:.1f} {box.top:.1f} {box.width:.1f} {box.height:.1f}"
    return f'<svg {box.attributes()} viewBox="{view}">'
