"""Lecture 5's figures as its slides and moves set them."""

from functools import cache
from importlib import import_module
from types import SimpleNamespace

from pizarra.builder.markdown import read_lecture
from pizarra.kit.frame import readouts_of

from .decks import ROOT, last_figure
from .moves import links


@cache
def blocks():
    lecture, _ = read_lecture(ROOT / "slides" / "en" / "5-practice.md", ROOT)
    return {block.id: block for slide in lecture.slides for block in slide.widgets}


def placed(widget_id, move=None, **changes):
    """The widget, and its arguments after the move with that number."""
    block = blocks()[widget_id]
    widget = getattr(import_module(f"widgets.{block.name}"), block.name)
    link = links(SimpleNamespace(name=widget_id), "en/5-practice")[move - 1] if move else {}
    return widget, widget.arguments(block.values | link) | changes


def drawn(widget_id, move=None, **changes):
    """Its last figure. Tests that ask for the same one share a training."""
    widget, arguments = placed(widget_id, move, **changes)
    return _last_figure(widget, **arguments)


def shown(widget_id, move=None, **changes):
    readouts = readouts_of(drawn(widget_id, move, **changes))
    return {name: readout.value for name, readout in readouts.items()}


def meets_the_challenge(widget_id, **changes):
    goal = blocks()[widget_id].goal
    return goal.is_met(shown(widget_id, **changes)[goal.readout])


_last_figure = cache(last_figure)
