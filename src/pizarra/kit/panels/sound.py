"""Samples that the reader can play."""

import math
import struct
from binascii import b2a_base64

import numpy as np

from ..inputs import Data, Floats, read
from ..options import measure
from ..text import Label, escape
from .base import Panel, Room

_LEAST_RATE, _MOST_RATE = 8000, 192_000  # what every browser plays
_MOST_SAMPLES = 1_500_000
_TAPS = 16  # on each side, when a slow signal is resampled
_PLAYER = 280, 44  # pixels


class Sound(Panel):
    """`samples` from −1 to 1, `rate` of them a second, in one channel or two.

    Anything louder is scaled down to fit.
    """

    kind = "Sound"

    def __init__(
        self,
        samples: Data,
        rate: float,
        *,
        title: Label = "",
        alt: Label = "",
        weight: float | None = None,
    ) -> None:
        super().__init__(title, weight, alt=alt)
        channels, rate = _channels(samples), measure(rate, "rate", least=1)
        if rate > _MOST_RATE:
            raise ValueError(f"rate is at most {_MOST_RATE:,} samples a second, not {rate:,.0f}")
        factor = math.ceil(_LEAST_RATE / rate)
        if channels.size * factor > _MOST_SAMPLES:
            most = _MOST_SAMPLES / (rate * factor * len(channels))
            raise ValueError(f"A Sound at this rate lasts at most {most:.0f} s; give fewer samples")
        channels /= max(1, np.abs(channels).max())
        if factor > 1:
            channels = np.array([_resampled(channel, factor) for channel in channels])
            channels /= max(1, np.abs(channels).max())
        self._source = b2a_base64(_wav(channels, round(rate * factor)), newline=False).decode()

    def width_for(self, room: Room, usual: float) -> float:
        return _PLAYER[0]

    def height_for(self, room: Room) -> float:
        return _PLAYER[1]

    def render(self, room: Room) -> str:
        name = room.locale.phrase(self.title or self.kind)
        caption = f"<span>{name.html()}</span>" if self.title else ""
        return (
            f'<div class="sound">{caption}<audio controls="" aria-label="{escape(name.plain())}" '
            f'src="data:audio/wav;base64,{self._source}"></audio></div>'
        )


def _channels(samples: object) -> Floats:
    values, kind = read(samples, "samples")
    channels = np.atleast_2d(values)
    if channels.ndim == 2 and len(channels) > 2:
        channels = channels.T
    if kind != "number" or channels.ndim != 2 or len(channels) > 2 or not values.size:
        raise ValueError(f"samples are numbers in one or two channels, not {values.shape} {kind}s")
    if not np.isfinite(channels).all():
        raise ValueError("samples has NaN or infinity; for silence there, give np.nan_to_num(…)")
    return channels


def _resampled(samples: Floats, factor: int) -> Floats:
    """`factor` times as many, by a windowed sinc, which adds no tones of its own."""
    offsets = np.arange(-_TAPS, _TAPS + 1) + np.arange(factor)[:, None] / factor
    kernels = np.sinc(offsets) * np.cos(np.pi / 2 * offsets / (_TAPS + 1)) ** 2
    return np.array([np.convolve(samples, kernel)[_TAPS:-_TAPS] for kernel in kernels]).T.ravel()


def _wav(channels: Floats, rate: int) -> bytes:
    data, count = np.rint(channels.T * 32767).astype("<i2").tobytes(), len(channels)
    form = struct.pack("<IHHIIHH", 16, 1, count, rate, 2 * count * rate, 2 * count, 16)
    body = b"WAVEfmt " + form + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body
