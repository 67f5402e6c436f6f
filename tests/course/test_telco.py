import json
from pathlib import Path

import numpy as np
import pytest

from tests.support.practice import meets_the_challenge, shown
from widgets.models import contest
from widgets.models.metrics import evaluate
from widgets.models.mulberry import uniforms
from widgets.models.telco import split, table

pytestmark = pytest.mark.slow

SCIKIT = json.loads(Path(__file__).with_name("telco_reference.json").read_bytes())["splits"]
each_seed = pytest.mark.parametrize("seed", [*map(int, SCIKIT)])


def test_the_table_is_as_the_slides_describe_it():
    quantities, categories, left = table()
    assert (quantities.shape, categories.shape) == ((7043, 3), (7043, 43))
    assert set(categories.sum(axis=1)) == {16}
    assert round(left.mean(), 3) == 0.265
    tenure, _, total = quantities.T
    assert tenure[total == 0].tolist() == [0] * 11
    assert round((tenure[1] - tenure.mean()) / tenure.std(), 2) == 0.07
    contract, payment = categories[1, -9:-6], categories[1, -4:]
    assert (tenure[1], *contract, *payment) == (34, 0, 1, 0, 0, 0, 0, 1)


def test_the_scale_comes_from_the_training_customers_alone():
    data = split(9)
    assert [len(part.y) for part in data] == [4225, 1409, 1409]
    assert data.training.x[:, :3].mean(axis=0) == pytest.approx(0, abs=1e-9)
    assert data.training.x[:, :3].std(axis=0) == pytest.approx(1)


@each_seed
def test_the_figures_match_scikit_learn(seed):
    expected, test = SCIKIT[str(seed)], shown("telco_verdict", seed=seed)
    loss = evaluate(contest.neuron(seed), split(seed).validation).loss
    assert loss == pytest.approx(expected["validation_loss"], abs=1e-6)
    auc = shown("telco_calibration", seed=seed)["auc_neuron"]
    assert auc == pytest.approx(expected["validation_auc"], abs=1e-5)
    chosen = shown("telco_threshold", seed=seed, tau=expected["tau"])
    assert (chosen["savings"], chosen["share"]) == (expected["validation_savings"], 1)
    assert (test["tau_neuron"], test["savings_neuron"]) == (
        expected["tau"],
        expected["test_savings"],
    )
    assert test["auc_neuron"] == pytest.approx(expected["test_auc"], abs=1e-5)
    assert test["gap_neuron"] == pytest.approx(expected["test_gap"], abs=1e-5)
    # Its network has other first weights and other batches.
    assert test["auc_network"] == pytest.approx(expected["mlp_test_auc"], abs=0.008)


@each_seed
def test_better_inputs_buy_more_than_a_larger_model(seed):
    few, every = shown("telco_race", 1, seed=seed), shown("telco_calibration", seed=seed)
    assert 0 < few["auc_network"] - few["auc_neuron"] < 0.01
    assert every["auc_network"] == pytest.approx(every["auc_neuron"], abs=0.005)
    assert min(every[name] - few[name] for name in ("auc_neuron", "auc_network")) > 0.02


@pytest.mark.parametrize(("seed", "wide_wins"), [(9, False), (10, False), (12, True)])
def test_a_wider_network_is_about_as_good_and_overfits_more(seed, wide_wins):
    usual, wide = ([e.loss for e in contest.epochs(split(seed), h, seed)] for h in (16, 64))
    assert (min(wide) < min(usual)) == wide_wins
    assert abs(min(wide) - min(usual)) < 0.005 < 0.02 < wide[-1] - usual[-1]


def test_the_race_ends_with_the_network_that_the_later_slides_judge():
    race = shown("telco_race", 2)
    assert race["auc_network"] == shown("telco_calibration")["auc_network"]
    assert race["parameters"] == 786


@each_seed
def test_balancing_keeps_the_order_and_overstates_the_risk(seed):
    natural, balanced = (shown("telco_calibration", n, seed=seed) for n in (1, 2))
    assert max(natural["gap_neuron"], natural["gap_network"]) < 0.04 < 0.1 < balanced["gap_network"]
    assert balanced["auc_network"] == pytest.approx(natural["auc_network"], abs=0.01)
    data = split(seed).validation
    assert contest.p_leaves(contest.balanced_network(seed), data).mean() > data.y.mean() + 0.1


@each_seed
def test_perfect_probabilities_would_show_a_gap_of_two_hundredths(seed):
    p = contest.p_leaves(contest.neuron(seed), split(seed).validation)
    gaps = [contest.calibration_gap(p, u < p) for u in uniforms(seed, 40, len(p))]
    assert round(np.mean(gaps), 2) == 0.02


@each_seed
def test_the_threshold_matters_more_than_the_model(seed):
    everyone, habit, cheap = (shown("telco_threshold", n, seed=seed) for n in (1, 2, 3))
    assert everyone["savings"] < 0
    assert cheap["best_tau"] < habit["best_tau"] and cheap["share"] < habit["share"] - 0.1
    neuron, network = (
        shown("telco_threshold", seed=seed, tau=0.3, model=m) for m in contest.MODELS
    )
    assert min(neuron["share"], network["share"]) > 0.95
    gain = neuron["savings"] - habit["savings"]
    assert gain > 2000 and gain > 2 * abs(network["savings"] - neuron["savings"])
    assert not meets_the_challenge("telco_threshold", seed=seed)
    assert meets_the_challenge("telco_threshold", seed=seed, tau=habit["best_tau"])


def test_the_verdicts_moves():
    ours, second, third = (shown("telco_verdict", n) for n in (1, 2, 3))
    assert all(39_000 < ours[f"savings_{name}"] < 40_000 for name in contest.MODELS)
    assert 200 < abs(ours["lead"]) < 700
    assert third["lead"] < 0 < second["lead"]
    assert max(third["savings_neuron"], third["savings_network"]) < 33_000


def test_over_ten_splits_the_network_never_wins_by_more_than_luck():
    runs = [shown("telco_verdict", seed=seed) for seed in range(9, 19)]
    leads = np.array([run["lead"] for run in runs])
    assert all(run["lead"] < run["margin"] for run in runs)
    assert all(run["savings_neuron"] > max(30_000, run["savings_everyone"]) for run in runs)
    assert -1000 < leads.mean() < 0 < leads.max()
    assert 2 * leads.std() == pytest.approx(np.mean([run["margin"] for run in runs]), rel=0.3)


def test_over_ten_splits_the_aucs_move_together_by_more_than_their_distance():
    runs = [shown("telco_calibration", seed=seed) for seed in range(9, 19)]
    neuron, network = (np.array([run[f"auc_{name}"] for run in runs]) for name in contest.MODELS)
    assert np.corrcoef(neuron, network)[0, 1] > 0.9
    assert abs(np.diff(neuron)).mean() > 2 * abs(network - neuron).mean()


def test_over_ten_splits_moving_the_threshold_is_usually_worth_thousands():
    runs = [shown("telco_threshold", 2, seed=seed) for seed in range(9, 19)]
    assert sum(run["savings"] / run["share"] - run["savings"] > 2000 for run in runs) == 9
