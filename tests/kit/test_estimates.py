from statistics import NormalDist

import numpy as np
import pytest

import pizarra as pz
from pizarra import Plot
from pizarra.kit.marks.estimates import kernel_estimate
from tests.kit.pictures import Picture


def test_a_density_is_scipys():
    x, y = kernel_estimate(np.array([1.2, 1.9, 2.0, 3.4, 5.5, 5.6, 9.1]), None)
    gaussian_kde = [0.066909, 0.120643, 0.109447, 0.04196, 0.009577]
    assert np.interp([0, 2, 4.5, 9, 12], x, y) == pytest.approx(gaussian_kde, abs=2e-4)


@pytest.mark.parametrize("seed", range(5))
def test_a_density_is_a_mixture_of_bells_even_with_outliers(seed):
    values = np.random.default_rng(seed).standard_cauchy(30)
    x, y = kernel_estimate(values, 0.3)
    bells = [NormalDist(value, 0.3) for value in values]
    exact = [sum(bell.pdf(at) for bell in bells) / 30 for at in x[::25]]
    assert y[::25] == pytest.approx(exact, abs=1e-3 * y.max())
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.005)


def test_a_histograms_density_is_numpys():
    values, edges = np.random.default_rng(0).random(50), [0, 0.1, 0.5, 1]
    heights = pz.histogram(values, edges, density=True).y.values[1:-1:2]
    assert heights == pytest.approx(np.histogram(values, edges, density=True)[0])


@pytest.mark.parametrize("horizontal", [False, True])
def test_error_bars_reach_their_ends(horizontal):
    picture = Picture(Plot(pz.errorbars([5, 6], [5, 6], [[1, 2], [3, 0]], horizontal=horizontal)))
    ends = np.array(picture.strokes("stroke")[:2])[..., int(not horizontal)]
    assert ends == pytest.approx(picture.pixel("yx"[horizontal], [[4, 8], [4, 6]]), abs=0.2)


@pytest.mark.parametrize(("where", "jump"), [("post", 4), ("pre", 0), ("mid", 2)])
def test_a_step_jumps_where_it_is_told(where, jump):
    picture = Picture(Plot(pz.steps([0, 4], [1, 2], where=where)))
    [corners] = picture.strokes("stroke")
    assert corners[:, 0] == pytest.approx(picture.pixel("x", [0, jump, jump, 4]), abs=0.2)
    assert corners[:, 1] == pytest.approx(picture.pixel("y", [1, 1, 2, 2]), abs=0.2)
