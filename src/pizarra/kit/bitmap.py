"""Arrays as small PNG images. Strength is opacity, so one image suits light and dark paper."""

import struct
import zlib
from binascii import b2a_base64
from functools import cache, lru_cache
from typing import Literal, TypeAlias

import numpy as np

from .scales import Floats, Limits, checked_limits, read_limits
from .svg import Box

Ramp: TypeAlias = Literal["sepia", "ink", "signed"]

_SEPIA, _INK, _GOLD, _GREY = (146, 100, 58), (29, 33, 41), (214, 154, 14), (98, 106, 120)


def given_limits(limits: object) -> Limits | None:
    return None if limits is None else read_limits(limits)[0]


def shade_limits(z: Floats, given: Limits | None, ramp: Ramp, log: bool = False) -> Limits:
    """The values at the two ends of the ramp: those `given`, or the range of `z`."""
    if given is not None:
        return checked_limits(given, log, [z])
    known = z[np.isfinite(z) & (z > 0)] if log else z[np.isfinite(z)]
    if not known.any():
        return (1, 10) if log else (-1, 1) if ramp == "signed" else (0, 1)  # nothing is blank
    low, high = float(known.min()), float(known.max())
    if ramp == "signed":
        low, high = -max(-low, high), max(-low, high)
    elif log:
        low = max(low, high / 1e4)  # near a zero the logarithm has no bottom
    elif ramp == "ink":
        low = min(low, 0)  # no ink means zero
    return checked_limits((low, high), log)


def image(levels: Floats, box: Box, ramp: Ramp, smooth: bool) -> str:
    """`levels` from 0 to 1, first row on top, stretched over `box`."""
    blank = 0.5 if ramp == "signed" else 0.0
    pixels = np.clip(np.where(np.isnan(levels), blank, levels), 0, 1) * 254 + 0.5
    png = _png(pixels.astype(np.uint8).tobytes(), levels.shape[1], ramp)
    source = b2a_base64(png, newline=False).decode()
    style = f"ramp-{ramp}" + ("" if smooth else " pixels")
    return (
        f'<image class="{style}" {box.attributes()} preserveAspectRatio="none" '
        f'href="data:image/png;base64,{source}"/>'
    )


@lru_cache(maxsize=16)
def _png(pixels: bytes, width: int, ramp: Ramp) -> bytes:
    height = len(pixels) // width
    rows = np.zeros((height, width + 1), np.uint8)  # each row starts with its filter: none
    rows[:, 1:] = np.frombuffer(pixels, np.uint8).reshape(height, width)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    data = _chunk(b"IDAT", zlib.compress(rows.tobytes(), 3))
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _palette(ramp) + data + _chunk(b"IEND")


@cache
def _palette(ramp: Ramp) -> bytes:
    level = np.linspace(0, 1, 255)
    if ramp == "signed":
        colors, opacity = _GREY * 127 + _GOLD * 128, np.abs(2 * level - 1)
    elif ramp == "ink":
        colors, opacity = _INK * 255, level
    else:
        colors, opacity = _SEPIA * 255, 0.5 * level**1.5  # light enough to draw on
    alphas = (opacity * 255).astype(np.uint8).tobytes()
    return _chunk(b"PLTE", bytes(colors)) + _chunk(b"tRNS", alphas)


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
