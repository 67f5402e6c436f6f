import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra import Axis
from pizarra.kit.isolines import isolines
from pizarra.kit.scales import Scale, checked_limits, fit_limits
from pizarra.kit.svg import Box, clipped
from pizarra.kit.text import Locale
from pizarra.kit.ticks import labelled_ticks, round_ticks

seeded = settings(derandomize=True, max_examples=300, deadline=None)
any_data = st.lists(st.floats()) | st.builds(lambda x, n: [x] * n, st.floats(), st.integers(1, 3))


@seeded
@given(any_data, st.booleans())
def test_limits_are_usable_and_hold_the_data(data, log):
    low, high = fit_limits([np.array(data)], log)
    assert math.isfinite(high - low)
    assert high > low > (0 if log else -math.inf)
    drawable = [x for x in data if abs(x) <= 1e300 and (x >= 1e-300 or not log)]
    pixels = Scale((low, high), (0, 400), log)(drawable)
    assert ((pixels > -0.01) & (pixels < 400.01)).all()


@seeded
@given(any_data, st.booleans(), st.integers(3, 12))
def test_ticks_are_few_ordered_inside_and_told_apart(data, log, most):
    limits = fit_limits([np.array(data)], log)
    ticks = labelled_ticks(Axis(log=log), limits, most, Locale())
    pixels = Scale(limits, (0, 400), log)([at for at, _ in ticks])
    assert 1 <= len(ticks) <= most + 1
    assert (np.diff(pixels) > 1).all()
    assert pixels[0] > -0.5
    assert pixels[-1] < 400.5
    assert len({phrase.plain() for _, phrase in ticks}) == len(ticks)


@seeded
@given(st.floats(), st.floats(), st.booleans())
def test_any_limits_that_a_widget_computes_give_ticks(low, high, log):
    assert round_ticks(checked_limits((low, high), log), 5, log)


@pytest.mark.parametrize(
    ("axis", "limits", "labels"),
    [
        (Axis(), (0, 1), "0,0 0,2 0,4 0,6 0,8 1,0"),
        (Axis(), (-22, 38), "−20 −10 0 10 20 30"),
        (Axis(), (0, 20000), "0 5.000 10.000 15.000 20.000"),
        (Axis(), (0, 3e-7), "0 5,0×10^−8 1,0×10^−7 1,5×10^−7 2,0×10^−7 2,5×10^−7 3,0×10^−7"),
        (Axis(log=True), (0.01, 100), "0,01 0,1 1 10 100"),
        (Axis(log=True), (1, 30), "1 2 5 10 20"),
        (Axis(log=True), (1e-20, 1), "10^−20 10^−15 10^−10 10^−5 10^0"),
        (Axis(ticks={0: "no", 1: "yes", 9: "far"}), (0, 1), "no yes"),
    ],
)
def test_ticks_are_round(axis, limits, labels):
    ticks = labelled_ticks(axis, limits, 6, Locale("es"))
    assert " ".join(phrase.plain() for _, phrase in ticks) == labels


def test_clipping_keeps_a_far_segments_direction_and_drops_the_rest():
    ends = np.array([[5, 5, 5 + 2e9, 5 + 1e9], [-9, -9, -1, 20], [1, 1, np.nan, 2]]).T
    assert pytest.approx(np.array([[5, 5, 10, 7.5]])) == clipped(ends, Box(0, 0, 10, 10))[0].T


def test_the_isoline_of_a_bowl_is_one_closed_circle():
    x, y = np.meshgrid(np.arange(41.0), np.arange(41.0))
    [chain] = isolines((x - 20) ** 2 + (y - 18) ** 2, 150)
    assert (chain[0] == chain[-1]).all()
    assert np.hypot(*(chain - (20, 18)).T) == pytest.approx(math.sqrt(150), abs=0.02)
    assert np.hypot(*np.diff(chain, axis=0).T).sum() == pytest.approx(2 * math.pi * 150**0.5, 0.01)


@pytest.mark.parametrize("seed", range(20))
def test_isolines_cross_each_edge_once_and_end_only_at_the_border(seed):
    z = np.random.default_rng(seed).normal(size=(7, 9))
    chains = isolines(z, 0.2)
    crossed = sum(np.diff(z > 0.2, axis=axis).sum() for axis in (0, 1))
    points = [tuple(point) for chain in chains for point in chain]
    closed = [(chain[0] == chain[-1]).all() for chain in chains]
    assert len(set(points)) == len(points) - sum(closed) == crossed
    for chain, is_closed in zip(chains, closed, strict=True):
        assert np.abs(np.diff(chain, axis=0)).max() <= 1
        assert is_closed or all(x in (0, 8) or y in (0, 6) for x, y in chain[[0, -1]])
