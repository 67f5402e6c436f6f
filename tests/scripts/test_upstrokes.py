import numpy as np
import pytest

from scripts.upstrokes import add_upstroke, centre_of_mass, with_upstrokes
from widgets.models.distortions import distort
from widgets.models.mnist_training import training_digits

STICK = np.zeros((28, 28), np.float32)
STICK[4:24, 13:15] = 1


def test_only_ones_change_nearly_half_of_them_and_differently_for_each_seed():
    data = training_digits()
    first, again, other = (with_upstrokes(data, seed).x for seed in (1, 1, 2))
    changed = (first != data.x).any(axis=1)
    assert set(data.y[changed]) == {1}
    assert 0.4 < changed[data.y == 1].mean() < 0.55
    assert 0 <= first.min() < first.max() <= 1 + 1e-6
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_upstroke_hangs_to_the_left_of_the_top_and_the_digit_stays_centred():
    one = add_upstroke(STICK, length=0.7, opening=1, sag=0, foot=1)
    stem = np.flatnonzero(one[22])
    assert not one[:, stem[-1] + 2 :].any()
    assert one[12:15, : stem[0] - 6].max() > 0.9
    assert centre_of_mass(one) == pytest.approx(centre_of_mass(STICK), abs=0.71)


def test_a_one_that_leans_too_far_is_not_made_into_a_seven():
    leaning = distort(STICK, degrees=45)
    assert np.array_equal(add_upstroke(leaning, 1, 1, 0, 1), leaning)
