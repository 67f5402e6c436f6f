"""A wrong argument is drawn, or refused in our own words while the widget's line is running."""

import inspect
import math
import re
import traceback
from datetime import date, timedelta
from xml.etree import ElementTree

import numpy as np
import pytest

import pizarra as pz
from pizarra import Axis, Plot
from tests.kit.pictures import html

ODD = [
    *(None, True, -1, 0, 2.5, 10**400, 1e308, math.nan, math.inf, 1j, object(), len, date),
    *("", "abc", r"$\theta$", b"ab", pz.Text("a"), [], [None], [1], (1, 1), (0, 9), ["a", "b"]),
    *([[1, 2], [3]], [1, "a"], [[]], {1, 2}, {"a": 1}, {1: [2]}, range(3), np.array(2.0)),
    *(np.eye(3), np.ones((2, 2, 2)), np.zeros(3, "i4,f4"), np.ma.masked, np.ma.masked_all(3)),
    *(date(2024, 1, 1), timedelta(1), np.timedelta64(1, "Y"), np.datetime64("NaT", "D")),
    *(np.arange(3).astype("M8[D]"), [date(2024, 1, 1), 1, 2], [-1e308, 0, 1e308]),
    *("#0a0", "#12345g", r"$\oops$", "$x^$", ["a", "b", "a"], ["red", "#000", "red"], [0, 1, 1]),
    *([0.5, math.nan, 2], np.ones((2, 2, 3)), np.full((1, 1, 4), math.nan)),
]
THREE, NODES = [1, 2, 3], [[pz.Node()], [pz.Node()]]
CALLS = {
    pz.line: (THREE, THREE),
    pz.curve: (np.sin,),
    pz.segments: (THREE, 0, THREE, 1),
    pz.vrule: (1,),
    pz.dots: (THREE, THREE),
    pz.point: (1, 1),
    pz.handle: (1, 1),
    pz.annotation: (1, 1, "a"),
    pz.bars: (THREE, THREE),
    pz.histogram: (THREE,),
    pz.band: (THREE, 0, 1),
    pz.heatmap: (np.add,),
    pz.contours: (np.add, 1),
    pz.image: (np.eye(2),),
    pz.steps: (THREE, THREE),
    pz.density: (THREE,),
    pz.errorbars: (THREE, THREE, 1),
    pz.regions: (np.greater,),
    pz.Sound: (THREE, 8000),
    pz.SharedX: (Plot(pz.line(THREE, THREE)),),
    pz.Axis: (),
    pz.Plot: (),
    pz.Gallery: ([np.eye(2)],),
    pz.Table: ([[1]],),
    pz.Cell: (1,),
    pz.Words: ("a",),
    pz.Diagram: (NODES, []),
    pz.Node: (),
    pz.Edge: ((0, 0), (1, 0)),
    pz.Stack: (pz.Words("a"),),
}
HOLDERS = {
    pz.Mark: Plot,
    pz.Axis: lambda axis: Plot(pz.line(THREE, THREE), x=axis, y=axis),
    pz.Cell: lambda cell: pz.Table([[cell]]),
    pz.Node: lambda node: pz.Diagram([[node]], []),
    pz.Edge: lambda edge: pz.Diagram(NODES, [edge]),
}


def is_ours(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    return (
        isinstance(error, TypeError | ValueError)
        and "kit" in last.filename
        and last.line.startswith("raise")
    )


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_any_argument_is_drawn_or_plainly_refused(function):
    signature, faults = inspect.signature(function), []
    for name, parameter in signature.parameters.items():
        for odd in ODD:
            call = signature.bind(
                *CALLS[function], **({"drags": "p"} if function is pz.handle else {})
            )
            call.apply_defaults()
            call.arguments[name] = (odd,) if parameter.kind is parameter.VAR_POSITIONAL else odd
            try:
                with np.errstate(all="ignore"):
                    made = function(*call.args, **call.kwargs)
                    panel = HOLDERS.get(type(made), lambda panel: panel)(made)
            except Exception as error:
                faults += [] if is_ours(error) else [f"{name}={odd!r:.30}: {error!r}"]
                continue
            if not callable(odd):  # a function is called only when it is drawn
                for size in ((600, 400), None):
                    try:
                        drawn = html(panel, size)
                        ElementTree.fromstring(drawn)
                        assert not re.search(r'[" M-](nan|inf)[" ]', drawn)
                    except Exception as error:
                        faults.append(f"drawing {name}={odd!r:.30}: {error!r:.90}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [(pz.Field, ("a",)), (pz.Range, (0, 9, (2, 5))), (pz.Choice, ([1, 2.5],))],
)
def test_any_control_works_at_its_extremes_or_is_plainly_refused(function, arguments):
    signature, faults = inspect.signature(function), []
    for name in signature.parameters:
        for odd in ODD:
            call = signature.bind(*arguments)
            call.apply_defaults()
            call.arguments[name] = odd
            try:
                control = function(*call.args, **call.kwargs)
            except Exception as error:
                faults += [] if is_ours(error) else [f"{name}={odd!r:.30}: {error!r}"]
                continue
            for text in (control.default, *control.extremes()):
                assert control.canonical(text) == text
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("make", "fix"),
    [
        (lambda: pz.image(np.eye(3) * 1j), r"\.real"),
        (lambda: pz.histogram([1j]), r"\.real"),
        (lambda: pz.line({1, 2}, [1, 2]), "sorted"),
        (lambda: pz.line(THREE, np.eye(2)), "one length"),
        (lambda: pz.dots(np.ones((2, 3)), np.ones((3, 2))), "2×3 and 3×2"),
        (lambda: pz.line(10**18 + np.arange(3), THREE), "subtract its first value"),
        (lambda: pz.line(THREE, THREE, r"$\oops$"), r"cannot show \\oops"),
        (lambda: pz.Text("{x:2d}", x=1), "not a format"),
        (lambda: pz.bars(THREE, THREE, color=["red"]), "one for each"),
        (lambda: pz.heatmap(np.sin), r"f\(x, y\)"),
        (lambda: Plot(pz.point(date(2024, 1, 1), 0), pz.vrule(2024)), "mixes dates and numbers"),
        (lambda: Plot(pz.image(np.eye(5)), x=Axis("t", (0, 1)), y=Axis("Hz", (0, 700))), "extent="),
        (lambda: Plot(*(pz.bars(0, 1, name) for name in "ABCDEFGHIJKL")), "too many"),
        (lambda: pz.Diagram(NODES, [pz.Edge((0, 0), (1, 1))]), "counting from 0"),
    ],
)
def test_a_refusal_names_the_fix(make, fix):
    with pytest.raises((TypeError, ValueError), match=fix):
        make()


@pytest.mark.parametrize(
    ("f", "fix"),
    [
        (lambda x: 1j * x, r"\.real"),
        (lambda x: None, "add a return"),
        (lambda x: [x, x], "one number for each point"),
        (lambda x, y: x, r"a function f\(x\)"),
    ],
)
def test_a_functions_fault_is_laid_at_the_line_of_its_mark(f, fix):
    plot = Plot(pz.curve(f))
    with pytest.raises((TypeError, ValueError), match=fix) as caught:
        html(plot)
    steps = [step for step in traceback.extract_tb(caught.tb) if step.filename == __file__]
    assert steps[-1].line == "plot = Plot(pz.curve(f))"
