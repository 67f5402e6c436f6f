"""Each exercise's solution is right, other right answers pass, and a likely slip is named."""

import json
import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import optimize, special

from pizarra.builder.deck.catalogues import Catalogues
from pizarra.kit.practice.marking import as_html, mark
from pizarra.kit.running.loading import Packages
from pizarra.kit.text import Locale
from tests.support.decks import ROOT
from tests.support.exercises import FIGURE_OF, altered, exercise, texts, written
from widgets.exercises import own_training

pytestmark = pytest.mark.slow

CATALOGUES = Catalogues(ROOT)
PACKAGES = Packages.__new__(Packages)  # to describe errors, without taking over imports
PACKAGES.folders = {"widgets": ROOT / "widgets"}

# The exercise, a piece of its solution, what a student writes there, and what they are told.
SLIPS = [
    ("log_loss", "-np", "np", "the wrong sign"),
    ("log_loss", "mean", "sum", "A sum in place of a mean?"),
    ("log_loss", "np.mean", "", "Now take their mean"),
    ("log_loss", "np.log", "np.log10", "natural logarithm"),
    ("log_loss", "np.log", "ln", "Did you mean np.log?"),
    ("log_loss", "mean(np.log", "log(np.mean", "logarithms first"),
    ("neuron", "@", "*", "add up the products"),
    ("neuron", " + b", "", "bias is missing"),
    ("neuron", "w @ x + b", "sum(w * x + b)", "bias once"),
    ("neuron", "1 / (1 + np.exp(-z))", "z", "through the sigmoid"),
    ("neuron", "-z", "z", "chance of staying"),
    ("neuron", "(1 + np.exp(-z))", "1 + np.exp(-z)", "in brackets"),
    ("neuron", "np.exp(-z)", "np.e ^ -z", "written **"),
    ("step", "- eta", "+ eta", "uphill"),
    ("step", "2 * ", "", "factor of 2"),
    ("step", "mean", "sum", "means, not sums"),
    ("step", "eta * ", "", "learning rate"),
    ("step", "e * x", "e", "times its x"),
    ("step", "w - eta * dw, b - eta * db", "dw, db", "That is the gradient"),
    ("savings", "np.sum(flag)", "(np.sum(flag) - tp)", "when it works, too"),
    ("savings", "np.sum(flag)", "tp", "would have stayed"),
    ("savings", "np.sum(flag)", "len(flag)", "Pay only"),
    ("savings", " * s", "", "only a share"),
    ("savings", "y[flag]", "y", "flagged and would also"),
    ("savings", "s * ltv", "s * LTV", "Did you mean ltv?"),
    ("savings", ">=", "<", "not those below"),
    ("savings", ">=", ">", "exactly on the threshold"),
    ("forward", "u + ", "", "u is missing"),
    ("forward", "@", "*", "cell by cell"),
    ("forward", "a @ W", "W @ a", "order matters"),
    ("forward", "@ W", "@ W.T", "do not transpose"),
    ("forward", "u + a @ W", "sigmoid(u + a @ W)", "comes afterwards"),
    ("forward", "a @ W", "a @ W[:1]", "matmul: size 1 is different from 2. In A @ B"),
    ("backward", "a.T @ d", "a * d", "needs @"),
    ("backward", "a.T", "a", "transpose a"),
    ("backward", "a.T @ d", "d.T @ a", "in dW[0, 1], expected"),
    ("backward", ".sum(axis=0)", "", "adds up the rows"),
    ("backward", "axis=0", "", "axis=0"),
    ("backward", "sum", "mean", "A mean in place of a sum?"),
    ("backward", "W.T", "W", "transpose W"),
    ("backward", "dW, du, da", "dW, du", "expected 3 values, got 2"),
    ("relu", "np.maximum", "max", "write np.maximum"),
    ("relu", "maximum", "max", "largest of all"),
    ("relu", "np.maximum(z, 0)", "abs(z)", "not positive"),
    ("relu", "z > 0", "1", "only where"),
    ("relu", "z > 0", "z * (z > 0)", "however large"),
    ("relu", ">", ">=", "At exactly 0"),
    ("he", "np.sqrt(2 / n_in)", "0.01", "depend on the layer"),
    ("he", "np.sqrt", "", "the variance"),
    ("he", "np.sqrt", "sqrt", "np.sqrt?"),
    ("he", "2 /", "1 /", "LeCun"),
    ("he", "/ n_in", "/ (n_in + n_out)", "Glorot"),
    ("he", "/ n_in", "/ n_out", "use n_in"),
    ("he", "(2 / n_in)", "(2) / n_in", "whole fraction"),
    ("softmax", " / e.sum(axis=1, keepdims=True)", "", "Now divide"),
    ("softmax", "sum(axis=1, keepdims=True)", "sum()", "by itself"),
    ("softmax", "sum(axis=1", "sum(axis=0", "the columns"),
    ("softmax", "sum(axis=1, keepdims=True)", "sum(axis=1)", "keepdims"),
    ("softmax", " - z.max(axis=1, keepdims=True)", "", "overflows"),
    ("softmax", "max(axis=1, keepdims=True)", "max()", "own maximum"),
    ("softmax", "max(axis=1, keepdims=True)", "max(axis=1)", "keepdims"),
    ("softmax", "z.max", "z.min", "any less"),
    ("softmax", "z.max", "z.mean", "any less"),
    (
        "softmax",
        "e = np.exp(z - z.max(axis=1, keepdims=True))",
        "z -= z.max(1)[:, None]; e = np.exp(z)",
        "your code changes z",
    ),
    ("train", "net[i] -= eta * g", "net[i] - eta * g", "Nothing has moved"),
    ("train", "p - y", "y - p", "climbs"),
    ("train", " / len(y)", "", "divide d2"),
    ("train", "eta * g", "g", "learning rate"),
    ("train", " * slope", "", "slope of ReLU"),
    ("train", "    return", "        return", "every batch"),
    ("decay_step", " + lam * W", "", "plain step"),
    ("decay_step", "+ lam", "- lam", "away from zero"),
    ("decay_step", "(g + lam * W)", "g - lam * W", "multiplies it too"),
    ("decay_step", "lam * W", "lam", "in proportion"),
    ("decay_step", "lam * W", "2 * lam * W", "cancels"),
    ("decay_step", "lam * W", "lam / 2 * np.sum(W**2)", "not the penalty itself"),
    ("dropout", ">=", "<", "not the share kept"),
    ("dropout", "r >= p", "r", "Compare r with p"),
    ("dropout", " / (1 - p)", "", "mean has fallen"),
    ("dropout", "(1 - p)", "p", "share that is kept"),
    ("dropout", "/ (1", "* (1", "must grow"),
]
# A piece of a solution, and the distortions of it that change the result on some sensible input.
CUT, ROUNDED, UNSIGNED, SORTED = "np.clip({}, -5, 5)", "np.round({}, 3)", "abs({})", "np.sort({})"
ANY = (CUT, "np.clip({}, -100, 100)", ROUNDED, UNSIGNED, "np.maximum({}, 0)")
DISTORTED = [
    ("log_loss", "np.log(q)", (CUT, ROUNDED)),
    ("neuron", "w @ x + b", (CUT, ROUNDED, UNSIGNED)),
    ("step", "w * x + b - y", (*ANY, SORTED)),
    ("savings", "tp * s * ltv - np.sum(flag) * c", (CUT, UNSIGNED, "max({}, 0)", "int({})")),
    ("savings", "np.sum(y[flag])", (CUT, "min({}, 1)")),
    ("forward", "u + a @ W", (*ANY, SORTED)),
    ("backward", "a.T @ d", (*ANY, SORTED)),
    ("backward", "d.sum(axis=0)", ANY),
    ("backward", "d @ W.T", (*ANY, SORTED)),
    ("relu", "np.maximum(z, 0)", (CUT, ROUNDED, SORTED, "{} + 1e-9 * (z < 0)")),
    ("relu", "z > 0", (SORTED, "{}.001")),
    ("he", "2 / n_in", ("min({}, 1)", ROUNDED, "min({}, 2 / n_out)")),
    ("softmax", "z - z.max(axis=1, keepdims=True)", (CUT, UNSIGNED, SORTED)),
    ("train", "da * slope", (CUT, ROUNDED, UNSIGNED)),
    ("train", "eta * g", (CUT, ROUNDED, UNSIGNED)),
    ("decay_step", "g + lam * W", (CUT, ROUNDED, UNSIGNED, SORTED)),
    ("dropout", "m * a", ANY),
]
ALSO_RIGHT = [
    ("log_loss", "np.mean(np.log(q))", "sum(np.log(x) for x in q) / len(q)"),
    ("neuron", "w @ x", "sum(w * x)"),
    ("step", "w - eta * dw, b - eta * db", "np.array([w, b]) - eta * np.array([dw, db])"),
    ("savings", "y[flag]", "flag & (y == 1)"),
    ("forward", "a @ W", "np.dot(a, W)"),
    ("backward", "d.sum(axis=0)", "sum(d)"),
    ("relu", "z > 0", "np.where(z > 0, 1.0, 0.0)"),
    ("he", "np.sqrt(2 / n_in)", "(2 / n_in) ** 0.5"),
    ("softmax", "z.max(axis=1, keepdims=True)", "z.max(1)[:, None]"),
    ("train", "net[i] -= eta * g", "net[i] = net[i] - eta * g"),
    ("decay_step", "W - eta * (g + lam * W)", "(1 - eta * lam) * W - eta * g"),
    ("dropout", "r >= p", "r < 1 - p"),
]


def spanish(name):
    loaded = SimpleNamespace(root=ROOT / "widgets", sources=[Path(FIGURE_OF[name])])
    return Locale("es", CATALOGUES.exercise(loaded, "es"))


def told(name, text, locale):
    return unescape(re.sub("<[^>]*>", "", mark(exercise(name), text, PACKAGES, locale)["feedback"]))


@pytest.mark.parametrize(("name", "old", "new", "advice"), SLIPS)
def test_a_likely_slip_is_named_in_both_languages(name, old, new, advice):
    text, locale = altered(name, old, new), spanish(name)
    assert advice in told(name, text, Locale())
    assert told(name, text, locale)
    assert not locale.untranslated


@pytest.mark.parametrize(("name", "piece", "distortions"), DISTORTED)
def test_an_answer_that_is_right_only_for_tame_inputs_fails(name, piece, distortions):
    texts = {each: altered(name, piece, each.format(piece)) for each in distortions}
    assert [each for each, text in texts.items() if not told(name, text, Locale())] == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("forward", "u + a @ W", "(u + a @ W).tolist()"),
        ("backward", "dW, du, da", "[dW.tolist(), tuple(du), [*da]]"),
        ("relu", "a, slope", "a.tolist(), slope.tolist()"),
    ],
)
def test_lists_that_pass_for_arrays_train_the_network_as_arrays_do(name, old, new):
    def trained():
        net = own_training.untrained([3, 4, 2], 1)
        return np.concatenate(own_training.train(net, [(x, np.eye(2))], 0.1), axis=None)

    x, text = np.array([[1.0, -2, 3], [0.5, 2, -1]]), altered(name, old, new)
    assert told(name, text, Locale()) == ""
    expected = trained()
    with written(name, text):
        assert np.array_equal(trained(), expected)


@pytest.mark.parametrize(("name", "old", "new"), ALSO_RIGHT)
def test_another_right_answer_passes(name, old, new):
    assert told(name, altered(name, old, new), Locale()) == ""


@pytest.mark.parametrize("name", FIGURE_OF)
def test_the_code_fits_beside_its_figure_in_both_languages(name):
    locale = spanish(name)
    shown = f"{texts(name).starter}\n{texts(name, locale.translate).starter}"
    assert max(map(len, shown.split("\n"))) <= 45
    assert all(as_html(hint, locale) for hint in exercise(name).hints)
    assert not locale.untranslated


def test_each_lecture_has_two_to_four_and_each_stands_beside_its_figure():
    found = {"en": [], "es": []}
    for path in sorted((ROOT / "slides").glob("*/*.md")):
        slides = path.read_text(encoding="utf-8").split("\n---\n")
        blocks = [dict(re.findall(r"```(exercise|widget) (\w+)", slide)) for slide in slides]
        pairs = [(each["exercise"], each["widget"]) for each in blocks if "exercise" in each]
        assert 2 <= len(pairs) <= 4
        found[path.parent.name] += pairs
    assert found["en"] == found["es"] == list(FIGURE_OF.items())


def slopes(f, at):
    return optimize.approx_fprime(np.ravel(at), lambda v: f(v.reshape(np.shape(at))), 1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_the_solutions_against_scipy(seed):
    random = np.random.default_rng(seed)
    a, W, d, u = (random.normal(size=shape) for shape in [(5, 3), (3, 4), (5, 4), 4])
    x, y, z = a[:, 0], a[:, 1], 500 * d
    same = pytest.approx

    assert exercise("log_loss")(special.expit(x)) == same(-special.log_expit(x).mean())
    assert exercise("neuron")(x, y, 0.3) == same(special.expit(np.dot(x, y) + 0.3))
    assert exercise("softmax")(z) == same(special.softmax(z, axis=1))
    downhill = -0.1 * slopes(lambda t: np.mean((t[0] * x + t[1] - y) ** 2), u[:2])
    assert exercise("step")(*u[:2], x, y, 0.1) == same(u[:2] + downhill, abs=1e-5)
    downhill = -0.1 * slopes(lambda v: v @ y + 0.3 / 2 * v @ v, x)
    assert exercise("decay_step")(x, y, 0.1, 0.3) == same(x + downhill, abs=1e-5)

    def loss(a=a, W=W, u=u):
        return np.sum(d * exercise("forward")(a, W, u))

    dW, du, da = exercise("backward")(a, W, d)
    assert dW.ravel() == same(slopes(lambda v: loss(W=v), W), abs=1e-5)
    assert du == same(slopes(lambda v: loss(u=v), u), abs=1e-5)
    assert da.ravel() == same(slopes(lambda v: loss(a=v), a), abs=1e-5)


def test_the_loop_takes_the_steps_that_pytorch_does():
    run = json.loads(Path(__file__).with_name("training_reference.json").read_bytes())
    batches = own_training.in_batches(
        own_training.Examples(*map(np.array, (run["x"], run["y"]))), 4
    )
    net = own_training.train([*map(np.array, run["start"])], 2 * batches, 0.2)
    for ours, theirs in zip(net, run["end"], strict=True):
        assert ours == pytest.approx(np.array(theirs), abs=1e-9)
