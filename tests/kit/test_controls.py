import json
import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pizarra import (
    Button,
    Choice,
    Pad,
    Plot,
    Point,
    Readout,
    Seed,
    Slider,
    Toggle,
    dots,
    heatmap,
    line,
    widget,
)
from pizarra.kit.frame import readouts_of, render
from pizarra.kit.readouts import Goal
from pizarra.kit.text import Locale


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (Slider(0.0, 1.0, 0.5), "1e-1", 0.1),
        (Slider(0, 12, 1), "3.0", 3),
        (Slider(1, 256, 32, log=True, step=2), "128", 128),
        (Toggle(), "true", True),
        (Toggle(True), "0", False),
        (Choice(["a", "b"]), "b", "b"),
        (Seed(), "4294967295", 2**32 - 1),
        (Point((0, 2), (0, 2), (1, 1)), "1.5, 2", (1.5, 2.0)),
        (Button(), "1,1", (1.0, 1.0)),
    ],
)
def test_a_control_turns_text_into_its_argument(control, text, value):
    assert control.parse(text) == value
    assert type(control.parse(text)) is type(value)
    assert control.parse(control.canonical(text)) == value
    assert all(control.canonical(end) == end for end in control.extremes())


@pytest.mark.parametrize(
    ("control", "text", "cause"),
    [
        (Slider(0.0, 1.0, 0.5), "0,5", "write decimals with a point"),
        (Slider(0.0, 1.0, 0.5), "2", "outside 0 to 1"),
        (Slider(0.0, 1.0, 0.5), "nan", "outside"),
        (Slider(0, 12, 1), "1.5", "not a whole number"),
        (Slider(1, 256, 32, log=True, step=2), "33", "power of 2"),
        (Toggle(), "maybe", "not 1 or 0"),
        (Choice(["a", "b"]), "c", "not one of: a, b"),
        (Point((0, 2), (0, 2), (1, 1)), "1", "not a point"),
        (Pad(), "1,2,3", "a drawing"),
    ],
)
def test_a_bad_value_is_explained(control, text, cause):
    with pytest.raises(ValueError, match=cause):
        control.canonical(text)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Slider(0, 1, 2), "low ≤ value ≤ high"),
        (lambda: Slider(0, 1, 1, log=True), "above zero"),
        (lambda: Choice([(1, 2)]), "names or numbers"),
        (lambda: Choice({"slow": 1, "fast": 5}), "from each value to its label"),
        (lambda: widget(lambda rate: []), "'rate' needs a control"),
        (lambda: widget(lambda goal=Toggle(): []), "rename this control"),
        (lambda: widget(lambda go=Button(records="eta"): []), "must name a slider"),
        (lambda: next(widget(lambda: line([0], [0])).figures({})), "gave a Mark"),
        (lambda: next(widget(lambda: None).figures({})), "gave a NoneType"),
        (lambda: Plot([line([0], [0])]), "one by one"),
        (lambda: line([0, 1], [0, 1, 2]), "one length, not 2 and 3"),
        (lambda: line(np.zeros(200_001), 0), "at most 200,000"),
        (lambda: line([0, 1, 2], np.zeros((2, 2))), "one length"),
        (lambda: line([0], [1j]), "complex"),
        (lambda: line(["1.5"], [1]), "name positions with Axis"),
        (lambda: Plot(line([0], [1], 0.5)), "label is text"),
        (lambda: Plot(line([0], [1], color="rde")), "or one of: ink"),
        (lambda: Plot(x=(0, 1)), "An axis is a title"),
        (lambda: dots([0], [1], size=[-3]), "negative"),
        (lambda: heatmap(np.eye(2)), "use image"),
        (lambda: Readout("a", "overdamped"), "Words go in"),
        (lambda: Readout("a", np.complex128(1j)), "one real number"),
        (lambda: Readout("a", 1, fmt="%.2f").text(Locale()), "not a format such as"),
        (lambda: Locale().phrase(r"$\thet$"), "cannot show"),
        (lambda: next(widget(lambda: (yield from [])).figures({})), "without yielding"),
        (lambda: readouts_of([Readout("a", 1), Readout("a", 2)]), "Two readouts"),
    ],
)
def test_a_mistake_in_a_widget_names_its_fix(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_a_widget_is_still_a_plain_function():
    @widget
    def total(a=Slider(0, 9, 2), b=Slider(0, 9, 3), scale=10):
        return [Readout("total", scale * (a + b))]

    assert [total()[0].value, total(5)[0].value, total(b=0, scale=1)[0].value] == [50, 80, 2]


def test_an_argument_annotated_as_a_float_gets_decimals_and_a_label():
    @widget
    def swing(phi_0: float = Slider(0, 2, 1), turn_count=Slider(0, 2, 1)):
        return []

    assert [(c.step, c.label) for c in swing.controls.values()] == [
        (0.01, "phi_0"),
        (1, "turn count"),
    ]


@settings(derandomize=True)
@given(
    st.sampled_from([0.5, 40.0, -3.0, 0.0, 1e-6, 2.5e9]),
    st.floats(-1e-2, 1e-2),
    st.sampled_from(["<", "<=", ">", ">=", "==", "!="]),
    st.sampled_from(["", ".0f", ".2f", "+.1e", ".1%", ".2g"]),
)
def test_the_digits_shown_are_on_the_same_side_of_a_goal_as_the_number(target, off, sign, fmt):
    readout, goal = (
        Readout("v", target + off * (abs(target) or 1), fmt=fmt),
        Goal("v", sign, target),
    )
    frame = render([readout], Locale(), None, goal=goal)
    text = frame["readouts"]["v"]["html"].replace("×10<sup>", "e").replace("−", "-")
    digits = re.sub("</sup>|,|%", "", text)
    shown = Decimal(digits) / (100 if "%" in text else 1)
    assume(abs(off) > 1e-9 or off == 0)
    assert frame["met"] == eval(f"shown {sign} Decimal('{target}')", globals(), {"shown": shown})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Slider(0, 5, 1, label=r"$\muu$"), "cannot show"),
        (lambda: Slider(0, 5, 1, unit=r"$\Ohm$"), "cannot show"),
        (lambda: Choice({"a": r"$\alfa$"}), "cannot show"),
        (lambda: Slider(0, np.inf, 1), "finite number"),
        (lambda: Slider("0", "5", "1"), "finite number"),
        (lambda: Slider(0, 5, 1, stops=[2]), "each stop a label"),
        (lambda: Toggle(label=3), "label is text"),
        (lambda: Choice("abc"), "list of names"),
        (lambda: Seed(-1), "outside 0"),
        (lambda: Point(0, 1, (0, 0)), "three pairs"),
        (lambda: Pad([(0.1, 0.2)]), "list of strokes"),
        (lambda: Readout(1.5, "mean"), "name first"),
        (lambda: widget("frames/*"), "data="),
    ],
)
def test_a_mistake_in_a_control_is_explained_where_it_is_made(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_numpys_own_numbers_make_controls_that_the_page_can_read():
    ends = np.arange(3)
    for control in (Slider(*ends[[0, 2, 1]], step=ends[1]), Point(ends[:2], ends[1:], ends[:2])):
        assert json.loads(json.dumps(control.settings()))


@pytest.mark.parametrize("value", [49, np.float64(0.25), "<b>seven</b>"])
def test_a_plain_value_is_shown_as_interact_shows_it(value):
    [panel] = render(next(widget(lambda: value).figures({})), Locale(), (800, 400))["panels"]
    assert str(value).replace("<", "&lt;").replace(">", "&gt;") in panel
