"""The course's exercises, and a student who gets one nearly right."""

from contextlib import contextmanager
from functools import cache
from importlib import import_module
from inspect import getsourcelines
from pathlib import Path

from pizarra.builder.widgets.starters import texts_of
from pizarra.kit.practice.use import using

FIGURE_OF = {
    "log_loss": "own_loss",
    "neuron": "own_neuron",
    "step": "own_descent",
    "savings": "own_savings",
    "forward": "own_forward",
    "backward": "own_backward",
    "relu": "own_relu",
    "he": "own_start",
    "softmax": "own_softmax",
    "train": "own_training",
    "decay_step": "own_decay",
    "dropout": "own_dropout",
}


def figure(name):
    return getattr(import_module(f"widgets.exercises.{name}"), name)


def exercise(name):
    return getattr(import_module(f"widgets.exercises.{FIGURE_OF[name]}"), name)


@cache
def texts(name, translate=str):
    function = exercise(name).function
    lines, first = getsourcelines(function)
    line = first + next(i for i, row in enumerate(lines) if row.startswith("def "))
    return texts_of(Path(function.__code__.co_filename), line, translate)


def altered(name, old, new):
    solution = texts(name).solution
    assert old in solution
    return solution.replace(old, new)


@contextmanager
def written(name, text):
    with using({exercise(name).file: text}) as use:
        yield use.called
