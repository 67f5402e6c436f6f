"""matplotlib's colours, which were chosen for white paper, as CSS that suits either theme."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from matplotlib.colors import to_hex

Rgb: TypeAlias = tuple[float, float, float]

# The usual colours become the theme's of the same name, so "the blue line" stays true.
_THEME = {
    to_hex(usual): f"var(--data-{name})"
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


def brightness(rgb: Rgb) -> float:
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]


@lru_cache(maxsize=1024)
def themed(rgb: Rgb, is_area: bool, on_black: bool) -> str:
    """Black is ink and white is paper, or the reverse in a figure that was drawn `on_black`."""
    if name := _THEME.get(to_hex(rgb)):
        return name
    light = brightness(rgb)
    if max(rgb) - min(rgb) < 0.06:
        ink = round(100 * (light if on_black else 1 - light))
        mixed = f"color-mix(in srgb,var(--ink) {ink}%,var(--paper))"
        return {0: "var(--paper)", 100: "var(--ink)"}.get(ink, mixed)
    if light > _PALE and on_black:
        return _either(_towards(rgb, 0, 0.4), rgb)
    if light > _PALE and is_area:  # what is written on it turns pale
        return _either(rgb, _towards(rgb, 0.1, 0.6))
    return visible(rgb)


@lru_cache(maxsize=1024)
def visible(rgb: Rgb) -> str:
    """The same colour, unless it would be lost on dark paper."""
    light = brightness(rgb)
    if light >= _DARK:
        return to_hex(rgb)
    return _either(rgb, _towards(rgb, 1, (_DARK - light) / (1 - light)))


def themed_images(pixels: np.ndarray, on_black: bool) -> dict[str, np.ndarray]:
    """By its CSS: the image and, if one paper would hide it, a twin with light and dark swapped."""
    rgb = pixels[..., :3].astype(np.int16)
    most, least = rgb.max(axis=2, keepdims=True), rgb.min(axis=2, keepdims=True)
    seen = most[pixels[..., 3] > 0]
    if not on_black and not (seen.size and np.quantile(seen, 0.05) < 140):
        return {"": pixels}
    twin = np.dstack([(rgb + 255 - most - least).astype(np.uint8), pixels[..., 3]])
    light, dark = (twin, pixels) if on_black else (pixels, twin)
    shown = "opacity:var(--if-light,{}) var(--if-dark,{})"
    return {shown.format(1, 0): light, shown.format(0, 1): dark}


def _towards(rgb: Rgb, grey: float, share: float) -> Rgb:
    red, green, blue = (part + share * (grey - part) for part in rgb)
    return red, green, blue


def _either(light: Rgb, dark: Rgb) -> str:
    return f"var(--if-light,{to_hex(light)}) var(--if-dark,{to_hex(dark)})"
