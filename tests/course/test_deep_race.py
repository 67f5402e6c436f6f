import json
from itertools import islice

import pytest

from pizarra.kit.frame import readouts_of, render
from pizarra.kit.text import Locale
from tests.support.decks import ROOT, readouts
from tests.support.moves import links
from widgets.deep_race import deep_race
from widgets.full_race import full_race

pytestmark = pytest.mark.slow

LECTURE = "en/3-initialisation"
ONLY_HE, ONLY_RELU, ADAM, SHALLOW = map(deep_race.arguments, links(deep_race, LECTURE))


def frames(count=None, **arguments):
    figures = islice(filter(None, deep_race(**arguments)), count)
    return [{name: each.value for name, each in readouts_of(f).items()} for f in figures]


def test_under_sgd_a_is_dead_and_b_is_alive():
    run = frames()
    assert max(frame["accuracy_a"] for frame in run) < 0.12
    assert run[-1]["accuracy_b"] > 0.77
    assert run[-1]["gradient_a"] < 1e-8 < 0.1 < run[-1]["gradient_b"]


@pytest.mark.parametrize("move", [ONLY_HE, ONLY_RELU], ids=["he", "relu"])
def test_one_repair_alone_leaves_a_guessing(move):
    # tests/models/test_training.py takes both of these networks to the last step.
    last = frames(16, **move)[-1]
    assert last["accuracy_a"] < 0.11 < 0.65 < last["accuracy_b"]


def test_both_repairs_make_a_the_same_network_as_b():
    for frame in frames(3, activation_a="relu", init_a="he"):
        assert frame["accuracy_a"] == frame["accuracy_b"]
        assert frame["gradient_a"] == frame["gradient_b"]


def test_with_adam_a_wakes_late_and_stays_behind():
    run = frames(**ADAM)
    assert run[4]["accuracy_a"] < 0.12 < 0.7 < run[4]["accuracy_b"]
    assert 0.4 < run[-1]["accuracy_a"] < 0.7 < run[-1]["accuracy_b"]


def test_with_one_hidden_layer_even_sgd_moves_a():
    assert readouts(deep_race, **SHALLOW)["accuracy_a"] > 0.4


def test_each_layer_shrinks_the_gradient_some_seventy_times():
    # The sigmoid's slope at zero, times what 32 weights of spread 0.01 do to a vector.
    factor = 0.25 * 0.01 * 32**0.5
    shallow, deep = (frames(1, depth=depth)[0]["gradient_a"] for depth in (1, 20))
    assert (shallow / deep) ** (1 / 19) == pytest.approx(1 / factor, rel=0.05)


def test_layers_that_switch_off_are_said_to():
    *_, figure = islice(filter(None, deep_race(depth=20, activation_a="relu")), 12)
    assert "exactly zero" in render(figure, Locale(), None)["panels"][1]


def test_the_full_size_slide_shows_the_saved_results():
    saved = json.loads((ROOT / "widgets" / "data" / "fashion-results.json").read_bytes())
    for run in saved:
        network = {("sigmoid", "normal"): "a", ("relu", "he"): "b"}[run["activation"], run["init"]]
        shown = [readouts(full_race, epoch=n)[f"{run['optimiser']}_{network}"] for n in range(11)]
        assert shown == run["accuracy"]
        assert run["eta"] == {"sgd": 0.01, "adam": 0.001}[run["optimiser"]]


def test_what_the_full_size_slide_says():
    before, one, ten = (
        readouts(full_race, **full_race.arguments(state)) for state in links(full_race, LECTURE)
    )
    assert [*before.values(), ten["sgd_a"]] == pytest.approx([0.1] * 5, abs=0.01)
    assert min(one["sgd_b"], one["adam_b"]) > 0.83
    assert round(one["adam_a"], 2) == 0.5
    assert ten["adam_a"] == pytest.approx(readouts(full_race, epoch=2)["adam_b"], abs=0.015)
    assert 0.01 < ten["adam_b"] - ten["adam_a"] < 0.05
    assert round(ten["sgd_b"], 2) == 0.88
