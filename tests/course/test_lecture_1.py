import operator

import pytest

from pizarra.builder.markdown import read_lecture
from tests.support.decks import ROOT, readouts
from tests.support.exercises import FIGURE_OF
from tests.support.moves import links, moves
from widgets.capacity import capacity
from widgets.churn import churn
from widgets.gradient_cloud import gradient_cloud
from widgets.gradient_flow import gradient_flow
from widgets.landscape import landscape
from widgets.losses import losses
from widgets.minibatch import minibatch
from widgets.net_backward import net_backward
from widgets.net_forward import net_forward
from widgets.neuron_forward import neuron_forward
from widgets.neuron_map import neuron_map
from widgets.race import race
from widgets.valley import valley

WIDGETS = [
    *(losses, capacity, neuron_map, neuron_forward, gradient_flow, net_forward, net_backward),
    *(landscape, valley, race, gradient_cloud, minibatch, churn),
]
each_widget = pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: widget.name)


@pytest.fixture(scope="module")
def goals():
    """By language, each slide's widgets and their goals."""
    found = {}
    for language in ("en", "es"):
        lecture, problems = read_lecture(ROOT / "slides" / language / "1-learning.md", ROOT)
        assert not problems
        found[language] = [{b.id: b.goal for b in slide.widgets} for slide in lecture.slides]
    return found


def test_both_languages_have_the_same_slides_and_goals(goals):
    assert goals["en"] == goals["es"]
    names = [name for slide in goals["en"] for name in slide if name not in FIGURE_OF.values()]
    assert names == [widget.name for widget in WIDGETS]


@each_widget
def test_moves_are_the_same_in_both_languages_and_work_in_any_order(widget):
    states = links(widget)
    assert states == links(widget, "es/1-learning")
    assert len({frozenset(state) for state in states}) == 1


@each_widget
def test_the_challenge_starts_open_and_can_be_met(widget, goals):
    (goal,) = (slide[widget.name] for slide in goals["en"] if widget.name in slide)
    meets = {"<": operator.lt, "<=": operator.le, ">": operator.gt}[goal.comparison]
    # The answer to net_forward's challenge is in the speaker's notes, and not among its moves.
    tries = [readouts(widget, x1=3, x2=-0.7)] if widget is net_forward else moves(widget)
    assert not meets(readouts(widget)[goal.readout], goal.target)
    assert any(meets(got[goal.readout], goal.target) for got in tries)


def test_accuracy_and_money_disagree_as_the_moves_say():
    *thresholds, dearer = moves(churn)
    assert [(move["accuracy"], move["savings"]) for move in thresholds] == [
        (0.7475, 12_720),
        (0.6775, 15_600),
        (0.6575, 960),
    ]
    assert dearer["savings"] < 0
    assert dearer["best_tau"] > thresholds[0]["best_tau"]
