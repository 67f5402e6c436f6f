import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.decks import REFERENCE, readouts
from tests.support.moves import moves
from widgets.models.net_221 import NAMES, START
from widgets.net_backward import backward, net_backward
from widgets.net_forward import net_forward

EXPECTED = REFERENCE["net_221"]
CASES = [EXPECTED["main"], *EXPECTED["other_inputs"].values()]


def flat(parameters):
    return np.concatenate([parameters[name] for name in ("W1", "w2", "b1", "b2")], axis=None)


@pytest.mark.parametrize("case", CASES)
def test_both_passes_match_pytorch(case, monkeypatch):
    (x1, x2), forward = case["x"], case["forward"]
    got = readouts(net_forward, x1=x1, x2=x2)
    assert [got[name] for name in ("z1", "z2", "a1", "a2")] == pytest.approx(
        forward["z1"] + forward["a1"]
    )
    for name in ("z_out", "y_hat", "loss"):
        assert got[name] == pytest.approx(forward[name])
    monkeypatch.setitem(backward.__globals__, "x1", x1)
    monkeypatch.setitem(backward.__globals__, "x2", x2)
    assert np.multiply(*backward(START)) == pytest.approx(flat(case["grads"]))


def test_the_table_shows_pytorchs_gradients():
    got, grads = readouts(net_backward), EXPECTED["main"]["grads"]
    assert [got[f"g_{name}"] for name in NAMES] == pytest.approx(flat(grads))
    assert [got["delta_1"], got["delta_2"]] == pytest.approx(grads["delta_hidden"])
    assert got["delta_out"] == pytest.approx(grads["delta_out"])


@pytest.mark.parametrize("case", EXPECTED["descent"])
def test_steps_match_pytorch_and_keep_the_rate_that_they_were_taken_with(case):
    got = [readouts(net_backward, eta=2, step=(case["eta"],) * n)["loss"] for n in range(1, 11)]
    assert got == pytest.approx(case["loss_after_step"])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.floats(0.01, 2), max_size=12))
def test_the_numerical_check_agrees_after_any_steps(step):
    assert readouts(net_backward, step=tuple(step))["check"] < 1e-8


def test_the_forward_moves():
    states = moves(net_forward)
    on = [(move["a1"] > 0, move["a2"] > 0) for move in states]
    assert on == [(True, True), (False, True), (True, False), (False, False)]
    assert [move["units_on"] for move in states] == [2, 1, 1, 0]
    assert round(states[2]["y_hat"], 3) == 0.641
    assert states[3]["z_out"] == 0.1


def test_the_prediction_falls_to_a_corner_and_rises_again():
    left, corner, right = (readouts(net_forward, x1=x1)["y_hat"] for x1 in (-1.5, -1.4, -1.3))
    assert left > corner < right


def test_the_backward_moves():
    start, one, ten, huge = moves(net_backward)
    assert abs(start["delta_out"]) > max(abs(start["delta_1"]), abs(start["delta_2"]))
    assert abs(start["g_w2"]) > abs(start["g_b3"])
    assert start["delta_1"] * start["delta_2"] < 0 < ten["delta_1"] * ten["delta_2"]
    assert [round(move["loss"], 3) for move in (start, one)] == [0.589, 0.449]
    assert len(ten["step"]) == 10
    assert [huge[name] for name in ("g_w3", "g_w4", "g_w6", "g_b2")] == [0, 0, 0, 0]
