import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.text import Locale


def plot(**options):
    return pz.Plot(pz.line([0, 1], [0, 1]), **options)


def equal(width, height):
    return plot(x=pz.Axis("x", (0, width)), y=pz.Axis("y", (0, height)), equal=True)


def table(rows, columns=2):
    return pz.Table([[1.5] * columns] * rows)


def diagram(layers, nodes):
    return pz.Diagram([[pz.Node("a")] * nodes] * layers, [])


def gallery(count):
    return pz.Gallery(np.ones((count, 8, 8)))


def sizes(*figure, size=(820, 408), held=None, narrow=False):
    """Each picture's width and height."""
    panels = render(list(figure), Locale(), size, held, narrow=narrow)["panels"]
    found = (re.match(r'<svg[^>]* viewBox="0 0 (\S+) (\S+)"', panel) for panel in panels)
    return [(int(each[1]), int(each[2])) for each in found if each]


def test_one_weight_shares_its_row_or_stack_by_weight_alone():
    assert sizes(plot(weight=3), table(1)) == [(600, 408)]
    assert sizes(equal(1, 9), pz.Stack(plot(), weight=3)) == [(200, 408), (600, 408)]
    assert sizes(pz.Stack(plot(), table(1)), size=(600, 408))[0][1] > 350
    assert sizes(pz.Stack(plot(weight=1), table(1)), size=(600, 408)) == [(600, 200)]


def test_on_a_phone_each_picture_has_the_room_unless_its_aspect_is_wider():
    stack = pz.Stack(plot(aspect=0.5), pz.Gallery([np.eye(2)], aspect=3), plot(aspect=1.5))
    assert sizes(plot(), stack, size=None) == [(366, 260), (366, 260), (366, 122), (366, 244)]


def test_a_plot_gives_way_to_each_row_of_a_table_and_each_wrapped_line():
    def left_by(panel):
        return sizes(pz.Stack(plot(), panel), size=(400, 500))[0][1]

    assert left_by(table(2)) - left_by(table(5)) == 3 * 29
    assert left_by(pz.Words("word")) - left_by(pz.Words("word " * 30)) > 50
    assert left_by(pz.Table([["word"]])) - left_by(pz.Table([["word " * 30]])) >= 40


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (equal(1, 2), equal(2, 1)),
        (table(3, 1), table(3, 12)),
        (gallery(1), gallery(9)),
        (diagram(2, 2), diagram(5, 2)),
        (pz.Words("word"), pz.Words("word " * 200)),
    ],
)
def test_wider_content_takes_width_from_its_neighbour(narrow, wide):
    assert sizes(plot(), narrow)[0][0] > sizes(plot(), wide)[0][0] + 50


@pytest.mark.parametrize(
    ("low", "tall"),
    [(equal(3, 1), equal(1, 1)), (gallery(6), gallery(18)), (diagram(2, 1), diagram(2, 4))],
)
def test_on_a_phone_a_picture_has_the_shape_of_its_content(low, tall):
    lower, taller = (sizes(each, size=(366, 400), narrow=True)[0][1] for each in (low, tall))
    assert lower + 50 < taller


def test_columns_hold_still_during_a_drag():
    held = {}
    first, second = (sizes(plot(), table(3, columns), held=held) for columns in (1, 12))
    assert first == second != sizes(plot(), table(3, 12))


PANELS = st.sampled_from(
    [
        *(plot(), plot(weight=0.2), equal(1e6, 1), plot(equal=True), diagram(1, 30)),
        *(gallery(0), gallery(7), pz.Table([]), table(40), pz.Words(), pz.Words("word " * 99)),
    ]
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(PANELS, min_size=1, max_size=3), max_size=4),
    st.none() | st.tuples(st.floats(0, 3000), st.floats(0, 2000)),
)
def test_any_panels_are_drawn_in_any_room(columns, size):
    drawn = sizes(*(pz.Stack(*column) for column in columns), size=size)
    assert len(drawn) == sum(bool(panel.aspect) for column in columns for panel in column)
    assert all(width > 0 and height > 0 for width, height in drawn)
