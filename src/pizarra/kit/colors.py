"""Colours: the theme's own, which are class names, and any other, adjusted to each paper."""

import re
from functools import lru_cache
from typing import TypeAlias

Color: TypeAlias = str
Rgb: TypeAlias = tuple[float, ...]

THEMED = (
    "ink",
    "gold",
    "sepia",
    "grey",
    "blue",
    "red",
    "green",
    "orange",
    "purple",
    "teal",
    "pink",
)
_NAMED = {
    **{name: name for name in THEMED},
    **{"black": "ink", "gray": "grey", "brown": "sepia", "yellow": "gold"},
    **{"k": "ink", "r": "red", "g": "green", "b": "blue"},
    **{"cyan": "#17becf", "magenta": "#d020c0", "olive": "#808000", "lime": "#32cd32"},
    **{"navy": "#000080", "maroon": "#800000", "indigo": "#4b0082", "violet": "#ee82ee"},
    **{"crimson": "#dc143c", "coral": "#ff7f50", "salmon": "#fa8072", "tomato": "#ff6347"},
    **{"steelblue": "#4682b4", "skyblue": "#87ceeb", "turquoise": "#40e0d0", "silver": "#c0c0c0"},
    **{"darkblue": "#00008b", "darkgreen": "#006400", "darkred": "#8b0000", "white": "#ffffff"},
    **{"lightblue": "#add8e6", "lightgreen": "#90ee90", "darkorange": "#ff8c00"},
    **{"lightgrey": "#d3d3d3", "lightgray": "#d3d3d3"},
}
_HEX = "#(?:[0-9a-f]{3}){1,2}"
_PAPER, _DARK_PAPER = "#fffdf8", "#17191e"  # as in static/css/theme.css
_VISIBLE, _READABLE = 1.4, 4.5  # contrast ratios


def find_color(given: object) -> Color | None:
    """One of `THEMED`, or "#rrggbb"."""
    if not isinstance(given, str):
        return None
    name = given.lower().removeprefix("tab:")
    if name in _NAMED or not re.fullmatch(_HEX, name):
        return _NAMED.get(name)
    return name if len(name) == 7 else "#" + "".join(2 * digit for digit in name[1:])


def checked_color(given: object) -> Color:
    if color := find_color(given):
        return color
    several = "" if isinstance(given, str) else "; a mark has one color"
    raise ValueError(
        f'color {given!r:.40} is not "#rrggbb" or one of: {", ".join(THEMED)}{several}'
    )


@lru_cache(maxsize=256)
def paint(classes: str) -> str:
    """The attributes for these class names, of which one may be "#rrggbb"."""
    if "#" not in classes:
        return f'class="{classes}"'
    at = classes.index("#")
    color = classes[at : at + 7]
    dark = f"var(--if-dark,{_legible(color, _DARK_PAPER, _READABLE)})"
    tint, text = (_legible(color, _PAPER, least) for least in (_VISIBLE, _READABLE))
    style = f"--tint:var(--if-light,{tint}) {dark};--text:var(--if-light,{text}) {dark}"
    return f'class="{classes.replace(color, "own")}" style="{style}"'


def rgb(color: str) -> Rgb:
    return tuple(bytes.fromhex(color[1:]))


def _legible(color: str, paper: str, least: float) -> str:
    """The nearest colour of the same hue that has the `least` contrast with `paper`."""
    shade, behind = rgb(color), _luminance(rgb(paper))
    while True:
        dim, bright = sorted((_luminance(shade), behind))
        if (bright + 0.05) / (dim + 0.05) >= least:
            return "#" + bytes(map(round, shade)).hex()
        shade = tuple(min(255, c * 1.03 + 3) if behind < 0.5 else c * 0.97 for c in shade)


def _luminance(color: Rgb) -> float:
    """As WCAG defines it."""
    levels = (round(channel) / 255 for channel in color)
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels)
    return float(0.2126 * r + 0.7152 * g + 0.0722 * b)
