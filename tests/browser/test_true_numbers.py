"""Sliders that give what they show, and a page that does not pass off a wrong number as right."""

import math

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host

WIDGETS = """
    import sys
    import numpy as np
    from pizarra import Readout, Seed, Slider, widget

    SAME = Slider(0.0, 1.0, 0.5)

    @widget
    def sliders(
        angle=Slider(-np.pi, np.pi, 0.0),
        rate=Slider(0.01, 10.0, 1.0),
        months=Slider(0.0, 60.0, 12.0, step=5.0, unit="s"),
        year=Slider(1990.0, 2030.0, 2020.25, step=0.25),
        count=Slider(0, 1_234_567, 1_000_003, step=1000),
        gain=Slider(0.3, 2 * np.pi, 1.2345, log=True),
        size=Slider(3, 100, 8, log=True, step=2),
        alpha=SAME,
        beta=SAME,
    ):
        return [Readout("alpha", alpha, fmt=".2f")]

    @widget
    def sample(seed=Seed(7)):
        return [Readout("v", np.random.normal()), Readout("sum", np.arange(100_001).sum())]

    @widget
    def wrong(n=Slider(1, 9, 1)):
        return [Readout("v", n + 100 * (sys.platform == "emscripten"))]
"""
SLIDES = """
    ```widget sliders
    beta: 0.123
    goal: alpha < 0.5
    ```
    ---
    ```widget sample
    ```
    ---
    ```widget wrong
    goal: v > 50
    ```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"widgets/w.py": WIDGETS, "slides/a.md": SLIDES}
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("deck"), files)))
    yield host
    host.stop()


def test_a_slider_reaches_its_start_and_its_ends_and_shows_its_value(visit, site):
    widget = visit(site, "a/", python=False).widget("sliders")
    for name, low, shown, after, high in [
        ("angle", -math.pi, "0", 0.1, math.pi),
        ("rate", 0.01, "1", 1.1, 10),
        ("months", 0, "12", 17, 60),
        ("year", 1990, "2020.25", 2020.5, 2030),
        ("count", 0, "1000003", 1_001_003, 1_234_567),
        ("gain", 0.3, "1.2345", 1.25, 2 * math.pi),
        ("size", 3, "8", 16, 100),
        ("beta", 0, "0.123", 0.13, 1),
    ]:
        slider = widget.control(name)
        box = widget.element.locator(f"[data-control={name}] [type=text]")
        expect(box).to_have_value(shown)
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), name
        start = slider.evaluate("s => s.style.getPropertyValue('--at')")
        slider.press("ArrowRight")
        assert float(widget.state()[name]) == after
        slider.press("ArrowLeft")
        assert widget.state() == {}
        for key, end in [("End", high), ("Home", low)]:
            slider.press(key)
            assert float(widget.state()[name]) == end
        track = slider.bounding_box()
        slider.click(position={"x": 9 + float(start) * (track["width"] - 18), "y": 9})
        assert widget.state() == {}, name
    expect(widget.element.locator("[data-control=beta] label")).to_have_text("beta")


def test_a_typed_unit_is_honoured_or_refused(visit, site):
    widget = visit(site, "a/", python=False).widget("sliders")
    for name, typed, value in [
        ("alpha", "30 %", "0.3"),
        ("alpha", "0,7%", "0.007"),
        ("months", "30 s", "30"),
        ("months", "40 ms", "30"),
        ("rate", "2k", None),
    ]:
        assert widget.type(name, typed).state().get(name) == value


def test_numbers_are_true_or_say_that_they_are_not(visit, site):
    opened = visit(site, "a/?wrong.n=2")
    widget, goal = opened.widget("sliders"), opened.page.locator("[data-goal=sliders]")
    for typed, shown, met in [(0.4999, "0.4999", "true"), (0.5001, "0.50", "false")]:
        expect(widget.type("alpha", typed).wait().element.locator(".readout")).to_contain_text(
            shown
        )
        expect(goal).to_have_attribute("data-met", met)

    # The first is np.random.seed(7), then np.random.normal(), in CPython.
    expected = {"v": pytest.approx(1.690525703800356), "sum": 5_000_050_000}
    assert visit(site, "a/", python=False).widget("sample").readouts() == expected
    assert opened.widget("sample").wait().readouts() == expected
    assert opened.page.locator("[data-widget=sample] .doubt").count() == 0

    wrong = opened.widget("wrong").wait()
    expect(wrong.element.get_by_role("alert")).to_contain_text("v is 101 here, but was 1")
    expect(opened.page.locator("[data-goal=wrong]")).to_have_attribute("data-met", "false")
    wrong.type("n", 1).wait("error")
