"""A mark of very many points writes only what can be seen."""

import re

import numpy as np
import pytest

import pizarra as pz
from pizarra.kit.crowds import MANY, longest_bars, topmost_dots, turning_points
from pizarra.kit.frame import render
from pizarra.kit.text import Locale

N = 5 * MANY
X, Y = np.random.default_rng(0).normal(size=(2, N))
T = np.arange(N)


def drawn(mark):
    return render([pz.Plot(mark)], Locale(), (300, 200))["panels"][0]


@pytest.mark.parametrize(
    "mark",
    [
        pz.dots(X, Y),
        pz.dots(X, Y, color=X, picks="row"),
        pz.dots(X, Y, size=abs(X), alpha=0.1),
        pz.line(T, Y),
        pz.line(Y, T, dots=True),
        pz.band(T, Y - 1, Y + 1),
        pz.bars(T, Y),
        pz.segments(T, 0, T, Y / 9 + np.sign(Y)),
    ],
)
def test_a_crowd_takes_a_few_bytes_a_point(mark):
    assert len(drawn(mark)) < 8 * N


def test_a_line_keeps_its_ends_and_the_extremes_of_every_column():
    x = np.linspace(0, 99.9, N)
    kept_x, kept_y = turning_points(x, Y)
    assert (kept_y[0], kept_y[-1]) == (Y[0], Y[-1])
    assert (np.diff(kept_x) > 0).all()
    for column in range(100):
        kept, given = kept_y[kept_x // 1 == column], Y[x // 1 == column]
        assert (kept.min(), kept.max()) == (given.min(), given.max())


def test_every_dot_that_is_left_out_lies_under_one_that_is_kept():
    x, y = 20 * X, 20 * Y
    seen, depths = topmost_dots(x, y, 3.6)
    assert depths.sum() == N
    for k in np.argsort(-np.hypot(x, y))[::100]:
        assert np.hypot(x[seen] - x[k], y[seen] - y[k]).min() < 3.6


def test_the_longest_bars_either_way_are_kept():
    seen = longest_bars(np.array([T / N, T / N + 1]) / 4, np.array([0 * Y, Y]))
    assert seen.tolist() == sorted([Y.argmin(), Y.argmax()])


def test_faint_dots_add_up_as_they_would_have():
    picture = drawn(pz.dots(np.append(np.zeros(MANY), 1), 0, alpha=0.0001))
    assert re.findall(r'fill-opacity="(.*?)"', picture) == ["0.63"]  # 1 − 1/e
    assert picture.count('<path d="M') == 2
    assert "10,001 points" in picture


def test_a_smaller_mark_is_written_whole():
    assert drawn(pz.dots(np.zeros(MANY), 0, alpha=0.1)).count('<path d="M') == MANY
