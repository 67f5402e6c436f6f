"""Fingers on a phone: the course, and a deck that asks for more than a phone has."""

from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.decks import ROOT
from tests.support.fingers import Fingers, centre
from tests.support.visit import PHONE, SMALL_PHONES, TURNED_PHONE

LOOKS = Path(__file__).with_name("looks.js")
RULES = dict.fromkeys(["apart", "smallTargets"])
SUM = " + ".join(f"a_{{{i}}} x^{{{i}}}" for i in range(6))
CROWDED = {
    "widgets/crowd.py": f"""
        import pizarra as pz

        @pz.widget
        def crowd(
            {", ".join(f"k{i}=pz.Slider(0, 10, 1)" for i in range(12))},
            kind=pz.Choice(["first", "second", "third"]),
        ):
            if k0 > 9:
                raise ValueError("too much")
            return [
                pz.Plot(pz.line([0, 1], [0, k0]), title="Left"),
                pz.Plot(pz.line([0, 1], [0, k11]), title="Right"),
                pz.Table([["twice", pz.Readout("twice", 2 * k0)]]),
                *(pz.Readout(f"number_{{i}}", i * k0) for i in range(8)),
            ]
    """,
    "widgets/plain.py": """
        import pizarra as pz

        @pz.widget
        def plain(n=pz.Slider(0, 10, 1)):
            return [pz.Readout("square", n * n)]
    """,
    "slides/talk.md": f"""
        ## {"A heading that goes on and on, " * 4}and ends

        ```widget crowd
        goal: number_1 > 5
        ```

        {"A long message. " * 30}

        ### Experiments
        1. [The far end](?crowd.k11=7) moves one plot.
        2. [The near end](?crowd.k0=3) gives `=crowd.twice`.
        3. [Look right](?crowd.k0=6){{data-panel=2}} all the same.
        4. [Too far](?crowd.k0=10).

        ---

        ## Two at once

        ```widget crowd
        id: upper
        ```

        ```widget plain
        goal: square > 50
        ```

        ### Try it
        1. [Eight](?plain.n=8) is enough.

        ---

        ## Wide things

        $${SUM} = {SUM}$$

        $$\\frac{{{SUM} + b + c}}{{2}}$$

        ```python
        if ready:
            total = first_long_name + second_long_name + third_long_name
        ```
    """,
}


def faults_of(page, index):
    return page.evaluate("([i, rules]) => measure(i, rules)", [index, RULES])


@pytest.mark.parametrize("lecture", sorted(p.stem for p in (ROOT / "slides" / "en").glob("*.md")))
def test_every_experiment_is_on_one_screen_and_a_swipe_only_scrolls(visit, course, lecture):
    opened = visit(course, f"en/{lecture}/", python=False, **PHONE)
    page, fingers = opened.page, Fingers(opened)
    page.add_script_tag(path=LOOKS)
    page.evaluate("""window.changes = 0;
        for (const w of pizarra.widgets.values()) w.addEventListener("change", () => changes++);
        addEventListener("input", () => changes++, true)""")
    indices = page.evaluate(
        "Reveal.getSlides().flatMap((slide, i) => slide.matches('.widget-slide') ? i : [])"
    )
    faults = []
    for device in SMALL_PHONES[:3]:
        page.set_viewport_size(device["viewport"])
        for index in indices:
            faults += [f"{device['viewport']}: {fault}" for fault in faults_of(page, index)]
            slide = page.locator("section.present")
            sliders = slide.locator(".dock [type=range]").all()
            in_sight = (s for s in sliders if 0 < centre(s)[0] < device["viewport"]["width"])
            for slider in islice(in_sight, 1):
                top = slide.evaluate("slide => slide.scrollTop")  # past any exercise
                fingers.swipe(centre(slider, 0.8), 6, 60 if top else -60, flings=False)
                page.wait_for_function("top => Reveal.getCurrentSlide().scrollTop != top", arg=top)
                assert page.evaluate("changes") == 0
                slide.evaluate("slide => slide.scrollTop = 0")
    assert not faults, "\n".join(faults)


def test_a_crowded_deck(visit, publish):
    opened = visit(publish(CROWDED), "talk/", **SMALL_PHONES[0])
    page, fingers = opened.page, Fingers(opened)
    page.add_script_tag(path=LOOKS)
    crowd = opened.widget("crowd").wait()
    for device in reversed(SMALL_PHONES):
        page.set_viewport_size(device["viewport"])
        assert faults_of(page, 0) == []

    front = crowd.element.locator(".panel:visible")
    sentence = page.locator(".present .sentence")
    for button, words, panel, control in [
        ("Experiments", "1/4 The far end", "Right", "k11"),
        ("Next move", "gives 6", "twice", "k0"),
        ("Next move", "3/4 Look right", "Right", "k0"),
    ]:
        fingers.tap(centre(page.locator(".present .stepper").get_by_role("button", name=button)))
        expect(sentence).to_contain_text(words)
        crowd.wait()
        expect(front).to_contain_text(panel)
        for part in (sentence, front, crowd.control(control), page.locator(".present .goal")):
            expect(part).to_be_in_viewport(ratio=0.99)

    # A tap sets a slider, and the panel that it changes comes up.
    fingers.tap(centre(crowd.control("k0")))
    assert crowd.wait().readouts()["twice"] == pytest.approx(10, abs=0.2)
    expect(front).to_contain_text("Left")
    crowd.element.locator(".chooser").get_by_role("button", name="kind").tap()
    fingers.tap(centre(crowd.element.get_by_label("third")))
    assert crowd.state()["kind"] == "third"

    page.locator(".present .guide").get_by_role("link", name="Too far").tap()
    expect(crowd.element.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.locator(".present").get_by_role("button", name="Guide").tap()
    expect(page.locator(".present .message")).to_be_in_viewport(ratio=1)

    assert faults_of(page, 1) == []
    page.locator(".present .stepper").get_by_role("button", name="Try it").tap()
    for part in ("[data-readout=square]", "[name=n]", "[data-met=true]", ".sentence"):
        expect(page.locator(f".present {part}")).to_be_in_viewport(ratio=0.99)

    assert page.evaluate("measure(2, {sideways: null})") == []
    expect(page.locator(".present pre")).to_have_css("white-space", "pre")


def test_panels_take_turns_before_python_arrives(visit, publish):
    opened = visit(publish(CROWDED), "talk/", python=False, **SMALL_PHONES[1])
    crowd = opened.widget("crowd")
    expect(crowd.element.locator(".picture:visible")).to_contain_text("Left")
    Fingers(opened).tap(centre(crowd.element.get_by_role("button", name="Right")))
    expect(crowd.element.locator(".picture:visible")).to_contain_text("Right")
    assert len(crowd.readouts()) == 9


def test_dragging_keeps_the_slide_and_turning_loses_nothing(visit, sampler):
    opened = visit(sampler, "en/all/", **PHONE)
    page, fingers = opened.page, Fingers(opened)
    fingers.swipe((300, 200), -200)
    expect(page.locator(".count")).to_have_text("2 / 7")

    widget = opened.widget("everything").wait()
    widget.control("tau").scroll_into_view_if_needed()
    fingers.swipe(centre(widget.control("tau"), 0.75), -110)
    fingers.swipe(centre(widget.wait().element.locator("[data-drags=at]")), 150, -160)
    moved = widget.wait().readouts()
    assert moved["tau"] < 4
    assert moved["x"] > 6
    assert moved["y"] > 5

    for device in (TURNED_PHONE, PHONE):
        page.set_viewport_size(device["viewport"])
        expect(widget.element.locator("svg.narrow")).to_be_visible()
        assert widget.wait().readouts() == moved
        expect(page.locator(".count")).to_have_text("3 / 7")
    widget.control("seed").tap()
    expect(widget.element.locator("[data-readout=seed]")).to_have_attribute("data-value", "10")


@pytest.mark.parametrize("flick", ["slider", "slides", "pen"])
def test_a_tap_straight_after_a_flick_is_not_lost(visit, sampler, flick):
    device = {"has_touch": True} if flick == "pen" else PHONE
    opened = visit(sampler, "en/all/", python=False, **device)
    page, fingers = opened.page, Fingers(opened)
    slider = opened.widget("everything").control("tau")
    slider.scroll_into_view_if_needed()
    theme = centre(page.get_by_role("button", name="Light or dark"))
    if flick == "pen":
        page.keyboard.press("d")
        expect(page.locator("html")).to_have_attribute("data-tool", "pen")
    fingers.swipe(centre(slider, 0.75) if flick == "slider" else (300, 25), -200)
    fingers.tap(theme)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark", timeout=5000)


def test_a_finger_still_scrolls_wide_code_sideways(visit, publish):
    opened = visit(publish(CROWDED), "talk/#/2", python=False, **PHONE)
    code = opened.page.locator(".present pre")
    code.scroll_into_view_if_needed()
    Fingers(opened).swipe(centre(code, 0.75), -30)
    opened.page.wait_for_function(
        "[...document.querySelectorAll('.present *')].some(box => box.scrollLeft > 0)"
    )


def test_a_slider_that_plays_opens_with_its_button_in_sight(visit, course):
    race = visit(course, "en/1-learning/", python=False, **PHONE).widget("race")
    expect(race.element.locator("[data-action=sweep]")).to_be_in_viewport(ratio=0.99)
