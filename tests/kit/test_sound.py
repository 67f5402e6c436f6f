import base64
import io
import wave

import numpy as np
import pytest

import pizarra as pz
from tests.kit.pictures import Picture


def played(samples, rate):
    source = Picture(pz.Sound(samples, rate)).root.find("audio").get("src")
    with wave.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))) as file:
        frames = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return frames.reshape(-1, file.getnchannels()) / 32767, file.getframerate()


def test_samples_are_kept_in_either_layout():
    samples = np.random.default_rng(0).uniform(-0.5, 0.5, (50, 2))
    for given in (samples, samples.T):
        heard, rate = played(given, 44_100)
        assert rate == 44_100
        assert heard == pytest.approx(samples, abs=1e-4)


def test_a_loud_sound_is_scaled_and_not_clipped():
    assert played([0, 100, -400], 8000)[0].ravel() == pytest.approx([0, 0.25, -1], abs=1e-4)


@pytest.mark.parametrize("rate", [500, 1000, 3000])
def test_a_slow_signal_is_the_same_tone_at_a_rate_that_browsers_play(rate):
    def tone(count, rate):
        return 0.5 * np.sin(2 * np.pi * 200 * np.arange(count) / rate)

    heard, faster = played(tone(rate, rate), rate)
    assert len(heard) == faster >= 8000
    assert heard[500:-500, 0] == pytest.approx(tone(faster, faster)[500:-500], abs=0.005)
