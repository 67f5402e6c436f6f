"""The clicker and the deck's keys, with no Python."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.site.output import write_site
from tests.support.talk import place
from tests.support.talk import talk as talk

CONTROLS = [
    "[type=range]",
    "[data-control=width] [type=text]",
    "[data-control=at] input",
    "select",
    "[type=radio]",
    "[type=checkbox]",
    "[name=seed]",
    "[role=tab]",
]
VALUES = "all => all.map(input => [input.value, input.checked])"


@pytest.fixture
def deck(visit, talk):
    return visit(talk, "en/talk/#/plot", python=False)


def hold_forward(page):
    page.keyboard.down("PageDown")
    page.wait_for_timeout(850)
    for _ in range(3):
        page.keyboard.down("PageDown")  # repeats
    page.keyboard.up("PageDown")


@pytest.mark.parametrize("source", ["served", "on disk"])
def test_page_keys_change_slide_and_no_value_whatever_has_the_focus(deck, talk, tmp_path, source):
    page = deck.page
    if source == "on disk":
        write_site({n: c for n, c in talk.files.items() if ".wasm" not in n}, tmp_path)
        page.goto((tmp_path / "en/talk/index.html").as_uri())
        page.wait_for_function("Reveal.isReady()")
    inputs = page.locator("#plot :is(input, select)")
    before = inputs.evaluate_all(VALUES)
    for selector in CONTROLS:
        for key, slide in ("PageDown", 2), ("PageUp", 0):
            deck.widget("plot")
            page.locator(f"#plot {selector}").first.focus()
            page.keyboard.press(key)
            assert place(page) == slide, selector
            assert page.evaluate("document.activeElement === Reveal.getCurrentSlide()")
    assert inputs.evaluate_all(VALUES) == before


def test_arrows_move_only_the_focused_slider(deck):
    plot, page = deck.widget("plot"), deck.page
    plot.control("width").focus()
    for key in "ArrowRight", "ArrowUp", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    assert (place(page), plot.state()) == (1, {"width": "5"})
    for key in "PageDown", "ArrowRight", "ArrowRight":  # the second shows a fragment
        page.keyboard.press(key)
    assert (place(page), plot.state()) == (3, {"width": "5"})


def test_letters_work_after_touching_a_control_but_not_while_typing(deck):
    plot, page = deck.widget("plot"), deck.page
    for name in "width", "shape":  # in the list, B would also choose "bow"
        plot.control(name).focus()
        page.keyboard.press("b")
        assert page.evaluate("Reveal.isPaused()")
        page.keyboard.press(".")
        assert not page.evaluate("Reveal.isPaused()")
    assert plot.state() == {}

    field = page.locator("#plot [data-control=width] [type=text]")
    field.focus()
    page.keyboard.type("b.o n")
    expect(field).to_have_value("b.o n")
    page.locator("#plot [data-action=code]").click()
    page.locator("dialog [contenteditable=true]").click()
    page.keyboard.type("# bonsq ")
    expect(page.locator("dialog [contenteditable=true]")).to_contain_text("# bonsq")
    assert page.evaluate("[Reveal.isPaused(), Reveal.isOverview()]") == [False, False]
    assert place(page) == 1
    page.keyboard.press("PageDown")
    assert place(page) == 2


def test_the_clicker_alone_steps_through_the_moves(deck):
    plot, page = deck.widget("plot"), deck.page

    def after(key):
        page.keyboard.press(key)
        tab = page.locator("#plot [aria-selected=true]").text_content()
        return place(page), tab, plot.state().get("width")

    hold_forward(page)
    assert place(page) == 1
    expect(page.get_by_role("button", name="Move by move")).to_be_visible()
    assert after("PageDown") == (1, "Things to do", "5")
    assert after("PageDown") == (1, "Things to do", "8")
    assert after("PageUp") == (1, "Things to do", "5")
    assert after("PageUp") == (1, "Setup", None)
    assert after("PageUp") == (0, "Setup", None)
    assert [after("PageDown")[0] for _ in range(4)] == [1, 1, 1, 2]

    deck.open("en/talk/#/plot")  # the mode is remembered, and goes on from a move made by hand
    page.get_by_role("tab", name="Things to do").click()
    page.get_by_role("link", name="Widen it", exact=True).click()
    assert after("PageDown") == (1, "Things to do", "8")
    page.keyboard.press("m")
    assert after("PageUp") == (0, "Things to do", "8")

    page.keyboard.press("m")
    plot = deck.widget("plot")
    hold_forward(page)  # leaves the mode, and takes back the move that its press made
    assert (place(page), plot.state()) == (1, {"width": "8"})


def test_a_reload_keeps_the_place_and_nothing_floods_the_history(visit, talk):
    # To reveal.js, this query would be its own `width`.
    deck = visit(talk, "en/talk/?plot.width=9#/plot", python=False)
    plot, page = deck.widget("plot"), deck.page
    assert page.evaluate("Reveal.getConfig().width") == 1280
    entries = page.evaluate("history.length")
    box = plot.control("width").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=20)
    page.mouse.up()
    page.wait_for_url("**/?plot.width=1#/plot")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert page.evaluate("history.length") == entries
    page.reload()
    expect(page.locator(".present .fragment.visible")).to_have_text("Nine, to begin with.")
    expect(plot.control("width")).to_have_value("1")


def test_moves_keep_their_place_past_the_slide_and_through_a_reload(deck):
    plot, page = deck.widget("plot"), deck.page

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return place(page), plot.state().get("width")

    assert after("m", "PageDown", "PageDown", "PageDown") == (2, "8")
    assert after("PageUp", "PageDown") == (2, "8")
    assert after("PageUp", "PageUp") == (1, "5")
    page.reload()
    expect(page.get_by_role("tabpanel")).to_contain_text("Widen it")
    assert after("PageDown") == (1, "8")
    assert after("PageUp", "PageUp") == (1, None)

    assert after("PageDown", "PageDown") == (1, "8")
    plot.control("reset").click()
    assert after("PageDown") == (1, "5")
    deck.open("en/talk/#/plot")  # opened anew, it starts from the first
    assert after("PageDown") == (1, "5")


def test_each_button_of_the_clicker_leaves_the_overview(deck):
    page = deck.page
    for key in "PageDown", "PageUp", "b":
        page.keyboard.press("o")
        page.keyboard.press(key)
        assert (place(page), page.evaluate("Reveal.isOverview()")) == (1, False)
