import numpy as np
import pytest

from tests.support.decks import readouts
from widgets.gradient_cloud import SEED, N, batch_gradients, gradient_cloud
from widgets.models import samples


def test_the_star_is_the_slope_of_the_loss():
    customers = samples.telco(N, SEED)
    x, y = samples.standardize(customers.tenure), customers.spend
    slopes = [
        (np.mean((w * x + b - y) ** 2) - np.mean((-w * x - b - y) ** 2)) / 2
        for w, b in ((1, 0), (0, 1))
    ]
    assert batch_gradients(1)[0] == pytest.approx(slopes)


def test_the_cloud_is_centred_and_narrows_as_the_root_of_the_batch():
    g, singles = batch_gradients(1)
    assert (singles[:, 1] < 0).all() and g[1] < 0
    widths = [np.linalg.norm(batch_gradients(batch)[1].std(axis=0)) for batch in (1, 16, 64)]
    assert np.divide(widths, widths[0]) == pytest.approx([1, 1 / 4, 1 / 8], rel=0.12)
    assert readouts(gradient_cloud, batch=16)["mean_error"] < 0.02


def test_with_an_audience_the_cloud_is_theirs():
    got = readouts(gradient_cloud, number=32, everyones_number=(32, 32))
    assert (got["count"], got["mean_error"]) == (2, pytest.approx(got["error"]))
