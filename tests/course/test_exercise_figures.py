"""What the slides say that the exercises' figures show, with right answers and with wrong ones."""

import re
from itertools import islice

import numpy as np
import pytest

from pizarra.kit.frame import render
from pizarra.kit.text import Locale
from tests.support.decks import ROOT, readouts
from tests.support.exercises import FIGURE_OF, altered, exercise, figure, texts, written

SEEDS = range(9, 13)
PIECES = ["log_loss", "forward", "backward", "relu", "he", "softmax", "train"]


def shown(name, old="", new="", **controls):
    with written(name, altered(name, old, new)):
        return readouts(figure(FIGURE_OF[name]), **controls)


def spoiled(name, how):
    """The solution, with `how` done to each array `v` that it returns."""
    return (
        f"{texts(name).solution}\n"
        f"def {name}(*args, right={name}):\n"
        "    result = right(*args)\n"
        f"    spoil = lambda v: {how}\n"
        "    return [*map(spoil, result)] if isinstance(result, (tuple, list)) else spoil(result)"
    )


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "how", ["v * np.nan", "v * np.inf", "-1.0 * v", "v * 1e300", "0 * v", "'7'", "[v, v]", "1 / 0"]
)
@pytest.mark.parametrize("name", FIGURE_OF)
def test_a_figure_draws_whatever_the_student_returns(name, how):
    controls = {"epochs": 2} if name == "train" else {}
    with written(name, spoiled(name, how)):
        frame = render(figure(FIGURE_OF[name])(**controls), Locale(), (660, 470))
    page = "".join(frame["panels"])
    assert not re.search(r"\bnan\b|\binf\b|\d{12}", re.sub('data:[^"]*|<[^>]*>', " ", page))
    assert all(len(readout["html"]) < 40 for readout in frame["readouts"].values())
    if how in ("v * np.nan", "'7'", "[v, v]", "1 / 0"):
        assert re.search("No numbers|A piece fails", page)


def test_lecture_1():
    assert shown("log_loss")["best"] == -0.06
    assert shown("log_loss", "-np", "np")["best"] > 0
    assert round(shown("neuron", calls=5)["y_hat"], 3) == 0.947
    assert shown("neuron", "(1 + np.exp(-z))", "1 + np.exp(-z)")["y_hat"] > 1

    right = shown("step")
    assert right["mse"] < 1.02 * right["lowest"]
    assert shown("step", "- eta", "+ eta")["mse"] is shown("step", "mean", "sum")["mse"] is None
    assert shown("step", "2 * ", "") == pytest.approx(shown("step", eta=0.025))
    assert shown("step", eta=0.071)["mse"] < 1.02 * right["lowest"]
    assert shown("step", eta=0.075)["mse"] is None

    assert shown("savings") == {"best_tau": 0.25, "best": 15_600}
    assert shown("savings", "np.sum(flag)", "(np.sum(flag) - tp)")["best"] > 25_000
    assert shown("savings", cost=180)["best_tau"] > 0.5


def test_lectures_2_to_4():
    assert shown("forward")["gap"] == 0
    assert shown("forward", "u + ", "")["gap"] > 0.4
    assert shown("relu")["kept"] == pytest.approx(0.5)
    assert shown("relu", mean=-2)["kept"] < 0.01
    plain = ("softmax", " - z.max(axis=1, keepdims=True)", "")
    assert shown(*plain, shift=700)["total"] == pytest.approx(1)
    assert not shown(*plain, shift=710)["total"] > 0
    assert shown("softmax", shift=1000)["total"] == pytest.approx(1)
    assert shown("train")["accuracy"] > 0.97
    assert shown("train", "p - y", "y - p")["accuracy"] is None


@pytest.mark.parametrize("seed", SEEDS)
def test_the_claims_that_depend_on_a_sample(seed):
    assert shown("backward", seed=seed)["agree"] == 26
    assert shown("backward", "d @ W.T", "-d @ W.T", seed=seed)["agree"] == 10

    last = shown("he", seed=seed)["last"]
    assert 0.2 < last < 5
    assert shown("he", "2 /", "1 /", seed=seed)["last"] == pytest.approx(last / 1024)
    assert shown("he", "np.sqrt", "", seed=seed)["last"] < 1e-6
    assert shown("he", "np.sqrt(2 / n_in)", "0.01", seed=seed)["last"] < 1e-6

    cured = shown("decay_step", seed=seed)
    assert cured["mse"] < 0.6 * cured["uncured"]
    assert shown("decay_step", "+ lam", "- lam", seed=seed)["mse"] > 100

    assert shown("dropout", seed=seed) == pytest.approx({"silent": 0.3, "ratio": 1}, abs=0.02)
    assert shown("dropout", " / (1 - p)", "", seed=seed)["ratio"] == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_seven_pieces_read_nearly_nine_digits_in_ten(seed):
    with written("train", texts("train").solution) as called:
        assert 0.87 < readouts(figure("own_network"), seed=seed)["accuracy"] < 0.9
    assert called == {exercise(name).file for name in PIECES}


@pytest.mark.parametrize("name", PIECES[1:])
def test_a_broken_piece_stops_the_digits_at_once(name):
    with written(name, spoiled(name, "1 / 0")):
        [only] = islice(figure("own_network")(), 2)
    assert "A piece fails" in "".join(render(only, Locale(), (660, 470))["panels"])


def printed_by_the_cell(lecture, capsys):
    english, spanish = (
        re.findall(r"(?s)```\{python\}\n(.*?)```", path.read_text(encoding="utf-8"))
        for path in sorted((ROOT / "slides").glob(f"*/{lecture}-*.md"))
    )
    assert english == spanish
    with np.errstate(all="ignore"):
        exec(english[0], {})
    return capsys.readouterr().out.splitlines()


def test_the_cells_show_what_their_slides_say(capsys):
    large, middling, tiny = (abs(float(row.split()[2])) for row in printed_by_the_cell(2, capsys))
    assert middling < 1e-4 * min(large, tiny)
    assert printed_by_the_cell(4, capsys)[1] == "[nan nan nan]"
