import numpy as np
import pytest

from pizarra.kit.frame import panels_of, render
from pizarra.kit.text import Locale
from tests.support.practice import drawn, meets_the_challenge, shown
from widgets import playground as module
from widgets.models.shapes import SHAPES, sample
from widgets.playground import playground

pytestmark = pytest.mark.slow

each_seed = pytest.mark.parametrize("seed", [9, 10, 11])


@pytest.fixture(autouse=True)
def only_the_first_and_last_frames(monkeypatch):
    monkeypatch.setattr(module, "EVERY", module.STEPS)


def neurons(widget_id, move, **changes):
    return panels_of(drawn(widget_id, move, **changes))[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_classes_are_equal_and_apart_and_no_held_out_point_is_trained_on(shape):
    training, held_out = sample(shape, 200, 0, 9)
    assert (training.y.sum(), len(training.y), held_out.y.sum()) == (100, 200, 250)
    assert abs(training.x).max() < 1
    distances = np.linalg.norm(held_out.x[:, None] - training.x, axis=2)
    assert distances.min() > 0
    assert np.mean(training.y[distances.argmin(axis=1)] == held_out.y) > 0.97


@pytest.mark.parametrize("seed", [13, 14, 15])
def test_the_disc_takes_more_than_two_cuts_or_the_squares(seed):
    none, two, four, squares = (shown("layers", n, seed=seed)["accuracy"] for n in (1, 2, 3, 4))
    assert none == pytest.approx(0.5, abs=0.05)
    assert two < 0.9
    assert min(four, squares) > 0.98


@each_seed
def test_one_neuron_solves_the_blobs_and_with_the_product_xor(seed):
    assert shown("layers", 1, data="blobs", seed=seed)["accuracy"] > 0.98
    assert shown("layers", 1, data="xor", features="product", seed=seed)["accuracy"] > 0.98


def test_three_neurons_close_the_boundary_from_some_starts():
    closed, *stuck = (shown("layers", layer_1=3, seed=seed)["accuracy"] for seed in (9, 10, 12))
    assert max(stuck) < 0.9 < 0.98 < closed


@pytest.mark.parametrize(("seed", "cuts"), [(13, 4), (14, 3), (15, 3)])
def test_of_four_neurons_one_often_ends_up_constant(seed, cuts):
    assert np.sum(np.ptp(neurons("layers", 3, seed=seed).layers[1], axis=(1, 2)) > 0.1) == cuts


@each_seed
def test_the_playgrounds_moves(seed):
    xor, spiral, sines, noisy = (shown("playground", n, seed=seed) for n in (1, 2, 3, 4))
    assert xor["accuracy"] > 0.97
    assert spiral["accuracy"] < 0.9 < sines["accuracy"]
    assert noisy["loss"] > noisy["training_loss"] + 0.5
    assert shown("playground", 4, seed=seed, decay=0.01)["loss"] < noisy["loss"]
    free, decayed = (neurons("playground", 4, seed=seed, decay=d).weights for d in (0, 0.01))
    assert all(
        abs(thin).sum() < abs(thick).sum() for thin, thick in zip(decayed, free, strict=True)
    )


@each_seed
def test_one_network_trained_four_ways(seed):
    slow, fast, dead, noisy = (shown("spiral", n, seed=seed) for n in (1, 2, 3, 4))
    assert slow["loss"] > 0.55
    assert fast["accuracy"] > slow["accuracy"] + 0.15
    assert dead["accuracy"] == 0.5
    last_hidden = neurons("spiral", 3, seed=seed).layers[-2]
    assert np.mean(last_hidden.any(axis=(1, 2))) < 0.5
    assert noisy["accuracy"] < 0.9
    assert not meets_the_challenge("spiral", seed=seed)


def test_adam_meets_the_spirals_challenge_on_most_samples():
    assert meets_the_challenge("spiral", optimizer="adam")
    assert meets_the_challenge("spiral", optimizer="adam", seed=10)
    assert not meets_the_challenge("spiral", optimizer="adam", seed=11)
    assert meets_the_challenge("spiral", optimizer="adam", seed=11, batch=200)
    assert not meets_the_challenge("spiral", optimizer="adam", seed=12, batch=200)


def test_too_high_a_rate_can_switch_a_whole_layer_off():
    assert any(not layer.any() for layer in neurons("spiral", 3).layers)


def test_each_picture_is_made_of_the_ones_before_it_by_the_weights_that_are_drawn():
    network = module.new_network([3, 4, 2], "tanh", 0, seed=9)
    pictures = module.neurons(network, "product")
    (x1, x2, x1x2), hidden, answer = pictures.layers
    assert x1[0, -1] == x2[0, -1] == module.EDGE  # the top right corner
    assert x1x2 == pytest.approx(x1 * x2)
    into_hidden, into_answer = (
        np.tensordot(W.T, layer, 1)
        for W, layer in zip(pictures.weights, pictures.layers, strict=False)
    )
    assert hidden == pytest.approx(np.tanh(into_hidden))
    assert (answer + 1) / 2 == pytest.approx(1 / (1 + np.exp(-into_answer)))


def test_the_largest_network_makes_a_small_frame():
    *_, figure = playground(data="spiral", features="all", layer_1=8, layer_2=8, layer_3=8)
    assert len("".join(render(figure, Locale(), (840, 350))["panels"])) < 50_000


def test_a_run_that_diverges_says_so_and_shows_no_nan():
    with np.errstate(all="ignore"):
        *_, figure = playground(activation="relu", optimizer="sgd", eta=1e200)
    frame = render(figure, Locale(), (840, 350))
    assert "Diverged" in frame["panels"][1]
    assert "NaN" not in str(frame["readouts"])
