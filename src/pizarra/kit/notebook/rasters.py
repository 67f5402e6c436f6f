"""What is drawn as an image: fields, and artists of too many shapes for a page."""

import io
from binascii import b2a_base64
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D
from PIL import Image

from ..svg import Box

SMOOTH = "smooth"  # in the gid of an image whose samples are not to be seen as squares
COARSE = 0.4  # pixels to one of the slide's, which do for a few samples that are blended
_SMALL = 100_000  # pixels


class Layer:
    """A clear sheet over the room, with `zoom` pixels to one of the slide's."""

    def __init__(
        self,
        size: tuple[float, float],
        dpi: float,
        zoom: float,
        clip: tuple[str, str],
        is_literal: bool,
    ) -> None:
        self.clip, self.is_literal, self._zoom = clip, is_literal, zoom
        self._size = round(zoom * size[0]), round(zoom * size[1])
        self._agg: Any = RendererAgg(*self._size, zoom * dpi)  # type: ignore[no-untyped-call]

    def draw(self, gc: Any, draw: Callable[[Any, Any, Any], None]) -> None:
        unclipped = self._agg.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        unclipped.set_clip_path(None)
        draw(self._agg, unclipped, Affine2D().scale(self._zoom))

    def images(self, on_black: bool) -> list[tuple[str, str]]:
        """The CSS and the element of each."""
        whole = Image.frombuffer("RGBA", self._size, self._agg.buffer_rgba())
        if not (inked := whole.getbbox()):
            return []
        image, box = whole.crop(inked), Box(*(edge / self._zoom for edge in inked))
        versions = {"": _address(image)} if self.is_literal else _themed(image, on_black)
        return [(style, _element(box, address)) for style, address in versions.items()]


def element(pixels: np.ndarray, box: Box, zoom: float) -> str:
    """Stretched over `box`. It is made smaller if it has far more pixels than can be seen."""
    image = Image.fromarray(np.ascontiguousarray(pixels))
    seen = np.maximum([zoom * box.width, zoom * box.height], 1)
    across, down = np.maximum(image.size / seen + 0.5, 1).astype(int).tolist()
    return _element(box, _address(image.reduce((across, down))))


def _element(box: Box, address: str) -> str:
    return f'<image {box.attributes()} preserveAspectRatio="none" href="{address}"/>'


def _address(image: Image.Image) -> str:
    """Exact, unless it is a large photograph or the like."""
    if image.width * image.height < _SMALL or image.getcolors(256):
        return _saved(image, "png")
    if image.getchannel("A").getextrema() == (255, 255):
        return _saved(image.convert("RGB"), "jpeg")
    return _saved(image.quantize(), "png")


def _themed(image: Image.Image, on_black: bool) -> dict[str, str]:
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
