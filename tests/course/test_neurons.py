from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.decks import REFERENCE, readouts
from tests.support.moves import moves
from widgets.models.mulberry import uniforms
from widgets.models.samples import clouds
from widgets.models.separation import best_accuracy
from widgets.neuron_forward import neuron_forward
from widgets.neuron_map import neuron_map


@pytest.mark.parametrize(
    ("activation", "f"),
    [("sigmoid", lambda z: 1 / (1 + np.exp(-z))), ("tanh", np.tanh), ("relu", lambda z: max(z, 0))],
)
@pytest.mark.parametrize("customer", [0, 79])
def test_the_followed_customer(activation, f, customer):
    x1, x2, _ = clouds(9)
    z = -2 * x1[customer] + x2[customer] + 0.5
    got = readouts(neuron_map, w1=-2, w2=1, b=0.5, activation=activation, customer=customer)
    assert [got["z"], got["a"]] == pytest.approx([z, f(z)])


def test_beating_ninety_per_cent_takes_a_negative_w1_and_a_positive_w2():
    x1, x2, churn = clouds(9)
    w1, w2, b = np.array(list(product(np.arange(-15, 16) / 5, repeat=3))).T[:, :, None]
    accuracy = np.mean((w1 * x1 + w2 * x2 + b > 0) == churn, axis=1)
    assert w1[accuracy > 0.9].max() < 0 < w2[accuracy > 0.9].min()
    assert accuracy.max() == readouts(neuron_map)["accuracy_best"] == 0.925


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 999), st.integers(2, 12))
def test_the_best_line_can_be_moved_to_touch_two_points(seed, n):
    x1, x2, u = uniforms(seed, n, 3).T
    y, hits = (u < 0.5).astype(float), []
    for i, j in combinations(range(n), 2):
        side = (x1 - x1[i]) * (x2[j] - x2[i]) > (x2 - x2[i]) * (x1[j] - x1[i])
        others = np.delete(side == y, [i, j])  # a nudge puts those two wherever they belong
        hits.append(2 + max(others.sum(), (~others).sum()))
    assert best_accuracy(x1, x2, y) == max(hits) / n


def test_the_moves_on_the_map():
    flipped, shifted, tripled, relu = (move["accuracy"] for move in moves(neuron_map))
    assert readouts(neuron_map)["accuracy"] == 0.3
    assert flipped == tripled == relu > 0.9 > shifted


@pytest.mark.parametrize("case", REFERENCE["neuron"]["cases"])
def test_the_forward_pass_matches_pytorch(case):
    got = readouts(
        neuron_forward, **dict(zip(("tenure", "monthly", "calls"), case["x"], strict=True))
    )
    assert [got["z"], got["y_hat"]] == pytest.approx([case["z"], case["y_hat"]])
    assert got["odds"] == pytest.approx(case["y_hat"] / (1 - case["y_hat"]))


def test_a_discount_matters_more_to_a_customer_in_doubt():
    states = moves(neuron_forward)
    assert [move["z"] for move in states[:2]] == pytest.approx([2.89, 2.49])
    assert [round(100 * move["y_hat"], 1) for move in states] == [94.7, 92.3, 53.5, 43.5]
    assert round(100 * (states[2]["y_hat"] - states[3]["y_hat"])) == 10
    assert round(readouts(neuron_forward, calls=6)["odds"] / states[0]["odds"], 2) == 1.73
