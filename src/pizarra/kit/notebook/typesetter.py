"""The part of the renderer that measures and writes text, in the deck's font and language."""

import math
import re
from abc import abstractmethod
from functools import partial
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, weight_dict

from ..numerals import decimal_mark
from ..text import Locale
from . import lettering, paints

_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
_DECIMAL = re.compile(r"[−+-]?\d+\.\d+(e[−+-]?\d+)?%?")
_MOST_LAYOUTS = 5000

# From one frame to the next, most words are the same.
_layouts: dict[object, Any] = {}


class Typesetter(RendererBase):
    """Its units are the slide's pixels, `scale` to a point. Text is kept near to `font`."""

    height: float
    palette: paints.Palette

    def __init__(self, locale: Locale, scale: float, font: float) -> None:
        super().__init__()
        self.least_font, self.dpi = 11.0, 72 * scale
        self._scale, self._font = scale, font
        self._catalogue, self._decimal_mark = locale.catalogue, decimal_mark(locale.language)
        self._side = "left"  # of the lines that were last laid out

    @abstractmethod
    def _add(self, gc: Any, style: str, element: str) -> None: ...

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._scale

    def size_of(self, prop: FontProperties) -> float:
        asked, large = prop.get_size_in_points() * self._scale, 1.1 * self._font
        return max(self.least_font, min(asked, large + (asked - large) / 4))

    def adopt(self, text: Any) -> None:
        """A borrowed text is then translated, and laid out once however often it is measured."""
        text.set_text(self._catalogue.get(text.get_text(), text.get_text()))
        text._usetex, text._renderer = False, self
        text._get_layout = partial(self._layout, text)

    def _layout(self, text: Any, _: object) -> Any:
        words = text.get_text()
        self._side = text._get_multialignment() if "\n" in words else text.get_ha()
        if text.get_wrap():  # which depends on where it is
            return type(text)._get_layout(text, self)
        font = text.get_fontproperties()
        key = (
            *(words, text.get_parse_math(), hash(font), self.size_of(font), self._scale),
            *(text.get_rotation(), text.get_rotation_mode(), text._linespacing),
            *(text.get_ha(), text.get_va(), self._side, self._decimal_mark),
        )
        if key not in _layouts:
            if len(_layouts) > _MOST_LAYOUTS:
                _layouts.clear()
            _layouts[key] = type(text)._get_layout(text, self)
        return _layouts[key]

    def _get_font_height_metrics(self, prop: FontProperties) -> tuple[float, float, float]:
        """Ascent, descent and the gap between lines, which matplotlib 3.11 asks for."""
        size, letters = self.size_of(prop), lettering.plain("", False)
        return letters.ascent * size, letters.descent * size, 0.16 * size

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        size = self.size_of(prop)
        if letters := self._letters(s, prop, ismath):
            height = letters.ascent + letters.descent
            return letters.width * size, height * size, letters.descent * size
        return super().get_text_width_height_descent(s, self._outlined(prop), True)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not (letters := self._letters(s, prop, ismath)):
            self.open_group("text", paints.LETTERS)
            super().draw_text(gc, x, y, s, self._outlined(prop), angle, True)
            self.close_group("text")
            return
        # Widths are estimates, so text is held by the end that matters.
        anchor, share = _ANCHORS[mtext.get_ha() if mtext else self._side]
        size, turn = self.size_of(prop), math.radians(angle)
        x += share * letters.width * size * math.cos(turn)
        y = self.height - y - share * letters.width * size * math.sin(turn)
        weight, color = prop.get_weight(), gc.get_rgb()
        style = f"--text:{paints.paint(self.palette, color)};font-size:{size:.1f}px"
        style += f";text-anchor:{anchor}{paints.opacity('opacity', color)}"
        style += ";font-weight:650" * (int(weight_dict.get(str(weight), weight)) > 500)
        style += ";font-style:italic" * (prop.get_style() != "normal")
        style += ";font-family:var(--mono)" * ("monospace" in prop.get_family())
        turned = f' transform="rotate({-angle:.4g} {x:.1f} {y:.1f})"' if angle else ""
        kinds = self.palette.kinds
        halo = ' class="label"' * (paints.HALO in kinds and paints.LITERAL not in kinds)
        self._add(gc, style, f'<text{halo} x="{x:.1f}" y="{y:.1f}"{turned}>{letters.svg}</text>')

    def _letters(self, s: str, prop: FontProperties, ismath: Any) -> lettering.Lettering | None:
        if ismath:
            return lettering.mathematics(s)
        text = s.replace(".", self._decimal_mark) if _DECIMAL.fullmatch(s) else s
        return lettering.plain(text, "monospace" in prop.get_family())

    def _outlined(self, prop: FontProperties) -> FontProperties:
        """matplotlib's own letters look larger than the deck's."""
        smaller = prop.copy()
        smaller.set_size(0.9 * self.size_of(prop) / self._scale)
        return smaller
