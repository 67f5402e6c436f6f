from functools import cache
from itertools import islice
from math import log

import numpy as np
import pytest

from tests.support.practice import blocks, meets_the_challenge, placed, shown
from widgets import cures, rescue
from widgets.models.metrics import evaluate
from widgets.models.overfitting import learning, losses, noisy_xor, uncured, untrained

GUESSING = log(2)
each_seed = pytest.mark.parametrize("seed", [9, 10, 11])


@cache
def cured(widget_id, move, seed, **changes):
    """The network after each step, without the figures."""
    _, given = placed(widget_id, move, **changes)
    start = cures.treated(given["cure"], given["decay"], given["p"], seed)
    return [now.network for now in learning(start, 80, seed)]


def held_out(network, seed):
    return losses(network, 80, seed)[1]


def test_the_network_has_fifteen_parameters_a_point():
    assert untrained(9).theta.size == 1218 == pytest.approx(15 * 80, rel=0.02)


@each_seed
def test_the_held_out_loss_makes_a_u_which_more_data_flattens(seed):
    early, late, end = (shown("early_stopping", n, seed=seed) for n in (1, 2, 3))
    assert min(early["training_loss"], early["loss"]) > 0.5
    assert end["best_step"] < 100 and 0.05 < late["excess"] < end["excess"]
    assert end["training_loss"] < 0.05 < GUESSING < end["loss"]
    assert evaluate(uncured(80, seed)[0][-1], noisy_xor(80, seed)[1]).accuracy > 0.7
    assert not meets_the_challenge("early_stopping", seed=seed)
    assert meets_the_challenge("early_stopping", seed=seed, step=end["best_step"])
    assert shown("early_stopping", 4, seed=seed)["excess"] < 0.1


@each_seed
def test_there_is_a_u_in_the_weight_decay(seed):
    bare = shown("early_stopping", seed=seed)
    little, enough, much = (cured("decay", n, seed)[-1] for n in (1, 2, 3))
    assert 1.5 * bare["lowest"] < held_out(little, seed) < bare["loss"]
    assert blocks()["decay"].goal.is_met(held_out(enough, seed) / bare["lowest"] - 1)
    assert losses(enough, 80, seed)[0] > losses(little, 80, seed)[0]
    assert much.probabilities(noisy_xor(80, seed)[1].x) == pytest.approx(0.5, abs=0.01)


@each_seed
def test_dropout_gets_most_of_the_way_back_and_decay_does_better(seed):
    bare, without = shown("early_stopping", seed=seed), uncured(80, seed)[0]
    half, best, most = (
        cured("dropout", 2, seed),
        *(cured("dropout", 2, seed, p=p) for p in (0.8, 0.9)),
    )
    assert placed("dropout", 3)[1]["p"] == 0.9
    assert held_out(half[-1], seed) < (bare["loss"] + bare["lowest"]) / 2
    assert held_out(half[15], seed) > held_out(without[15], seed)
    assert blocks()["dropout"].goal.is_met(held_out(best[-1], seed) / bare["lowest"] - 1)
    assert held_out(cured("decay", 2, seed)[-1], seed) < held_out(best[-1], seed)
    assert losses(most[-1], 80, seed)[0] > 0.55


def test_dropping_nothing_is_the_run_with_no_cure():
    got = shown("dropout", 1)
    assert got["loss"] == pytest.approx(got["uncured"])
    assert got["excess"] == pytest.approx(shown("early_stopping")["excess"])
    assert not meets_the_challenge("dropout", p=0.0)


@pytest.fixture
def only_the_first_and_last_frames(monkeypatch):
    monkeypatch.setattr(rescue, "EVERY", rescue.STEPS)


@pytest.mark.usefixtures("only_the_first_and_last_frames")
def test_normalising_rescues_the_network_from_every_start():
    """Each start has its own seed, since these runs are the dearest."""
    tiny, small, large = shown("rescue"), shown("rescue", 1, seed=10), shown("rescue", 2, seed=11)
    assert max(tiny["plain"], small["plain"]) < 0.11 < 0.5 < large["plain"]
    assert min(run["normalised"] for run in (tiny, small, large)) > 0.7
    assert 0.3 < shown("rescue", 3)["normalised"] < 0.55


def twins(move, seed):
    _, given = placed("rescue", move)
    plain = rescue.untrained(given["std"], given["depth"], seed)
    return (
        rescue.learning(each, given["batch"], seed) for each in (plain, rescue.normalised(plain))
    )


def test_ten_normalised_layers_are_slower_but_alive():
    five, ten = (next(islice(list(twins(move, 9))[1], 7, None)).network for move in (None, 4))
    assert 0.25 < rescue.accuracy(ten) < rescue.accuracy(five) - 0.1


@each_seed
def test_only_the_twins_gradient_reaches_the_first_layer(seed):
    plain, twin = (next(run).gradient.norms() for run in twins(None, seed))
    assert plain[0] < 1e-8 and np.all(twin > 0.01)
