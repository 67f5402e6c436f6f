"""Names on an axis, and plots that share one."""

import numpy as np
import pytest

import pizarra as pz
from pizarra import Axis, Plot
from tests.kit.pictures import Picture


def test_marks_agree_on_where_a_name_stands():
    picture = Picture(Plot(pz.bars(["b", "a"], [1, 2]), pz.dots(x=np.array(["c", "b"]), y=[1, 2])))
    assert picture.ticks("x") == ["b", "a", "c"]
    across = [dot[0, 0] for dot in picture.strokes("dots")]
    assert across == pytest.approx(picture.pixel("x", [2, 0]), abs=0.2)


def test_horizontal_bars_are_read_from_the_top():
    picture = Picture(Plot(pz.bars({"a": 1, "b": 2}.keys(), [1, 2], horizontal=True)))
    first, second = picture.boxes("area")
    assert picture.ticks("y") == ["a", "b"]
    assert first[1] < second[1]


@pytest.mark.parametrize("count", [3, 8, 11, 31])
@pytest.mark.parametrize("axis", "xy")
def test_bars_counted_from_zero_have_no_tick_below_it(count, axis):
    picture = Picture(Plot(pz.bars(range(count), np.ones(count), horizontal=axis == "y")))
    assert "0" in picture.ticks(axis)
    assert set(picture.ticks(axis)) <= set(map(str, range(count)))


def test_long_names_are_all_written_on_a_phone():
    names = [f"Province {letter}" for letter in "ABCDEFGH"]
    assert "|".join(names) in Picture(Plot(pz.bars(names, range(8))), size=None).words


@pytest.mark.parametrize("texts", [["10", "9.5"], ["2024-01-02", "2024-01-01"], ["1,5", ""]])
def test_numbers_left_as_text_are_not_taken_for_names(texts):
    with pytest.raises(TypeError, match="convert text"):
        pz.line(texts, [1, 2])


def test_shared_plots_line_up_and_write_their_axis_once():
    upper = Plot(pz.line([0, 4], [0, 90_000]), x="time")
    lower = Plot(pz.line([2, 10], [0, 1]), pz.dots([3, 4], 0, color=[0.5, 1]), weight=2)
    picture = Picture(pz.SharedX(upper, lower))
    groups = picture.root.findall("g[@data-x]")
    [scale] = {group.get("data-x") for group in groups}
    assert scale.split()[2:4] == ["0", "10"]
    (a, b), (c, d) = (map(float, group.get("data-y").split()[:2]) for group in groups)
    assert b < a < d < c
    assert c - d == pytest.approx(2 * (a - b), abs=0.5)
    assert picture.words.count("time") == picture.ticks("x").count("10") == 1


def test_axes_that_disagree_are_not_shared():
    with pytest.raises(ValueError, match="differ"):
        pz.SharedX(Plot(x=Axis("t", (0, 1))), Plot(x=Axis("t", (0, 2))))


def test_ticks_never_overprint_however_low_the_plot():
    rng = np.random.default_rng(0)
    for _ in range(150):
        axis = Axis(log=rng.random() < 0.3, ticks=range(1, 30) if rng.random() < 0.2 else None)
        plot = Plot(pz.line([0, 1], 10 ** rng.uniform(-2, 3, 2)), y=axis)
        ticks = Picture(plot, size=(400, rng.integers(50, 200))).all("tick", "end")
        assert (np.diff(sorted(float(tick.get("y")) for tick in ticks)) >= 15).all()
