"""A matplotlib label in the deck's font: how wide it is, and its SVG."""

from functools import lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import LoadFlags
from matplotlib.mathtext import MathTextParser

from ..text import escape, verbatim

_SIZE = 100  # at which mathematics is set, to be scaled afterwards
_parser = MathTextParser("path")


class Lettering(NamedTuple):
    """Measured in em."""

    svg: str
    width: float
    ascent: float = 0.76
    descent: float = 0.22


@lru_cache(maxsize=1024)
def plain(text: str, is_monospaced: bool) -> Lettering:
    return Lettering(escape(text), 0.6 * len(text) if is_monospaced else verbatim(text).width(1))


@lru_cache(maxsize=512)
def mathematics(tex: str) -> Lettering | None:
    """Symbols and scripts that follow one another. None for a fraction, a root or an accent."""
    font = FontProperties(family=["DejaVu Sans"], size=_SIZE, math_fontfamily="dejavusans")
    parsed = _parser.parse(tex, 72, font)
    if parsed.rects:
        return None
    svg, width, end, level, ascent = "", 0.0, 0.0, 0.0, 0.76
    for face, size, code, *_, x, y in parsed.glyphs:
        if face.family_name != "DejaVu Sans" or x < end - 0.2 * _SIZE:
            return None
        face.set_size(size, 72)
        gap = max(x - end, 0) if x - end > 0.1 * _SIZE else 0
        end = x + face.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 65536
        look = f' font-size="{size / _SIZE:.0%}"' if size != _SIZE else ""
        look += f' dx="{gap / size:.2f}em"' if gap else ""
        look += f' dy="{(level - y) / size:.2f}em"' if y != level else ""
        # The deck's italic θ looks like ϑ.
        look += ' font-style="italic"' if "Oblique" in face.style_name and code < 128 else ""
        look += ' font-weight="650"' if "Bold" in face.style_name else ""
        svg += f"<tspan{look}>{escape(chr(code))}</tspan>" if look else escape(chr(code))
        width += (gap + verbatim(chr(code)).width(size)) / _SIZE
        level, ascent = y, max(ascent, (y - parsed.glyphs[0][-1] + 0.76 * size) / _SIZE)
    return Lettering(svg, width, ascent)
