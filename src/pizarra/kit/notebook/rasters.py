"""Pixels as the address of an image."""

import io
from binascii import b2a_base64

import numpy as np
from PIL import Image

SMOOTH = "smooth"  # in the gid of an image whose samples are not to be seen as squares
_SMALL = 100_000  # pixels


def address(pixels: np.ndarray) -> str:
    """Exact, unless it is a large photograph or the like."""
    image = Image.fromarray(np.ascontiguousarray(pixels))
    if image.width * image.height < _SMALL or image.getcolors(256):
        return _saved(image, "png")
    if pixels[..., 3].min() == 255:
        return _saved(image.convert("RGB"), "jpeg")
    return _saved(image.quantize(), "png")


def themed(image: Image.Image, on_black: bool) -> dict[str, str]:
    """By its CSS: the image and, if one paper would hide it, a twin with light and dark swapped."""
    image = image.quantize()
    colors = np.reshape(image.getpalette("RGBA") or [], (-1, 4))
    most, least = colors[:, :3].max(axis=1), colors[:, :3].min(axis=1)
    counts = np.array(image.histogram()[: len(colors)]) * (colors[:, 3] > 0)
    own = _saved(image, "png")
    if not on_black and counts[most < 140].sum() <= 0.05 * counts.sum():
        return {"": own}
    colors[:, :3] += (255 - most - least)[:, None]
    image.putpalette(colors.astype(np.uint8).tobytes(), "RGBA")
    twin = _saved(image, "png")
    light, dark = (twin, own) if on_black else (own, twin)
    shown = "opacity:var(--if-light,{}) var(--if-dark,{})"
    return {shown.format(1, 0): light, shown.format(0, 1): dark}


def _saved(image: Image.Image, kind: str) -> str:
    image.save(file := io.BytesIO(), kind, quality=85, compress_level=1)
    return f"data:image/{kind};base64,{b2a_base64(file.getvalue(), newline=False).decode()}"
