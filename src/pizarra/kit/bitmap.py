"""Arrays as small PNG images. Strength is opacity, so one image suits light and dark paper."""

import struct
import zlib
from binascii import b2a_base64
from functools import cache, lru_cache
from typing import Literal, TypeAlias

import numpy as np

from .colors import rgb
from .scales import Floats, Limits, checked_limits, read_limits
from .svg import Box

Ramp: TypeAlias = Literal["sepia", "ink", "signed", "viridis"]

_SEPIA, _INK, _GOLD, _GREY = (146, 100, 58), (29, 33, 41), (214, 154, 14), (98, 106, 120)
_VIRIDIS = """
    #440154 #481467 #482677 #453781 #3f4788 #39558c #32648e #2d718e #287d8e #238a8d
    #1f968b #20a386 #29af7f #3bbb75 #56c667 #73d056 #95d840 #b8de29 #dde318 #fde725
"""  # even samples of the public-domain ramp
_UNKNOWN = 255  # its place in a palette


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
    """`levels` from 0 to 1, first row on top, stretched over `box`. Colours need no ramp."""
    if levels.ndim == 3:
        pixels = np.full((*levels.shape[:2], 4), 255, np.uint8)
        pixels[..., : levels.shape[2]] = np.nan_to_num(levels).clip(0, 1) * 255 + 0.5
        pixels[np.isnan(levels).any(axis=2)] = 0
        png, style = _png(pixels.tobytes(), levels.shape[:2], None), "rgb"
    else:
        png, style = _png(_indices(levels, ramp).tobytes(), levels.shape, ramp), f"ramp-{ramp}"
    source = b2a_base64(png, newline=False).decode()
    return (
        f'<image class="{style}{"" if smooth else " pixels"}" {box.attributes()} '
        f'preserveAspectRatio="none" href="data:image/png;base64,{source}"/>'
    )


def colors(levels: Floats, ramp: Ramp) -> list[str]:
    """The ramp at each of `levels`, as "#rrggbbaa"."""
    digits = _table(ramp)[_indices(levels, ramp)].tobytes().hex()
    return [f"#{digits[at : at + 8]}" for at in range(0, len(digits), 8)]


def _indices(levels: Floats, ramp: Ramp) -> np.ndarray:
    blank = {"signed": 127, "viridis": _UNKNOWN}.get(ramp, 0)
    return np.where(np.isnan(levels), blank, np.clip(levels, 0, 1) * 254 + 0.5).astype(np.uint8)


@lru_cache(maxsize=16)
def _png(pixels: bytes, shape: tuple[int, ...], ramp: Ramp | None) -> bytes:
    height, width = shape
    rows = np.zeros((height, len(pixels) // height + 1), np.uint8)  # each starts with filter 0
    rows[:, 1:] = np.frombuffer(pixels, np.uint8).reshape(height, -1)
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3 if ramp else 6, 0, 0, 0))
    data = _chunk(b"IDAT", zlib.compress(rows.tobytes(), 3))
    return (
        b"\x89PNG\r\n\x1a\n" + header + (_palette(ramp) if ramp else b"") + data + _chunk(b"IEND")
    )


@cache
def _table(ramp: Ramp) -> np.ndarray:
    """A row of red, green, blue and opacity for each level."""
    level, table = np.linspace(0, 1, 255), np.zeros((256 if ramp == "viridis" else 255, 4))
    known = table[:255]
    if ramp == "viridis":
        stops = np.array([(*rgb(stop), 255) for stop in _VIRIDIS.split()])
        known.T[:] = [np.interp(level, np.linspace(0, 1, len(stops)), c).round() for c in stops.T]
    elif ramp == "signed":
        known[:, :3], known[:, 3] = [_GREY] * 127 + [_GOLD] * 128, np.abs(2 * level - 1) * 255
    elif ramp == "ink":
        known[:, :3], known[:, 3] = _INK, level * 255
    else:
        known[:, :3], known[:, 3] = _SEPIA, 0.5 * level**1.5 * 255  # light enough to draw on
    return table.astype(np.uint8)


@cache
def _palette(ramp: Ramp) -> bytes:
    table = _table(ramp)
    return _chunk(b"PLTE", table[:, :3].tobytes()) + _chunk(b"tRNS", table[:, 3].tobytes())


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
