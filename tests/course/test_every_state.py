"""Away from the moves: each control does something, sums come out, and messages agree."""

import re
from html import unescape
from importlib import import_module
from itertools import islice, product
from math import exp, log, prod

import numpy as np
import pytest

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.text import Locale
from tests.support.decks import ROOT, readouts
from widgets.brute_force import brute_force
from widgets.chain_factors import chain_factors
from widgets.chain_rule import chain_rule
from widgets.churn import churn
from widgets.digit_pixels import digit_pixels
from widgets.net_backward import net_backward
from widgets.net_forward import net_forward
from widgets.neuron_forward import neuron_forward
from widgets.notation import N, notation
from widgets.race import race
from widgets.valley import valley

NAMES = sorted(
    ".".join(path.relative_to(ROOT / "widgets").with_suffix("").parts)
    for path in (ROOT / "widgets").rglob("*.py")
    if "@pz.widget" in path.read_text(encoding="utf-8")
)
ALSO_FROM = {
    "activations": [{"init": init} for init in ("glorot", "he", "lecun")],
    "symmetry": [{"init": init} for init in ("zero", "random")],
}


def frame(figure):
    return render(figure, Locale(), (840, 470))


def words(figure):
    return unescape(re.sub("<[^>]*>", "", "".join(frame(figure)["panels"])))


def rows(figure):
    """The numbers in each row of the figure's tables, as a reader sees them, less its name."""
    html = re.sub("<su[bp]>.*?</su[bp]>", "", "".join(frame(figure)["panels"]))
    for row in re.findall("<tr.*?</tr>", "".join(re.findall("<tbody>.*?</tbody>", html))):
        text = re.sub("<[^>]*>", " ", row).replace("− ", "−").replace("−", "-")
        yield [float(number) for number in re.findall(r"-?\d+\.?\d*", text)]


def comes_to(worked, shown, decimals=3):
    """Rounding can cost the last digit one unit, and no more."""
    return abs(round(worked, decimals) - shown) < 1.01 * 10**-decimals


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "state"),
    [(name, state) for name in NAMES for state in [{}, *ALSO_FROM.get(name, [])]],
    ids=str,
)
def test_a_control_is_unused_exactly_when_it_changes_nothing(name, state):
    widget = getattr(import_module(f"widgets.{name}"), name.rpartition(".")[2])
    state = {"width": "64", **state} if name == "activations" else state

    def seen(**changes):
        *_, figure = islice(widget.figures(state | changes), 2)
        return frame(figure)

    def others(key, control):
        if control.kind == "seed":
            return ["10"]
        return [value for value in control.extremes() if value != state.get(key, control.default)]

    start = seen()
    idle = [
        key
        for key, control in widget.controls.items()
        if control.kind not in ("file", "pick")
        and all(seen(**{key: value}) == start for value in others(key, control))
    ]
    assert idle == start["unused"]


def test_churns_sliders_wait_for_the_question_about_a_file():
    file = pz.Upload("a.csv", b"plan,age\n" + b"a,31\nb,45\nb,27\na,52\n" * 5)
    assert frame(churn(file=file))["unused"] == ["cost", "ltv", "save_rate", "tau"]


@pytest.mark.parametrize("seed", range(9, 14))
@pytest.mark.parametrize("standardize", [False, True])
def test_a_run_that_cannot_settle_never_meets_the_challenge(seed, standardize):
    state = {"seed": seed, "standardize": standardize, "start": (6.5, 35), "steps": 1}
    limit = readouts(valley, **state)["eta_crit"]
    for share, alert in (0.999, None), (1, "At the limit"), (1.001, "Diverges: η is 0.100%"):
        state["eta"] = share * limit
        said = re.search(r"At the limit|Diverges: η is \S+", words(valley(**state)))
        assert (said and said[0]) == alert
        assert (readouts(valley, **state)["excess"] is None) == bool(alert)


@pytest.mark.parametrize("kappa", [30, 49, 100, 170])
def test_at_its_stop_sgd_bounces_and_is_not_said_to_diverge(kappa):
    state = {"kappa": kappa, "eta": float(f"{2 / kappa:.6g}")}
    assert "SGD bounces for ever" in words(race(**state))
    assert readouts(race, **state)["f_sgd"] == pytest.approx(kappa * 1.6**2 / 2, rel=0.01)


def test_no_typed_threshold_saves_more_than_the_best():
    for tau in np.arange(200, 350, 3) / 1000:
        got = readouts(churn, tau=tau, seed=10)
        assert got["savings"] <= got["best_savings"]
    assert readouts(churn, save_rate=0.1, ltv=200, cost=200)["share"] is None


def test_a_score_of_zero_is_on_the_threshold():
    for tenure in range(48):
        assert readouts(neuron_forward, tenure=tenure, monthly=25 + 2 * tenure, calls=0)["z"] == 0


@pytest.mark.parametrize(("biases", "hidden", "values"), [*product([0, 1], [1, 4], [10, 1000])])
def test_a_search_finishes_in_time_when_it_has_no_more_numbers_than_it_can_afford(
    biases, hidden, values
):
    got = readouts(brute_force, biases=biases, hidden=hidden, values=values, speed=1e5)
    assert got["combinations"] == pytest.approx(values ** got["searched"])
    assert (got["searched"] <= got["affordable"]) == (got["ages"] < 1)


@pytest.mark.parametrize("stage", range(3, 8))
def test_the_chain_rules_headline_is_about_the_example_in_the_drawing(stage):
    got, text = readouts(chain_rule, stage=stage, x=0.85), words(chain_rule(stage=stage, x=0.85))
    assert (got["input"], got["target"]) == ((-2, 0.1) if stage == 6 else (0.85, 1))
    assert f"x = {got['input']:g}y = {got['target']:g}".replace("-", "−") in text
    assert f"a = {got['answer']:.3f}" in text


def test_undivided_pixels_stay_under_a_quarter_at_every_rate():
    rates = 10.0 ** np.arange(-5, 1)
    assert max(readouts(digit_pixels, divide=False, eta=eta)["accuracy"] for eta in rates) < 0.25


def test_the_starting_factors_multiply_to_the_digit():
    table = list(rows(chain_factors()))
    assert len(table) == 7
    assert [round(prod(row[:-1]), 3) for row in table] == [row[-1] for row in table]


@pytest.mark.parametrize("seed", range(12))
def test_the_arithmetic_that_is_written_out_comes_to_its_result(seed):
    random = np.random.default_rng(seed)
    x1, x2 = random.uniform(-3, 3, 2).round(1 + seed % 2)  # dragged, or typed
    for *factors, result in rows(chain_factors(x=x1, y=round(random.random(), 2))):
        assert comes_to(prod(factors), result)

    first, second, _, _, output, sigmoid, loss = rows(net_forward(x1=x1, x2=x2))
    for (w, x, v, y, b, z), decimals in (first, 2), (second, 2), (output, 3):
        assert comes_to(w * x + v * y + b, z, decimals)
    assert comes_to(1 / (1 + exp(-sigmoid[0])), sigmoid[1])
    assert comes_to(-log(loss[0]), loss[1])

    for delta, source, g, _, _ in rows(net_backward(step=(0.3,) * seed)):
        assert comes_to(delta * source, g)

    error = re.search(r"½ \((\S+) − 1\)2 = (\S{6})", words(chain_rule(x=x1)))
    assert comes_to((float(error[1]) - 1) ** 2 / 2, float(error[2]), 4)

    got = readouts(valley, seed=seed)
    assert comes_to(
        round(got["lambda_max"], 2) / round(got["lambda_min"], 3), round(got["kappa"]), 0
    )


@pytest.mark.parametrize(("k", "i"), [(k, i + 1) for k in (2, 3, 4) for i in range(N[k])])
def test_a_neurons_terms_come_to_its_sum(k, i):
    [bias], *terms, [z], _ = rows(notation(layer=k, neuron=i))
    assert all(comes_to(a * w, term) for a, w, term in terms)
    assert comes_to(bias + sum(term for *_, term in terms), z)
