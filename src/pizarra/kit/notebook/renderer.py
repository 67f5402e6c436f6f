"""Draws a matplotlib figure as SVG that can sit in a page: no ids, no style sheet, no links."""

import io
import math
import re
from binascii import b2a_base64
from itertools import groupby, product
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from ..svg import repeated
from . import lettering, paints

# An artist's gid tells the renderer about it, in these words and those of _ANCHORS.
LITERAL = "literal"  # its colours are kept
MAPPED = "mapped"  # its colours stand for values
DOTS = "dots"
HALO = "halo"  # words that may lie on any colour
DENSE = "dense"  # it comes as an image

SHARPNESS = 1.5  # an image's pixels to one of the slide's
_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_DECIMAL = re.compile(r"[−+-]?\d+\.\d+(e[−+-]?\d+)?%?")


class Renderer(RendererBase):
    """Its units are the slide's pixels, `scale` to a point. Text is kept near to `font`."""

    def __init__(self, scale: float, font: float, decimal_mark: str, on_black: bool) -> None:
        super().__init__()
        self.width = self.height = 0.0
        self.least_font = 11
        self._scale, self._font = scale, font
        self._decimal_mark, self._on_black = decimal_mark, on_black
        self._groups: list[set[str]] = [set()]
        self._drawn: list[tuple[tuple[str, str], str, str]] = []  # clip, style, element

    def svg(self) -> str:
        """Neighbours share their clip and their style."""
        parts = []
        for (start, end), clipped in groupby(self._drawn, lambda each: each[0]):
            parts.append(start)
            for style, alike in groupby(clipped, lambda each: each[1]):
                parts += [f'<g style="{style}">', *(each[2] for each in alike), "</g>"]
            parts.append(end)
        return f'<g stroke-linejoin="round">{"".join(parts)}</g>'

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._scale

    def get_image_magnification(self) -> float:
        return SHARPNESS

    def option_image_nocomposite(self) -> bool:
        return True

    def open_group(self, s: str, gid: Any = None) -> None:
        self._groups.append(self._groups[-1] | set(str(gid or "").split()))

    def close_group(self, s: str) -> None:
        self._groups.pop()

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if style := self._style(gc, rgbFace):
            self._add(gc, style, self._shape(path, transform, is_line=rgbFace is None))
        if gc.get_hatch():
            self._hatch(gc, path.transformed(transform))

    def _shape(self, path: Path, transform: Transform, is_line: bool) -> str:
        if len(path) == len(Path.unit_circle()) and path.codes is not None:
            knots = transform.transform(np.asarray(path.vertices)[:-2:3])
            x, y = centre = knots.mean(axis=0)
            radii = np.hypot(*(knots - centre).T)
            if np.ptp(radii) < 0.01 and np.array_equal(path.codes, Path.unit_circle().codes):  # type: ignore[arg-type]
                return f'<circle cx="{x:.1f}" cy="{self.height - y:.1f}" r="{radii[0]:.1f}"/>'
        outline = self._outline(path, transform, is_line)
        return f'<path d="{outline}"/>' if outline else ""

    def _outline(self, path: Path, transform: Transform, is_line: bool = False) -> str:
        flipped = transform + Affine2D().scale(1, -1).translate(0, self.height)
        near = (-self.width, -self.height, 2 * self.width, 2 * self.height) if is_line else None
        steps = path.iter_segments(flipped, clip=near, simplify=is_line and path.should_simplify)
        return "".join(
            _COMMANDS[code] + " ".join([f"{n:.1f}" for n in points.tolist()])
            if code in _COMMANDS
            else "z"
            for points, code in steps
        )

    def _hatch(self, gc: GraphicsContextBase, area: Path) -> None:
        side = self.points_to_pixels(72)
        left, low, right, high = np.clip(
            area.get_extents().extents, 0, max(self.width, self.height)
        )
        tiles = product(np.arange(left, right, side), np.arange(low, high, side))
        pattern: Any = gc.get_hatch_path()
        lines = "".join(self._outline(pattern, Affine2D().scale(side).translate(*t)) for t in tiles)
        paint = self._paint(gc.get_hatch_color())
        start, end = self._clip_to(area)
        self._add(gc, f"fill:{paint};stroke:{paint}", f'{start}<path d="{lines}"/>{end}')

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        pixels = np.asarray(im)[::-1]
        if not pixels.size:
            return
        height, width = np.divide(pixels.shape[:2], SHARPNESS)
        top = self.height - y - height
        place = f'x="{x:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
        is_themed = self._groups[-1] & {DENSE, LITERAL, MAPPED} == {DENSE}
        versions = paints.themed_images(pixels, self._on_black) if is_themed else {"": pixels}
        for style, version in versions.items():
            self._add(gc, style, f'<image {place} href="{_data_url(version)}"/>')

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        size = self._size(prop)
        if letters := self._letters(s, prop, ismath):
            height = letters.ascent + letters.descent
            return letters.width * size, height * size, letters.descent * size
        return super().get_text_width_height_descent(s, self._outlined(prop), True)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not (letters := self._letters(s, prop, ismath)):
            self.open_group("text", "letters")
            super().draw_text(gc, x, y, s, self._outlined(prop), angle, True)
            self.close_group("text")
            return
        # Widths are estimates, so text is held by the end that matters.
        side = mtext.get_horizontalalignment() if mtext else "left"
        anchor, share = _ANCHORS[min(self._groups[-1] & {*_ANCHORS}, default=side)]
        size, turn = self._size(prop), math.radians(angle)
        x += share * letters.width * size * math.cos(turn)
        y = self.height - y - share * letters.width * size * math.sin(turn)
        weight = prop.get_weight()
        style = f"--text:{self._paint(gc.get_rgb())};font-size:{size:.1f}px;text-anchor:{anchor}"
        style += _opacity("opacity", gc, gc.get_rgb())
        style += ";font-weight:650" * (int(weight_dict.get(str(weight), weight)) > 500)
        style += ";font-style:italic" * (prop.get_style() != "normal")
        style += ";font-family:var(--mono)" * ("monospace" in prop.get_family())
        turned = f' transform="rotate({-angle:.4g} {x:.1f} {y:.1f})"' if angle else ""
        halo = ' class="label"' * (self._groups[-1] & {HALO, LITERAL} == {HALO})
        self._add(gc, style, f'<text{halo} x="{x:.1f}" y="{y:.1f}"{turned}>{letters.svg}</text>')

    def _letters(self, s: str, prop: FontProperties, ismath: Any) -> lettering.Lettering | None:
        if ismath:
            return lettering.mathematics(s)
        text = s.replace(".", self._decimal_mark) if _DECIMAL.fullmatch(s) else s
        return lettering.plain(text, "monospace" in prop.get_family())

    def _size(self, prop: FontProperties) -> float:
        asked, large = prop.get_size_in_points() * self._scale, 1.1 * self._font
        return max(self.least_font, min(asked, large + (asked - large) / 4))

    def _outlined(self, prop: FontProperties) -> FontProperties:
        """matplotlib's own letters look larger than the deck's."""
        smaller = prop.copy()
        smaller.set_size(0.9 * self._size(prop) / self._scale)
        return smaller

    def _paint(self, color: Any, is_area: bool = False) -> str:
        rgb, kind = (float(color[0]), float(color[1]), float(color[2])), self._groups[-1]
        if LITERAL in kind:
            return to_hex(rgb)
        if MAPPED in kind and is_area:
            return to_hex(rgb)
        if MAPPED in kind and DOTS not in kind:
            return paints.visible(rgb)
        return paints.themed(rgb, is_area and "letters" not in kind, self._on_black)

    def _style(self, gc: GraphicsContextBase, face: Any) -> str:
        edge, width = gc.get_rgb(), self.points_to_pixels(gc.get_linewidth())
        is_filled = face is not None and (len(face) < 4 or face[3] > 0)
        fill = self._paint(face, is_area=True) if is_filled else "none"
        style = f"fill:{fill}" + (_opacity("fill-opacity", gc, face) if is_filled else "")
        if not width or not edge[3]:
            return style if is_filled else ""
        is_rimless = is_filled and tuple(face[:3]) == tuple(edge[:3])
        if is_rimless and self._groups[-1] >= {MAPPED, DOTS}:
            # One end of a colour map is lost on light paper, and the other on dark.
            return f"{style};stroke:var(--ink);stroke-opacity:.5;stroke-width:.8"
        style += f";stroke:{fill if is_rimless else self._paint(edge)};stroke-width:{width:.3g}"
        style += _opacity("stroke-opacity", gc, edge)
        offset, dashes = gc.get_dashes()
        if dashes is not None:
            lengths = " ".join(f"{self.points_to_pixels(n):.1f}" for n in np.ravel(dashes))
            style += f";stroke-dasharray:{lengths};stroke-dashoffset:{offset * self._scale:.1f}"
        if (cap := gc.get_capstyle()) != "butt":
            style += f";stroke-linecap:{'square' if cap == 'projecting' else 'round'}"
        return style

    def _add(self, gc: GraphicsContextBase, style: str, element: str) -> None:
        if element:
            self._drawn.append((self._clip(gc), style, element))

    def _clip(self, gc: GraphicsContextBase) -> tuple[str, str]:
        """The tags around what is clipped. A clipPath's id could meet its twin in the page."""
        path, transform = gc.get_clip_path()
        if path is not None and transform is not None:
            return self._clip_to(transform.transform_path(path))  # type: ignore[arg-type]
        if (box := gc.get_clip_rectangle()) is None:
            return "", ""
        x, y, width, height = box.bounds
        x, y, width, height = (f"{n:.1f}" for n in (x, self.height - y - height, width, height))
        place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        return f'<svg {place} viewBox="{x} {y} {width} {height}">', "</svg>"

    def _clip_to(self, area: Path) -> tuple[str, str]:
        rings = [np.asarray(ring) for ring in area.to_polygons()] or [np.zeros((1, 2))]
        x, y = np.vstack([part for ring in rings for part in (ring, rings[0][:1])]).T
        corners = repeated("%.1fpx %.1fpx,", x, self.height - y).rstrip(",")
        return f'<g style="clip-path:polygon({corners}) view-box">', "</g>"


def _opacity(name: str, gc: GraphicsContextBase, color: Any) -> str:
    alpha = gc.get_alpha() if gc.get_forced_alpha() or len(color) < 4 else color[3]
    return f";{name}:{alpha:.2g}" if alpha < 1 else ""


def _data_url(pixels: np.ndarray) -> str:
    image, kind = Image.fromarray(np.ascontiguousarray(pixels)), "png"
    if not image.getcolors(256):
        is_opaque = pixels[..., 3].min() == 255
        image, kind = (image.convert("RGB"), "jpeg") if is_opaque else (image.quantize(), "png")
    image.save(file := io.BytesIO(), kind, quality=85)
    return f"data:image/{kind};base64,{b2a_base64(file.getvalue(), newline=False).decode()}"
