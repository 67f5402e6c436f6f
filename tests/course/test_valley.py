import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.decks import readouts
from tests.support.moves import moves
from widgets.models.samples import telco
from widgets.valley import destinations, valley


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.floats(0.001, 0.08), st.integers(1, 200), st.floats(-22, 38), st.integers(0, 99))
def test_descent_matches_its_closed_form(eta, steps, w, seed):
    tenure, y, _, _ = telco(60, seed)
    X = np.column_stack([tenure / 12, np.ones(60)])
    hessian, best = 2 * X.T @ X / 60, np.linalg.lstsq(X, y)[0]
    end = best + np.linalg.matrix_power(np.eye(2) - eta * hessian, steps) @ ([w, 0] - best)
    got = readouts(valley, eta=eta, steps=steps, start=(w, 0), seed=seed)
    assert got["mse"] == pytest.approx(np.mean((X @ end - y) ** 2))
    assert [got[f"h_{pair}"] for pair in ("ww", "wb", "bw", "bb")] == pytest.approx(hessian.ravel())
    assert got["kappa"] == pytest.approx(np.linalg.cond(hessian))


def test_standardising_makes_the_valley_round_and_keeps_its_depth():
    raw, round_ = readouts(valley), readouts(valley, standardize=True, eta=0.5, steps=1)
    assert (round(raw["kappa"]), round(raw["eta_crit"], 3)) == (76, 0.072)
    assert [round_["kappa"], round_["eta_crit"]] == pytest.approx([1, 1])
    assert round_["mse"] == pytest.approx(raw["mse_best"])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("seed", [9, 10])
def test_it_converges_just_under_the_limit_and_diverges_just_over(standardize, seed):
    limit = readouts(valley, standardize=standardize, seed=seed)["eta_crit"]
    under, over = (
        readouts(valley, eta=share * limit, steps=200, standardize=standardize, seed=seed)
        for share in (0.99, 1.01)
    )
    assert under["mse"] < 1.05 * under["mse_best"]
    assert over["mse"] > 1e6


@pytest.mark.filterwarnings("error")
def test_overflow_reads_as_infinity():
    assert readouts(valley, eta=1.2, steps=200)["mse"] == np.inf


def test_no_rate_meets_the_challenge_in_sixty_steps():
    assert min(readouts(valley, eta=eta)["excess"] for eta in np.arange(1, 73) / 1000) > 0.03


def test_the_moves():
    small, under, over, standardised = moves(valley)
    assert small["mse"] > 5 * small["mse_best"]
    assert [round(move["eta"] / move["eta_crit"], 2) for move in (under, over)] == [0.99, 1.01]
    assert under["mse"] < 34 < 1e6 < over["mse"]
    assert standardised["mse"] == pytest.approx(standardised["mse_best"], abs=0.001)


def test_everyones_rates_end_where_descent_does():
    hessian, best, etas = np.array([[26.0, 6.5], [6.5, 2.0]]), np.array([7, 35]), [0.01, 0.07, 0.08]
    theta = np.ones((3, 2))
    for _ in range(60):
        theta -= np.c_[etas] * ((theta - best) @ hessian)
    assert destinations(np.ones(2), np.array(etas), 60, best, hessian) == pytest.approx(theta)
