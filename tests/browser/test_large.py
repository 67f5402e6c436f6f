"""The large view, and the slide beside the editor."""

from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.decks import ROOT
from tests.support.talk import WIDGETS, centre, drag, open_speaker_view, place
from tests.support.visit import PHONE

LECTURES = sorted(path.stem for path in (ROOT / "slides" / "es").glob("*.md"))
PANELS = """
    from pizarra import Plot, Slider, Stack, line, widget

    @widget
    def tower(floors=Slider(2, 6, 6)):
        return [Stack(*(Plot(line([0, 1], [0, n]), title=f"Floor {n}") for n in range(floors)))]
"""
LECTURE = r"""
    ## A square

    ```widget plot
    goal: area > 50
    ```

    Its area, $a_i = w^2$, is `=plot.area`.

    ### Things to do
    1. [Widen it](?plot.width=5) a little.

    ---

    ## A tower

    ```widget tower
    ```
"""
TWO_PANELS = WIDGETS.replace(
    '[figure, Readout("area"', '[figure, Plot(line([0, 1], [0, width])), Readout("area"'
)
DECK = {"widgets/talk.py": TWO_PANELS, "widgets/tower.py": PANELS, "slides/one.md": LECTURE}


@pytest.fixture
def host(publish):
    return publish(DECK)


def expect_legible(page):
    """Waits, since the figure is drawn again a moment after its room changes."""
    page.add_script_tag(path=Path(__file__).with_name("large.js"))
    try:
        page.wait_for_function("!faultsOfLargeView().length", polling=50)
    except PlaywrightTimeout:
        assert page.evaluate("faultsOfLargeView()") == []


def panels(within):
    return within.locator("section.present .panel:visible")


@pytest.mark.parametrize("lecture", LECTURES)
def test_every_widget_of_the_course_can_be_read_from_the_back(visit, course, lecture):
    deck = visit(course, f"es/{lecture}/")  # Spanish is the longer
    deck.page.keyboard.press("z")
    for widget in map(deck.widget, deck.page.evaluate("[...pizarra.widgets.keys()]")):
        widget.wait()
        expect_legible(deck.page)


def test_a_click_shows_a_panel_alone_unless_it_is_the_widgets_own(visit, host):
    deck = visit(host, "one/")
    plot, page = deck.widget("plot").wait(), deck.page
    page.get_by_role("button", name="Large view").click()
    expect_legible(page)
    expect(page.get_by_role("tabpanel")).to_be_hidden()
    expect(page.locator(".message")).to_be_in_viewport(ratio=1)
    expect(page.locator(".goal")).to_be_in_viewport(ratio=1)

    x, y = centre(page.locator("#plot [data-sets]"))
    for _ in range(2):  # the second changes nothing, and is still the dot's
        page.mouse.click(x + 15, y)
    page.locator("#plot .grip").click()
    assert plot.wait().state()["width"] == "9"
    assert page.evaluate("pizarra.widgets.get('plot').only") is None

    panels(page).last.click()
    expect(panels(page)).to_have_count(1)
    expect_legible(page)
    assert panels(page).bounding_box()["width"] > 1200
    for way_back in (
        panels(page).click,
        page.get_by_role("button", name="All panels").click,
        lambda: page.keyboard.press("0"),
        lambda: page.keyboard.press("Escape"),
    ):
        way_back()
        expect(panels(page)).to_have_count(2)
        page.keyboard.press("2")
        expect(panels(page)).to_have_count(1)
    page.keyboard.press("z")
    expect(panels(page)).to_have_count(2)
    expect(page.get_by_role("tabpanel")).to_be_visible()

    # The editor leaves the figure its size, in the large view and out of it.
    page.locator("#plot [data-action=code]").click()
    page.wait_for_function("Reveal.getScale() > 0.99 && Reveal.getConfig().width < 1280")
    page.get_by_role("button", name="Large view").click()
    expect_legible(page)
    edge = page.locator(".editor").bounding_box()["x"]
    assert plot.element.evaluate("w => w.getBoundingClientRect().right") < edge
    page.keyboard.press("PageDown")
    expect(page.locator(".editor")).to_be_hidden()

    # Six plots cannot be read together, so they come one at a time.
    expect(panels(page)).to_have_count(1)
    page.keyboard.press("6")
    expect(panels(page)).to_contain_text("Floor 5")
    expect_legible(page)


def test_before_python_it_works_with_moves_the_pen_and_the_speaker_view(visit, host):
    deck = visit(host, "one/", python=False)
    plot, page = deck.widget("plot"), deck.page
    speaker, current = open_speaker_view(page)
    speaker.keyboard.type("zm")
    expect(current.get_by_role("tabpanel")).to_be_hidden()
    speaker.keyboard.press("PageDown")
    expect(plot.control("width")).to_have_value("5")
    panels(current).last.click()
    for screen in page, current:
        expect(panels(screen)).to_have_count(1)

    page.keyboard.press("d")
    drag(page, (400, 200), (600, 300))
    assert centre(page.locator(".pen-strokes path")) == pytest.approx((500, 250), abs=1)
    expect(current.locator(".pen-strokes")).to_be_visible()
    for key, is_drawn in ("0", False), ("2", True):  # a drawing stays with what it points at
        page.keyboard.press(key)
        for screen in page, current:
            expect(screen.locator(".pen-strokes")).to_be_visible(visible=is_drawn)

    page.reload()
    expect(page.get_by_role("button", name="Large view")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tabpanel")).to_be_visible()
    assert (place(page), page.evaluate("Reveal.isOverview()")) == (0, False)


def test_on_a_phone_no_line_of_code_wraps(visit, host):
    page = visit(host, "one/", python=False, **PHONE).page
    page.locator("#plot [data-action=code]").dispatch_event("click")
    expect(page.locator(".cm-line").first).to_be_visible()
    heights = page.locator(".cm-line").evaluate_all("all => all.map(line => line.offsetHeight)")
    assert max(heights) < 1.5 * min(heights)
    assert page.locator(".cm-scroller").evaluate("s => s.scrollWidth > s.clientWidth")
