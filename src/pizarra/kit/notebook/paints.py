"""matplotlib's colours, which were chosen for white paper, as CSS that suits either theme."""

from functools import lru_cache
from math import dist
from typing import NamedTuple, TypeAlias

from matplotlib.colors import to_rgb

Rgb: TypeAlias = tuple[float, ...]  # with or without its opacity

# An artist's gid tells the renderer about it, in these words.
LITERAL = "literal"  # its colours are kept
MAPPED = "mapped"  # its colours stand for values
DOTS = "dots"
HALO = "halo"  # words that may lie on any colour
LETTERS = "letters"  # shapes that are read, not seen as areas


CROWD = 1000  # shapes; a page is slower to draw more than Python is to make their image


class Palette(NamedTuple):
    on_black: bool  # whether the figure was drawn so
    is_themed: bool  # whether the usual colours become the theme's
    is_crowded: bool  # whether its dots come as images
    kinds: frozenset[str] = frozenset()  # of the artist that is being drawn


def _hex(rgb: Rgb) -> str:
    return "#" + bytes([round(255 * part) for part in rgb[:3]]).hex()


# The usual colours become the theme's of the same name, so "the blue line" stays true.
_THEME = {
    _hex(to_rgb(usual)): f"var(--data-{name})"
    for name, colors in {
        "blue": ["tab:blue", "b"],
        "green": ["tab:green", "g", "green"],
        "red": ["tab:red", "r"],
        "orange": ["tab:orange"],
        "purple": ["tab:purple"],
        "sepia": ["tab:brown"],
        "pink": ["tab:pink"],
        "teal": ["tab:cyan", "c"],
    }.items()
    for usual in colors
}
_DARK, _PALE = 0.45, 0.72  # in brightness
_GREY, _ALIKE = 0.06, 0.5  # differences in red, green and blue


def brightness(rgb: Rgb) -> float:
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]


@lru_cache(maxsize=64)
def would_merge(colors: frozenset[Rgb]) -> bool:
    """Whether the theme's version of one of them could be taken for another."""
    hues = {_hex(rgb): rgb for rgb in colors if max(rgb) - min(rgb) >= _GREY}
    usual = hues.keys() & _THEME
    return any(
        _THEME[a] == _THEME[b] if b in usual else dist(hues[a], hues[b]) < _ALIKE
        for a in usual
        for b in hues.keys() - {a}
    )


@lru_cache(maxsize=4096)
def style(
    palette: Palette, face: Rgb | None, edge: Rgb, width: float, dashes: str, cap: str
) -> str:
    """The CSS of a shape, or nothing if it cannot be seen."""
    face = face if face and face[3] else None
    fill = paint(palette, face, is_area=True) if face else "none"
    css = f"fill:{fill}" + (opacity("fill-opacity", face) if face else "")
    if not width or not edge[3]:
        return css if face else ""
    is_rimless = face and face[:3] == edge[:3]
    if is_rimless and palette.kinds >= {MAPPED, DOTS}:
        # One end of a colour map is lost on light paper, and the other on dark.
        return f"{css};stroke:var(--ink);stroke-opacity:.5;stroke-width:.8"
    css += f";stroke:{fill if is_rimless else paint(palette, edge)};stroke-width:{width:.3g}"
    css += opacity("stroke-opacity", edge) + dashes
    return css + {"projecting": ";stroke-linecap:square", "round": ";stroke-linecap:round"}.get(
        cap, ""
    )


def opacity(name: str, color: Rgb) -> str:
    return f";{name}:{color[3]:.2g}" if color[3] < 1 else ""


@lru_cache(maxsize=1024)
def paint(palette: Palette, color: Rgb, is_area: bool = False) -> str:
    rgb, kinds = color[:3], palette.kinds
    if LITERAL in kinds or (MAPPED in kinds and is_area):
        return _hex(rgb)
    if MAPPED in kinds and DOTS not in kinds:
        return _visible(rgb)
    if palette.is_themed and (name := _THEME.get(_hex(rgb))):
        return name
    return _adapted(rgb, is_area and LETTERS not in kinds, palette.on_black)


def _adapted(rgb: Rgb, is_area: bool, on_black: bool) -> str:
    """Black is ink and white is paper, or the reverse in a figure that was drawn `on_black`."""
    light = brightness(rgb)
    if max(rgb) - min(rgb) < _GREY:
        ink = round(100 * (light if on_black else 1 - light))
        mixed = f"color-mix(in srgb,var(--ink) {ink}%,var(--paper))"
        return {0: "var(--paper)", 100: "var(--ink)"}.get(ink, mixed)
    if light > _PALE and on_black:
        return _either(_towards(rgb, 0, 0.4), rgb)
    if light > _PALE and is_area:  # what is written on it turns pale
        return _either(rgb, _towards(rgb, 0.1, 0.6))
    return _visible(rgb)


def _visible(rgb: Rgb) -> str:
    """The same colour, unless it would be lost on dark paper."""
    light = brightness(rgb)
    if light >= _DARK:
        return _hex(rgb)
    return _either(rgb, _towards(rgb, 1, (_DARK - light) / (1 - light)))


def _towards(rgb: Rgb, grey: float, share: float) -> Rgb:
    red, green, blue = (part + share * (grey - part) for part in rgb)
    return red, green, blue


def _either(light: Rgb, dark: Rgb) -> str:
    return f"var(--if-light,{_hex(light)}) var(--if-dark,{_hex(dark)})"
