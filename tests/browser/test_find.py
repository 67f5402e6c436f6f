"""The outline and the search."""

from playwright.sync_api import expect

from tests.support.long_talk import SLIDES
from tests.support.long_talk import long_talk as long_talk
from tests.support.talk import place
from tests.support.visit import SMALL_PHONES


def test_the_keyboard_finds_text_in_tabs_and_fragments(visit, long_talk):
    page = visit(long_talk, "es/long/", python=False).page
    rows = page.locator("dialog.find li")
    for key in "t", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(rows.locator("b")).to_have_text(list(SLIDES))
    page.keyboard.press("Enter")
    assert place(page) == 1

    page.keyboard.press("/")
    page.keyboard.type("whisper")  # a note, and letters that are also commands
    expect(page.get_by_text("Ninguna diapositiva dice eso")).to_be_visible()
    page.get_by_role("searchbox").fill("PINGUINO cancio\u0301n")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("<b>pingüino</b>")
    expect(rows.locator("mark")).to_have_text("pingüino")
    page.keyboard.press("Enter")
    expect(page.locator(".present").get_by_text("CANCIÓN")).to_be_visible()

    for word in "step3x", "after20x":
        page.keyboard.press("/")
        page.keyboard.type(word + "\n")
        found = page.locator(".present").get_by_text(word)
        expect(found).to_be_visible()
        expect(found).to_be_in_viewport(ratio=0.9)


def test_a_phone_has_it_in_the_bar(visit, long_talk):
    page = visit(long_talk, "es/long/", python=False, **SMALL_PHONES[0]).page
    page.get_by_role("button", name="Índice y búsqueda").tap()
    expect(page.get_by_role("searchbox")).not_to_be_focused()
    page.get_by_role("searchbox").fill("tip29x")
    page.locator("dialog.find li").tap()
    expect(page.locator(".present").get_by_text("tip29x")).to_be_in_viewport()
