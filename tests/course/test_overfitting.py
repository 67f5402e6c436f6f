from functools import cache
from itertools import islice
from math import log

import numpy as np
import pytest

from tests.support.practice import blocks, meets_the_challenge, placed, shown
from widgets import cures, rescue
from widgets.models.metrics import evaluate
from widgets.models.overfitting import learning, losses, noisy_xor, uncured, untrained

pytestmark = pytest.mark.slow

GUESSING = log(2)
SEEDS = [9, 10, 11]
# Seed by seed, since the model keeps only its last two runs with no cure.
each_seed = pytest.mark.parametrize("seed", SEEDS, scope="module")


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
    bottom = min(range(10, len(half), 20), key=lambda step: held_out(half[step], seed))
    assert bottom > bare["best_step"] + 20
    assert blocks()["dropout"].goal.is_met(held_out(best[-1], seed) / bare["lowest"] - 1)
    assert held_out(cured("decay", 2, seed)[-1], seed) < held_out(best[-1], seed)
    assert losses(most[-1], 80, seed)[0] > 0.55


def test_dropping_nothing_is_the_run_with_no_cure():
    got = shown("dropout", 1)
    assert got["loss"] == pytest.approx(got["uncured"])
    assert got["excess"] == pytest.approx(shown("early_stopping")["excess"])
    assert not meets_the_challenge("dropout", p=0.0)


@each_seed
def test_with_decay_the_network_is_less_sure_of_itself(seed):
    x = noisy_xor(80, seed)[1].x
    little, enough = (cured("decay", n, seed)[-1].probabilities(x).max(axis=1) for n in (1, 2))
    assert enough.mean() < little.mean() - 0.05


def test_on_some_samples_dropout_falls_short_of_the_challenge():
    lowest = uncured(80, 18)[1][:, 2].min()
    for p in 0.75, 0.8:
        end = cured("dropout", 2, 18, p=p)[-1]
        assert not blocks()["dropout"].goal.is_met(held_out(end, 18) / lowest - 1)


def twins(move, seed):
    """The plain network's run and the normalised one's. Each trains only as far as it is read."""
    _, given = placed("rescue", move)
    plain = rescue.untrained(given["std"], given["depth"], seed)
    return [
        rescue.learning(each, given["batch"], seed) for each in (plain, rescue.normalised(plain))
    ]


def passes(run, accuracy):
    return any(rescue.accuracy(now.network) > accuracy for now in islice(run, 0, None, 4))


def final(run):
    *_, last = run
    return rescue.accuracy(last.network)


@pytest.mark.parametrize(("move", "whole"), [(None, 9), (1, 10), (2, 11)])
def test_normalising_rescues_the_network_from_every_start(move, whole, monkeypatch):
    """These runs are the dearest, so on all but one seed they stop once they have passed."""
    wakes = move == 2
    for plain, twin in (twins(move, seed) for seed in SEEDS if seed != whole):
        assert passes(plain, 0.5) if wakes else final(plain) < 0.11
        assert passes(twin, 0.7)
    monkeypatch.setattr(rescue, "EVERY", rescue.STEPS)
    end = shown("rescue", move, seed=whole)
    assert end["plain"] > 0.5 if wakes else end["plain"] < 0.11
    assert end["normalised"] > 0.7


@each_seed
def test_batches_of_four_hurt_the_twin(seed):
    assert 0.3 < final(twins(3, seed)[1]) < 0.55


@each_seed
def test_ten_normalised_layers_are_slower_but_alive(seed):
    five, ten = (next(islice(twins(move, seed)[1], 7, None)).network for move in (None, 4))
    assert 0.25 < rescue.accuracy(ten) < rescue.accuracy(five) - 0.1


@each_seed
def test_only_the_twins_gradient_reaches_the_first_layer(seed):
    plain, twin = (next(run).gradient.norms() for run in twins(None, seed))
    assert plain[0] < 1e-8 and np.all(twin > 0.01)
