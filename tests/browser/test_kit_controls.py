"""A field, a range, a choice of numbers, shared axes and sound, with Python running."""

import pytest
from playwright.sync_api import expect

from tests.support.talk import open_speaker_view
from tests.support.visit import PHONE

DECK = {
    "slides/a.md": "## A\n\n```widget probe\n```",
    "static/deck.css": ":root { --gold: navy }",
    "widgets/probe.py": r"""
        import numpy as np
        import pizarra as pz

        @pz.widget
        def probe(
            span=pz.Range(0, 10, (2, 6), unit="s"),
            word=pz.Field("<b>a", most=8),
            rate=pz.Choice([500, 0.5, 8000], label=r"$\nu$"),
            level=pz.Slider(0, 10, 5),
        ):
            upper = pz.Plot(pz.density(span, pz.Text("{w}", w=word), bandwidth=1, color="gold"))
            lower = pz.Plot(pz.hrule(level, drags="level"), y=pz.Axis(rf"$\mu_{level}$", (0, 10)))
            return [
                pz.Stack(pz.SharedX(upper, lower), pz.Sound(np.zeros(2000), 500)),
                pz.Readout("total", rate * sum(span) + len(word)),
            ]
    """,
}


@pytest.fixture
def host(publish):
    return publish(DECK)


def test_links_keys_and_drags_reach_python(host, visit):
    opened = visit(host, "a/?probe.span=30,4&probe.rate=0.50&probe.word=%C3%B1%26%2Bx45678")
    widget, page = opened.widget("probe").wait(), opened.page
    assert widget.state() == {"span": "4,10", "rate": "0.5", "word": "ñ&+x4567"}
    assert widget.readouts() == {"total": 15}

    widget.control("word").fill("")
    page.keyboard.type("f z")  # keys that the lecture would otherwise take
    for _ in range(8):
        widget.control("span").last.press("ArrowLeft")
    widget.type("span", 1)
    assert widget.wait().readouts() == {"total": 0.5 * (1 + 4) + 3}

    grip = widget.element.locator(".grip")
    grip.hover()
    page.mouse.down()
    box = grip.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    assert "level" not in widget.state()
    page.mouse.move(box["x"], box["y"] - 200)
    page.mouse.up()
    assert widget.wait().state()["level"] == "10"

    page.wait_for_function("document.querySelector('audio').duration === 4")
    expect(widget.element.locator(".stroke.gold")).to_have_css("stroke", "rgb(214, 154, 14)")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_press_on_a_range_moves_the_nearer_end(host, visit, device):
    opened = visit(host, "a/", python=False, **device)
    widget, page = opened.widget("probe"), opened.page
    box = widget.control("span").first.bounding_box()
    press = page.touchscreen.tap if device else page.mouse.click
    for x in (box["x"] + 2, box["x"] + box["width"] - 2):
        press(x, box["y"] + box["height"] / 2)
    assert widget.state() == {"span": "0,10"}


def test_the_speaker_view_sets_them_in_the_room(host, visit):
    opened = visit(host, "a/", python=False)
    widget = opened.widget("probe")
    _, current = open_speaker_view(opened.page)
    current.locator("[name=word]").fill("x y")
    expect(widget.control("word")).to_have_value("x y")
    current.locator("[name=span]").last.press("ArrowRight")
    expect(widget.control("span").last).to_have_value("7")
