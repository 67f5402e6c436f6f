"""Every challenge names a number on the screen, starts open, and can be met in any sample."""

from functools import cache
from importlib import import_module

import numpy as np
import pytest

from pizarra.builder.markdown import read_lecture
from pizarra.kit.frame import readouts_of
from tests.support.decks import ROOT, readouts
from widgets.minibatch import SIZES
from widgets.models import samples

# The first few, and some that are unusually hard or easy for one widget or another.
SEEDS = [*range(9, 21), 101, 127, 142, 153, 197]


@cache
def challenges(language="en"):
    lectures = (read_lecture(path, ROOT)[0] for path in (ROOT / "slides" / language).glob("*.md"))
    blocks = (block for each in lectures for slide in each.slides for block in slide.widgets)
    return {block.id: block for block in blocks if block.goal}


def placed(name):
    """The widget, the arguments that its slide starts it with, and its goal."""
    block = challenges()[name]
    widget = getattr(import_module(f"widgets.{block.name}"), block.name)
    return widget, widget.arguments(block.values), block.goal


def is_met(name, **changes):
    widget, arguments, goal = placed(name)
    return goal.is_met(readouts(widget, **arguments | changes)[goal.readout])


def grid(*axes):
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(axes))


def best_curve(seed):
    t, _, churn, _ = samples.telco(70, seed)
    stops = grid(np.arange(-62, 1) * 0.004, np.arange(41) / 5)
    z = stops @ [t, np.ones(70)]
    wc, bc = stops[np.mean(np.logaddexp(0, z) - churn * z, axis=1).argmin()]
    return [{"wc": wc, "bc": bc}]


def best_line(seed):
    x1, x2, churn = samples.clouds(seed)
    stops = grid(np.arange(-60, 1, 2) / 20, [1, 3], np.arange(-60, 61) / 20)
    w1, w2, b = stops[np.mean((stops @ [x1, x2, np.ones(80)] > 0) == churn, axis=1).argmax()]
    return [{"w1": w1, "w2": w2, "b": b}]


def marked(name, control, readout):
    return lambda seed: [{control: readouts(placed(name)[0], seed=seed)[readout]}]


# For a seed, positions of the controls among which one should do.
ANSWERS = {
    "losses": best_curve,
    "capacity": marked("capacity", "degree", "best_degree"),
    "neuron_map": best_line,
    "gradient_flow": lambda _: [{"gain": gain} for gain in (1.45, 1.5, 1.4)],
    "valley": lambda _: [{"standardize": True, "eta": 0.3}],
    "minibatch": lambda _: [{"batch": batch} for batch in SIZES.tolist()],
    "churn": marked("churn", "tau", "best_tau"),
}


def test_both_languages_set_the_same_challenges():
    english, spanish = ({k: b.goal for k, b in challenges(each).items()} for each in ("en", "es"))
    assert english == spanish


@pytest.mark.parametrize("name", sorted(challenges()))
def test_the_number_to_beat_is_shown_and_starts_unbeaten(name):
    widget, arguments, goal = placed(name)
    figure = next(widget(**arguments)) if widget.streams else widget(**arguments)
    readout = readouts_of(figure)[goal.readout]
    assert readout.shown
    assert not goal.is_met(readout.value)


@pytest.mark.slow
@pytest.mark.parametrize("name", ANSWERS)
def test_a_new_sample_neither_meets_the_challenge_nor_puts_it_out_of_reach(name):
    for seed in SEEDS:
        assert not is_met(name, seed=seed), seed
        assert any(is_met(name, seed=seed, **answer) for answer in ANSWERS[name](seed)), seed


@pytest.mark.slow
@pytest.mark.parametrize("seed", [10, 11])
@pytest.mark.parametrize(
    ("name", "start", "answer"),
    [("symmetry", {}, {"init": "random"}), ("pairs", {"width": 256}, {"init": "he"})],
)
def test_nor_does_a_new_draw_of_the_weights(name, start, answer, seed):
    assert not is_met(name, seed=seed, **start)
    assert is_met(name, seed=seed, **start | answer)
