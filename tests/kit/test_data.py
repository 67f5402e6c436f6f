"""A figure shows the data, or says what it does not show."""

import math
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pizarra as pz
from pizarra import Axis, Plot
from pizarra.kit.text import Locale
from tests.kit.pictures import Picture, html

X = np.arange(5)
UNDEFINED = "infinite or undefined"
seeded = settings(derandomize=True, max_examples=150, deadline=None)


class Series:
    """Like a pandas series or frame: it has a `mask` method, and lists something else."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, dtype)

    def __iter__(self):
        return iter("labels")

    def mask(self):
        raise AssertionError


def masked(values):
    return np.ma.masked_equal([-999 if v is None else v for v in values], -999)


CONTAINERS = [
    list,
    iter,
    Series,
    masked,
    lambda values: list(masked(values)),
    lambda values: masked(values)[:, None],
    lambda values: dict(enumerate(values)).values(),
    lambda values: [v if v is None else Decimal(v) for v in values],
    lambda values: np.array(values, float) + 0j,
]
values = st.none() | st.integers(-3, 12) | st.floats(-100, 1000).map(lambda v: round(v, 3))
axes = st.builds(
    Axis, limits=st.sampled_from([None, (0, 10), (9, 2), (1, None)]), log=st.booleans()
)


@seeded
@given(
    st.lists(st.tuples(values, values), min_size=1, max_size=6),
    st.sampled_from(CONTAINERS),
    axes,
    axes,
)
def test_every_dot_is_where_it_belongs_or_reported(points, container, x_axis, y_axis):
    given_x, given_y = map(list, zip(*points, strict=True))
    picture = Picture(Plot(pz.dots(container(given_x), container(given_y)), x=x_axis, y=y_axis))
    x, y = np.array(points, float).T
    undefined = np.isnan(x + y) | (x_axis.log & (x < 0)) | (y_axis.log & (y < 0))
    zero = (x_axis.log & (x == 0)) | (y_axis.log & (y == 0))
    drawn = [run[0] for run in picture.strokes("dots")]
    missed = 0
    for a, b in zip(x[~undefined & ~zero], y[~undefined & ~zero], strict=True):
        if drawn and np.allclose(
            drawn[0], (picture.pixel("x", a), picture.pixel("y", b)), atol=0.2
        ):
            drawn.pop(0)
        else:
            missed += 1
            assert x_axis.limits or y_axis.limits
    assert not drawn
    assert picture.reported() == missed + (zero & ~np.isnan(x + y)).sum()
    assert UNDEFINED in picture.words.replace("|", " ") or not undefined.any()


@seeded
@given(
    st.lists(values, min_size=1, max_size=6),
    st.sampled_from(CONTAINERS),
    st.sampled_from([0, 1.7e9]),
)
def test_a_line_passes_through_every_known_point_and_no_other(ys, container, offset):
    x, y = offset + np.arange(len(ys)) / 4, np.array(ys, float)
    picture = Picture(Plot(pz.line(x, container(ys))))
    drawn = np.concatenate([np.empty((0, 2)), *picture.strokes("stroke"), *picture.strokes("fill")])
    wanted = np.c_[picture.pixel("x", x), picture.pixel("y", y)][~np.isnan(y)]
    assert drawn[drawn[:, 0].argsort()] == pytest.approx(wanted, abs=0.2)
    assert (np.diff(wanted[:, 0]) > 50).all()


@seeded
@given(st.lists(values, min_size=1, max_size=6), st.sampled_from([0.1, 1, 25]), axes)
def test_every_bar_ends_at_its_value_or_is_reported(heights, gap, axis):
    x, y = gap * np.arange(len(heights)), np.array(heights, float)
    picture = Picture(Plot(pz.bars(x, masked(heights)), y=axis))
    boxes, y = picture.boxes("area").reshape(-1, 4), y[~np.isnan(y)]
    assert len(boxes) == len(y)
    assert (boxes[:-1, 0] + boxes[:-1, 2] < boxes[1:, 0]).all()
    has_place = (y > 0) | (not axis.log)
    ends = np.c_[boxes[:, 1], boxes[:, 1] + boxes[:, 3]][has_place]
    wrong = np.abs(ends - picture.pixel("y", y[has_place])[:, None]).min(axis=1) > 0.6
    assert picture.reported() == wrong.sum()
    if axis.log and not axis.limits:
        assert (boxes[has_place, 3] > 5).all()


@pytest.mark.parametrize(
    "make",
    [
        lambda v: Plot(pz.bars(X, v)),
        lambda v: Plot(pz.band(X, 0, v)),
        lambda v: Plot(pz.segments(X, 0, X, v)),
        lambda v: Plot(pz.histogram(v, shares=True)),
        lambda v: Plot(pz.point(0, v[2]), pz.hrule(v[2]), pz.annotation(0, v[2], "a")),
        lambda v: Plot(pz.image([v, v])),
        lambda v: pz.Gallery([[v, v]]),
    ],
)
def test_what_is_masked_is_missing(make):
    gappy = [1, 2, None, 4, 5]
    assert html(make(masked(gappy))) == html(make(np.array(gappy, float))) == html(make(gappy))


def test_a_band_has_a_gap_where_its_data_has():
    assert len(Picture(Plot(pz.band(X, 0, [1, 2, None, 4, 5]))).strokes("band")) == 2


def test_a_mark_keeps_the_values_that_it_was_given():
    y = np.arange(5.0)
    plot = Plot(pz.line(X, y))
    y *= 100
    assert Picture(plot).limits("y") == (0, 4)


@pytest.mark.parametrize(
    ("mark", "count"),
    [
        (pz.line(X, X + 20), 5),
        (pz.line(X, [1, 2, None, 30, 40]), 2),
        (pz.line(X, X**3), 0),  # it can be seen to leave
        (pz.curve(lambda x: x + 20), 1),
        (pz.segments(X, 20, X, 30), 5),
        (pz.band(X, 20, 30), 5),
        (pz.hrule(11), 1),
        (pz.point(0, 11), 1),
        (pz.annotation(0, 11, "a"), 1),
        (pz.histogram([1] * 11), 1),
        (pz.histogram({1, 2, 30}, [0, 5]), 1),
    ],
)
def test_what_the_limits_leave_out_is_counted(mark, count):
    assert Picture(Plot(mark, y=Axis("y", (0, 10)))).reported() == count


def test_a_plot_cropped_on_purpose_says_nothing():
    assert not Picture(Plot(pz.dots(X, X), y=Axis("y", (0, 1)), cropped=True)).reported()


@pytest.mark.parametrize(("given", "shown"), [((0, 1000), (1, 1000)), ((1000, 0), (1000, 1))])
def test_a_log_axis_from_zero_starts_at_the_data(given, shown):
    plot = Plot(pz.line(X, [1, 3, 10, 100, 1000]), y=Axis("y", given, log=True))
    assert Picture(plot).limits("y") == shown


@pytest.mark.parametrize(
    ("x", "ticks"),
    [
        (np.arange("2020", "2024", dtype="M8[Y]"), "2020|2021|2022|2023"),
        ([date(2024, m, 1) for m in (1, 2, 3)], "2024-01|2024-02|2024-03"),
        (
            np.array(["2024-02-28", "2024-02-29", "2024-03-01"], "M8[ns]"),
            "2024-02-28|2024-02-29|2024-03-01",
        ),
        ([datetime(1969, 5, 1, h) for h in (9, 10, 11)], "1969-05-01 09:00|10:00|11:00"),
        (
            [
                datetime(2024, 5, 1, 9, tzinfo=timezone(timedelta(hours=2))),
                datetime(2024, 5, 1, 9, tzinfo=UTC),
            ],
            "2024-05-01 09:00|10:00|11:00",
        ),
        ([timedelta(hours=h) for h in (0, 4, 8)], "0 h|1 h|2 h|3 h|4 h|5 h|6 h|7 h|8 h"),
        ([2019, 2020, 2021], "2019|2020|2021"),
        ([2019, 2020], "2019|2020"),
        (1.7e9 + X, "1.7×109|+1|+2|+3|+4"),
    ],
)
def test_an_axis_speaks_the_language_of_its_data(x, ticks):
    shown = Picture(Plot(pz.line(x, range(len(x))))).ticks("x")
    assert "|".join(shown).replace("\N{NO-BREAK SPACE}", " ") == ticks


@seeded
@given(st.datetimes(datetime(1700, 1, 1), datetime(2300, 1, 1)), st.floats(0, 10))
def test_a_dates_tick_stands_where_its_label_says(start, power):
    end = start + timedelta(seconds=10**power)
    picture = Picture(Plot(pz.line([0, 1], [start, end])))
    labels, day = picture.ticks("y"), ""
    assert len(labels) >= 2
    for label, element in zip(labels, picture.all("tick", "end"), strict=True):
        day = label.partition(" ")[0] if " " in label else day
        text = f"{day} {label}" if ":" in label and " " not in label else label
        moment = datetime.fromisoformat(text + "-01-01"[max(0, len(text) - 4) :])
        at = picture.pixel("y", (moment - datetime(1970, 1, 1)).total_seconds())
        assert float(element.get("y")) - 0.33 * 16 == pytest.approx(at, abs=0.2)


@seeded
@given(st.floats(-50, 50), st.floats(0.01, 50), st.sampled_from(["d", ".1f", ".0%", "+.2f", ".0e"]))
def test_a_formatted_tick_says_its_true_value(low, span, fmt):
    picture = Picture(Plot(y=Axis("", (low, low + span), fmt=fmt)))
    for label, element in zip(picture.ticks("y"), picture.all("tick", "end"), strict=True):
        plain = label.translate({ord("−"): "-", ord(","): "", ord("%"): "e-2"}).replace("×10", "e")
        at = picture.pixel("y", float(plain))
        assert float(element.get("y")) - 0.33 * 16 == pytest.approx(at, abs=0.2)


def test_columns_are_separate_lines():
    apart = Plot(pz.line(X, X, "a"), pz.line(X, 10 + X, "b"))
    for x, y in [(np.c_[X, X], np.c_[X, 10 + X]), (X, np.c_[X, 10 + X]), (X, [X, 10 + X])]:
        assert html(Plot(pz.line(x, y, ["a", "b"]))) == html(apart)


@pytest.mark.parametrize("hertz", [1, 17, 50, 160 / 3, 320 / 3])
def test_a_curve_has_all_its_waves(hertz):
    plot = Plot(pz.curve(lambda t: -np.cos(2 * np.pi * hertz * t)), x=Axis("t", (0, 3)))
    picture = Picture(plot)
    [stroke] = picture.strokes("stroke")
    crests = np.diff((stroke[:, 1] < picture.pixel("y", 0.9)).astype(int)) == 1
    assert crests.sum() == round(3 * hertz)


@pytest.mark.parametrize(
    ("f", "branches"), [(np.tan, 3), (math.tan, 3), (lambda x: 1 / (x - 1), 2)]
)
@pytest.mark.parametrize("limits", [None, (-5, 5)])
def test_a_curve_is_not_joined_across_a_pole(f, branches, limits):
    picture = Picture(Plot(pz.curve(f), x=Axis("x", (-4, 4)), y=Axis("y", limits)))
    assert len(picture.strokes("stroke")) == branches
    assert max(map(abs, picture.limits("y"))) <= 20


@pytest.mark.parametrize(
    ("f", "limits"),
    [(np.exp, (0, 25)), (lambda x: 9 * np.exp(-(((x - 2.1) / 0.01) ** 2)), (0, 10))],
)
def test_an_automatic_axis_holds_a_curve(f, limits):
    assert Picture(Plot(pz.curve(f), x=Axis("x", (1, 3)))).limits("y") == limits


@pytest.mark.parametrize(
    ("mark", "plain", "vector"),
    [
        (pz.curve, math.sin, np.sin),
        (pz.curve, math.sqrt, np.sqrt),
        (pz.curve, lambda x: x if x > 0 else 0, lambda x: np.maximum(x, 0)),
        (pz.heatmap, lambda x, y: np.sum([x, y]), np.add),
    ],
)
def test_a_function_of_single_numbers_is_drawn_alike(mark, plain, vector):
    first, second = (html(Plot(mark(f), x=Axis("x", (-1, 1)))) for f in (plain, vector))
    assert first == second


def test_an_image_is_upright_as_in_a_gallery():
    letter = np.array([[1, 0, 0], [1, 0, 0], [1, 1, 1]])
    placed = Picture(Plot(pz.image(letter, extent=(0, 1, 0, 700))))
    for picture in (Picture(Plot(pz.image(letter))), Picture(pz.Gallery(letter)), placed):
        assert (picture.ink() == letter).all()
    assert (placed.limits("x"), placed.limits("y")) == ((0, 1), (0, 700))


def test_an_images_rows_follow_a_log_axis():
    plot = Plot(pz.image([[1], [0]], extent=(0, 1, 1, 100)), y=Axis(log=True))
    assert Picture(plot).ink().mean() == pytest.approx(1 - math.log10(50.5) / 2, abs=0.01)


@pytest.mark.parametrize("ramp", ["ink", "sepia", "signed"])
def test_an_image_of_zeros_is_blank(ramp):
    assert not Picture(pz.Gallery([np.zeros((2, 2))], ramp=ramp)).ink().any()


def test_a_gallery_keeps_each_images_shape():
    boxes = Picture(pz.Gallery([np.eye(2), np.ones((1, 4))])).boxes("edge")
    assert boxes[:, 2] / boxes[:, 3] == pytest.approx([1, 4], rel=0.01)


@pytest.mark.parametrize(
    ("marks", "kind"),
    [
        ([pz.line(X, X, "A", color="ink"), pz.line(X, X, "B")], "stroke"),
        ([pz.line(X, X, name, dash="dashed") for name in "AB"], "stroke"),
        ([pz.line(X, X) for _ in range(24)], "stroke"),
        ([pz.bars(0, -1, name) for name in "ABCDEF"], "area"),
        ([pz.band(X, 0, X, name) for name in "AB"], "band solid"),
    ],
)
def test_series_do_not_look_alike(marks, kind):
    assert len({e.get("class") for e in Picture(Plot(*marks)).all(*kind.split())}) == len(marks)


@pytest.mark.parametrize(
    ("span", "bins"), [(2, None), (30, None), (30, 20), (100, None), (360, None)]
)
def test_flat_whole_numbers_make_a_flat_histogram(span, bins):
    [outline] = Picture(Plot(pz.histogram(np.arange(span).repeat(10), bins))).strokes("area")
    assert len(set(outline[1:-1, 1])) == 1


@pytest.mark.parametrize(
    "name", ["patient_7", "file_a.csv", "a_1.csv", "año_2", "a_b_c", "run2_b", "id_7"]
)
def test_a_name_is_not_a_subscript(name):
    assert Locale().phrase(name).html() == name


@pytest.mark.parametrize(
    "label", ["x_1", "CO_2", "∂L/∂w_1", "theta_0", "log_2", "rate_{1}", "is x_1."]
)
def test_a_symbol_has_its_subscript(label):
    assert "<sub>" in Locale().phrase(label).html()


def test_a_table_writes_what_it_is_given():
    row = [2019, np.ma.masked, date(2024, 1, 1), np.timedelta64(90, "m"), 1 - 2j, 12345]
    cells = [cell.text for cell in Picture(pz.Table([row])).root.iter("td")]
    assert cells == ["2019", "—", "2024-01-01", "90 min", "1.00 − 2.00i", "12,345"]
    assert html(pz.Table(Series([[1, 2]]))) == html(pz.Table([[1, 2]]))


def test_drawing_imports_nothing_more():
    program = """
import sys, numpy as np, pizarra as pz
from pizarra.kit.frame import Locale, render
before = set(sys.modules)
days = np.arange(3).astype("M8[D]")
plots = pz.Plot(pz.bars(days, [1, None, 2])), pz.Plot(pz.curve(np.tan), pz.histogram([1, 2]))
render(plots, Locale(), None)
print(set(sys.modules) - before)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
