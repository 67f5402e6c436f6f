"""Our stand-in for ipywidgets, against the real library."""

import enum
import random

import ipywidgets as real
import numpy as np
import pytest

from pizarra.kit import interact as ours
from pizarra.kit.notebook.rich import without_scripts

Colour = enum.Enum("Colour", "red green")


def both(make):
    """The real input and its argument; then our controls, and the argument that they give."""
    given = []

    def shown(library):
        short, *default = make(library)

        def f(x):
            given.append(x)

        f.__defaults__ = (*default,) or None
        return library.interactive(f, x=short)

    [theirs] = shown(real).kwargs_widgets
    widget = shown(ours).out.make_figure()
    widget.function(**widget.arguments({}))
    return theirs, given[0], widget.controls, given[-1]


def assert_same_slider(make):
    theirs, expected, controls, argument = both(make)
    assert (argument, type(argument)) == (expected, type(expected))
    track = getattr(controls["x"], "track", controls["x"])
    low, high, step = theirs.min, theirs.max, theirs.step
    if isinstance(theirs, real.FloatLogSlider):
        low, high, step = (theirs.base**n for n in (low, high, step))
    assert (track.low, track.high, track.step, track.origin) == (low, high, step, low)


@pytest.mark.parametrize("seed", range(60))
def test_abbreviations_give_the_real_ranges_steps_and_starts(seed):
    chance = random.Random(seed)

    def number(low, high):
        return chance.choice([chance.randint(low, high), round(chance.uniform(low, high), 2)])

    low = number(-20, 20)
    short = chance.choice([number(-9, 9), (low, low + number(1, 50))])
    if isinstance(short, tuple) and chance.random() < 0.6:
        short += (number(1, 4),)
    default = [number(-30, 60)] if chance.random() < 0.5 else []
    assert_same_slider(lambda _: (short, *default))


@pytest.mark.parametrize(
    "text",
    [
        "IntSlider()",
        "FloatSlider()",
        "IntSlider(7, 0, 10, 3)",
        "IntSlider(min=5, max=9)",
        "IntSlider(value=2.7, min=0.5, max=9.9)",
        "FloatSlider(value=500, min=-1, max=1, step=0.25, continuous_update=False)",
        "FloatLogSlider()",
        "FloatLogSlider(value=8, base=2, min=-3, max=5, step=1)",
        "IntRangeSlider()",
        "IntRangeSlider(value=[3, 5], min=1, max=7)",
        "FloatRangeSlider(min=1, max=2, step=0.05)",
        "BoundedFloatText(value=3, min=1, max=4, step=0.5)",
        "BoundedIntText(value=3)",
        "Play(min=2, max=20)",
    ],
)
def test_sliders_do_too(text):
    assert_same_slider(lambda library: (eval(text, vars(library)),))


@pytest.mark.parametrize(
    "text",
    [
        "True,",
        "'hello',",
        "0,",
        "['a', 'b'],",
        "['a', 'b'], 'b'",
        "['a', 'b'], 'z'",
        "[1, 2.5, None], None",
        "[('one', 10), ('two', 20)], 20",
        "[(1, 2), (3, 4)],",
        "{'sine': np.sin, 'cosine': np.cos}, np.cos",
        "[np.sin, lambda x: x],",
        "range(3, 9), 5",
        "np.array([0.5, 1.5]),",
        "[True, False],",
        "['', 'a'],",
        "Colour,",
        "float,",
        "fixed([1, 2]),",
        "Checkbox(),",
        "ToggleButton(True),",
        "Dropdown(options=[3, 4], value=4),",
        "Dropdown(options=[3, 4], value=None),",
        "RadioButtons(options=['a', 'b'], index=1),",
        "ToggleButtons(options={'x': 1, 'y': 1}),",
        "Select(options=('a', 'b', 'c'), label='c'),",
        "SelectionSlider(options=[0.1, 1, 10], value=1),",
        "SelectionRangeSlider(options='abc', index=(1, 2)),",
        "SelectMultiple(options=['a', 'b', 'c'], value=['a', 'c']),",
        "SelectMultiple(options=['a', 'b']),",
        "IntText(4),",
        "FloatText(value=1e-3),",
        "Text(),",
        "Textarea('a\\nb'),",
        "ColorPicker(),",
        "DatePicker(),",
        "IntSlider(min=3, max=3),",
    ],
)
def test_every_input_starts_with_the_real_argument(text):
    _, expected, _, argument = both(
        lambda library: eval(text, {**vars(library), "np": np, "Colour": Colour})
    )
    assert (argument, type(argument)) == (expected, type(expected))


def test_options_are_spelled_in_a_link_as_their_labels_or_numbers():
    def options(short):
        return [*both(lambda _: (short,))[2]["x"].options]

    assert options({"sine": np.sin, "cosine": np.cos}) == ["sine", "cosine"]
    assert options([("one", 10), ("two", 2.5)]) == ["10", "2.5"]
    assert options([lambda: 0, lambda: 1]) == ["0", "1"]  # and never an address in memory


def test_a_description_is_the_label_whatever_its_tex():
    def label(words):
        return both(lambda library: (library.IntSlider(description=words),))[2]["x"].label

    assert label("Mass:") == "Mass"
    assert label(r"\(\alpha\)") == r"$\alpha$"
    assert label(r"$\nosuch{x}$") == "nosuch{x}"


def test_a_linked_play_runs_its_slider():
    play, slider = ours.Play(max=50, interval=200), ours.IntSlider(max=50)
    ours.jslink((play, "value"), (slider, "value"))
    assert (
        ours.interactive_output(lambda t: t, {"t": slider}).make_figure().controls["t"].play == 10
    )


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("<table class=a><tr><td colspan=2>1 &lt; 2",
         '<table><tr><td colspan="2">1 &lt; 2</td></tr></table>'),
        ("<style>p {color: red}</style></div><b onclick='x()'>b", "<b>b</b>"),
        ("<a href='javascript:x()' style='background: url(//h)'>a</a>", "<a>a</a>"),
        ("<p style='color:red' title='\"><i>'>",
         '<p style="color:red" title="&quot;&gt;&lt;i&gt;"></p>'),
        ("<img src=x onerror=alert(1)>", None),
        ("<div id=chart></div><script>draw()</script>", None),
        ("<svg><animate onbegin=x() /></svg>", None),
    ],
)  # fmt: skip
def test_html_keeps_nothing_that_runs_or_fetches(html, shown):
    assert without_scripts(html) == shown
