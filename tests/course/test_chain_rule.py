import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra.kit.frame import render
from pizarra.kit.text import Locale
from tests.support.decks import REFERENCE, ROOT, readouts
from tests.support.moves import links
from widgets.chain_factors import SYMBOLS, chain_factors
from widgets.chain_rule import chain_rule
from widgets.chain_training import chain_training
from widgets.models.activations import sigmoid
from widgets.models.tiny_network import EXAMPLES, START, backward, forward, learn, unpack

TORCH = REFERENCE["net_121"]
ORDER = ("w1", "u2", "w2", "u3")
GRADIENT = np.hstack([TORCH["grads"][name] for name in ORDER])


def after_each_move(widget):
    return [readouts(widget, **widget.arguments(s)) for s in links(widget, "en/2-backpropagation")]


def test_both_passes_match_pytorch():
    assert START.tolist() == np.hstack([TORCH["params"][name] for name in ORDER]).tolist()
    got = readouts(chain_rule)
    assert got["output"] == pytest.approx(TORCH["forward"]["a3"])
    assert got["loss"] == pytest.approx(TORCH["forward"]["loss"])
    assert got["loss_after"] == pytest.approx(forward(START - GRADIENT, 0.8, 1).loss)
    products = readouts(chain_factors)
    assert [products[f"g_{name}"] for name in SYMBOLS] == pytest.approx(GRADIENT)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sampled_from(list(SYMBOLS)), st.floats(-3, 3), st.floats(0, 1))
def test_products_deltas_and_nudges_give_one_derivative(parameter, x, y):
    got = readouts(chain_factors, parameter=parameter, x=x, y=y)
    assert got["gradient"] == pytest.approx(got["nudged"], abs=1e-9)
    assert [got[f"g_{name}"] for name in SYMBOLS] == pytest.approx(backward(START, x, y).gradient)


@pytest.mark.parametrize("x", [-3, 0, 0.8, 3])
@pytest.mark.parametrize("eta", [0.1, 5])
def test_an_update_always_lowers_the_loss_of_its_example(x, eta):
    got = readouts(chain_rule, x=x, eta=eta)
    assert got["loss_after"] < got["loss"]


def test_a_long_step_meets_the_challenge():
    assert readouts(chain_rule, eta=5)["loss_after"] < 0.05 < readouts(chain_rule)["loss_after"]


def test_each_stage_reveals_its_own_numbers():
    pictures = [render(chain_rule(stage=n), Locale(), None)["panels"][0] for n in range(1, 8)]

    def stages_with(text):
        return [n for n, picture in enumerate(pictures, start=1) if text in picture]

    assert stages_with("x = 0.8") == [2, 3, 4, 5, 7]
    assert stages_with("a = 0.509") == [3, 4, 5]
    assert stages_with("δ = −0.123") == stages_with("0.90 → 0.97") == [5]
    assert stages_with("x = −2") == [6]


def test_the_moves_along_the_chain():
    bias, weight, further, silent = (move["gradient"] for move in after_each_move(chain_factors))
    assert bias == pytest.approx(backward(START, 0.8, 1).delta3)
    assert weight == pytest.approx(bias * TORCH["forward"]["a2"][0])
    assert weight < silent == 0 < further


def test_the_code_on_the_slide_trains_as_the_widgets_do():
    text = (ROOT / "slides" / "en" / "2-backpropagation.md").read_text(encoding="utf-8")
    names = dict(zip(ORDER, unpack(START), strict=True), examples=EXAMPLES, eta=2, sigmoid=sigmoid)
    exec(re.search(r"```python\n(for x, y .*?)```", text, re.DOTALL)[1], names)
    assert np.hstack([names[name] for name in ORDER]) == pytest.approx(learn(START, EXAMPLES, 2))


def test_the_training_moves_and_challenge():
    early, enough, tiny, long = (move["loss"] for move in after_each_move(chain_training))
    assert min(early, tiny) > 0.04
    assert 0.0005 < enough < 0.001 < long
    assert readouts(chain_training, eta=5, epochs=50)["loss"] < early / 5
    assert readouts(chain_training, epochs=1000)["loss"] < 0.0005


def test_one_hidden_neuron_marks_the_rise_and_the_other_the_fall():
    w1, u2, _, _ = unpack(learn(START, EXAMPLES * 300, 2))
    assert w1[0] > 0 > w1[1]
    assert -u2 / w1 == pytest.approx([-1, 2], abs=0.2)
