"""Lecture 4's widgets, and what its slides say of them."""

import re
from hashlib import sha256
from math import log
from urllib.parse import parse_qsl

import numpy as np
import pytest

from pizarra import Download
from pizarra.kit.frame import readouts_of, render
from pizarra.kit.text import Locale
from scripts.train_mnist import SETTINGS
from tests.support.decks import ROOT, readouts
from tests.support.handwriting import sevens, spanish_ones
from widgets.digit_draw import digit_draw
from widgets.digit_pixels import digit_pixels, short_run
from widgets.digit_shift import digit_shift, known_accuracies
from widgets.digit_training import digit_training
from widgets.models.drawing import as_mnist
from widgets.models.initialisers import he
from widgets.models.mnist_models import augmented_model, plain_model
from widgets.models.network import initialise
from widgets.models.storage import DATA

SLIDES = {
    language: (ROOT / "slides" / language / "4-mnist.md").read_text(encoding="utf-8")
    for language in ("en", "es")
}


def linked(widget, text):
    """The arguments that the English link with this text sets."""
    query = re.search(rf"\[{re.escape(text)}\](?:\(|: )\?([^)\s]+)", SLIDES["en"])[1]
    assert query in SLIDES["es"]
    return widget.arguments({key.split(".")[1]: value for key, value in parse_qsl(query)})


def after(widget, text):
    return readouts(widget, **linked(widget, text))


def stored(name):
    with np.load(DATA / f"mnist-{name}.npz") as file:
        return dict(file)


def test_a_pixel_keeps_its_value_at_its_place_in_the_vector():
    ink = int(stored("training")["pixels"][3, 11, 17])
    assert 0 < ink < 255
    divided = readouts(digit_pixels, pixel=(17.2, 10.8))
    assert (divided["index"], divided["value"]) == (28 * 11 + 17, pytest.approx(ink / 255))
    assert readouts(digit_pixels, pixel=(17, 11), divide=False)["value"] == ink


def test_only_divided_pixels_train():
    assert after(digit_pixels, "Divide again")["accuracy"] > 0.75
    assert after(digit_pixels, "Skip the division")["accuracy"] == pytest.approx(0.1, abs=0.01)
    assert after(digit_pixels, "Take far smaller steps too")["accuracy"] < 0.2
    losses = short_run(255, 0.1).losses
    assert 100 < losses[0] < 1000
    assert losses[-1] == pytest.approx(log(10), abs=0.05)


@pytest.fixture(scope="module")
def default_run():
    return list(digit_training())


def test_the_default_run_climbs_from_guessing_but_leaves_the_goal_open(default_run):
    first, last = (readouts_of(default_run[i]) for i in (0, -1))
    assert first["accuracy"].value < 0.2
    assert 0.9 < last["accuracy"].value <= 0.93
    assert (last["steps"].value, last["parameters"].value) == (1875, 25_450)


@pytest.mark.parametrize(("language", "function"), [("en", "read"), ("es", "leer")])
def test_the_slides_code_reads_digits_with_the_download(
    default_run, language, function, tmp_path, monkeypatch
):
    [download] = [item for item in default_run[-1] if isinstance(item, Download)]
    (tmp_path / download.name).write_bytes(download.data)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(import numpy.*?)```", SLIDES[language], re.S)[1], names)
    digits = stored("training")
    said = [names[function](pixels) for pixels in digits["pixels"][4000:]]
    accuracy = readouts_of(default_run[-1])["accuracy"].value
    assert np.mean(said == digits["labels"][4000:]) == accuracy


def test_the_slides_loop_takes_the_same_step_as_the_network():
    digits = stored("training")
    x, y = digits["pixels"][:20].reshape(20, 784) / 255, digits["labels"][:20]
    network = initialise([784, 8, 10], "relu", he, 1)
    _, g = network.backward(x, y)
    names = dict(zip(["W1", "W2", "b1", "b2"], map(np.copy, network.W + network.b), strict=True))
    names |= {"np": np, "epochs": 1, "eta": 0.5, "digits": None}
    names["batches"] = lambda *_: [(x, y)]
    names["softmax"] = lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)
    exec(re.search(r"```python\n(for epoch.*?)```", SLIDES["en"], re.S)[1], names)
    np.testing.assert_allclose(names["W1"], network.W[0] - 0.5 * g.W[0], atol=1e-6)
    np.testing.assert_allclose(names["b2"], network.b[1] - 0.5 * g.b[1], atol=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "low", "high"),
    [
        ("Creep", 0.1, 0.4),
        ("Leap", 0, 0.25),
        ("One digit a step", 0.87, 0.93),
        ("Two hidden units", 0.3, 0.65),
    ],
)
def test_the_training_moves(move, low, high):
    assert low < after(digit_training, move)["accuracy"] < high


@pytest.mark.slow
def test_the_notes_settings_meet_the_training_goal():
    got = readouts(digit_training, hidden=64, batch=8, epochs=10)
    assert got["accuracy"] > 0.93
    assert got["parameters"] == 50_890


def answers(got):
    return got["digit_plain"], got["digit_augmented"]


def test_the_pad_starts_with_a_three_and_has_no_answer_when_empty():
    assert answers(readouts(digit_draw)) == (3, 3)
    assert set(readouts(digit_draw, drawing=()).values()) == {None}
    assert "nothing drawn" in render(digit_draw(drawing=()), Locale(), None)["panels"][0]


@pytest.mark.parametrize("digit", range(10))
def test_each_ready_made_digit_is_read(digit):
    assert answers(after(digit_draw, f"d{digit}")) == (digit, digit)


def test_the_drawing_moves():
    assert answers(after(digit_draw, "A small 7 in a corner")) == (7, 7)
    plain, augmented = answers(after(digit_draw, "The same 7, left where it is"))
    assert plain != 7 == augmented
    house = after(digit_draw, "A house")
    assert answers(house) == (0, 0)
    assert min(house["p_plain"], house["p_augmented"]) > 0.99
    assert answers(after(digit_draw, "A 1 as written in Spain")) == (4, 1)


def read_by(model, drawings):
    pictures = np.array([as_mnist(strokes).ravel() for strokes in drawings])
    return model().probabilities(pictures).argmax(axis=1)


@pytest.mark.parametrize(
    ("model", "cell"), [(plain_model, "| {} |"), (augmented_model, "| **{}** |")]
)
def test_the_table_of_spanish_ones_is_about_the_saved_models(model, cell):
    misread = np.sum(read_by(model, spanish_ones(200)) != 1)
    assert all(cell.format(misread) in text for text in SLIDES.values())


@pytest.mark.parametrize("crossed", [False, True])
def test_upstrokes_have_not_turned_sevens_into_ones(crossed):
    assert set(read_by(augmented_model, sevens(50, crossed))) == {7}


def accuracies(**arguments):
    """They are exact from the first frame; later ones only add to the curve."""
    got = readouts_of(next(digit_shift(**arguments)))
    return got["accuracy_plain"].value, got["accuracy_augmented"].value


def test_a_shift_scores_as_the_saved_weights_do_on_pixels_moved_by_hand():
    digits, net = stored("held-out"), stored("plain")
    x = np.pad(digits["pixels"], ((0, 0), (0, 0), (3, 0)))[:, :, :28].reshape(-1, 784) / 255
    z = np.maximum(x @ net["W1"] + net["b1"], 0) @ net["W2"] + net["b2"]
    assert accuracies(shift=3)[0] == np.mean(z.argmax(axis=1) == digits["labels"])


@pytest.mark.parametrize(
    ("move", "plain", "augmented"),
    [
        ("Shift by three pixels", 0.62, 0.98),
        ("Shrink them", 0.48, 0.95),
        ("Use a very fine pen", 0.82, 0.83),
        ("Turn them by 45°", 0.50, 0.80),
    ],
)
def test_the_distortion_moves(move, plain, augmented):
    assert accuracies(**linked(digit_shift, move)) == pytest.approx((plain, augmented), abs=0.005)


def test_both_start_at_98_and_the_goal_can_be_met():
    assert accuracies() == pytest.approx((0.98, 0.98), abs=0.005)
    assert accuracies(rotate=90)[1] < 0.5


def test_the_curve_ends_the_same_whether_or_not_it_was_known():
    known_accuracies.cache_clear()
    *_, measured = digit_shift(shift=2)
    [remembered] = digit_shift(shift=2)
    assert render(measured, Locale(), None) == render(remembered, Locale(), None)


@pytest.mark.parametrize(
    ("name", "model", "digest", "accuracy"),
    [
        ("plain", plain_model, "bd1710cb20bad3d7", "98.40"),
        ("augmented", augmented_model, "4765ea33297d0f9d", "98.50"),
    ],
)
def test_the_table_of_results_is_about_the_saved_models(name, model, digest, accuracy):
    """The 10,000 test digits are not here: after retraining, copy in what the script printed."""
    assert sha256((DATA / f"mnist-{name}.npz").read_bytes()).hexdigest().startswith(digest)
    assert f"**{accuracy}%**" in SLIDES["en"]
    assert f"**{accuracy.replace('.', ',')}\N{NO-BREAK SPACE}%**" in SLIDES["es"]
    layers = " → ".join(["784", *(str(len(b)) for b in model().b)])
    for text in SLIDES.values():
        assert f"| {layers} |" in text
        assert f"| {SETTINGS[name].epochs} |" in text
