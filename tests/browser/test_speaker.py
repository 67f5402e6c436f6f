"""The speaker view shows what the room sees, and either window drives both."""

import json
import time

import pytest
from playwright.sync_api import expect

from pizarra.builder.site.output import write_site
from tests.support.talk import place
from tests.support.talk import talk as talk


def open_speaker_view(page):
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    current = speaker.frame_locator("#current-slide iframe")
    expect(current.locator(".reveal.ready")).to_be_attached()
    return speaker, current


def test_both_windows_share_one_python(visit, talk):
    deck = visit(talk, "en/talk/#/plot")
    plot, page = deck.widget("plot"), deck.page
    plot.type("width", 4).wait()
    page.get_by_role("tab", name="Reading").click()

    speaker, current = open_speaker_view(page)
    notes = speaker.locator(".speaker-controls-notes .value")
    area = current.locator("[data-readout=area]")
    expect(area).to_have_attribute("data-value", "16")
    expect(current.locator("[data-widget=plot]")).to_have_attribute("data-state", "live")
    expect(current.get_by_role("tabpanel")).to_contain_text("Along the diagonal")
    expect(
        speaker.frame_locator("#upcoming-slide iframe").locator("section.present h2")
    ).to_have_text("A question")
    expect(speaker.locator(".timer")).not_to_have_text("00:00:00")
    expect(notes).to_contain_text("is 16 now")
    expect(notes.locator("math msup")).to_be_visible()
    expect(notes.locator(".katex-html")).to_be_hidden()

    current.locator("[name=width]").press("ArrowRight")
    expect(plot.control("width")).to_have_value("5")
    expect(area).to_have_attribute("data-value", "25")
    expect(notes).to_contain_text("is 25 now")
    plot.type("width", 6).wait()
    expect(area).to_have_attribute("data-value", "36")
    assert current.locator("#plot .figure").inner_html() == page.inner_html("#plot .figure")
    current.get_by_role("tab", name="Things to do").click()
    current.get_by_role("link", name="Widen it more").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("Widen it")
    expect(area).to_have_attribute("data-value", "64")

    deck.widget("count").type("limit", 5000)
    there, here = page.locator("[data-widget=count]"), current.locator("[data-widget=count]")
    expect(here.locator("[name=limit]")).to_have_value("5000")
    expect(here).to_have_attribute("data-stream", "playing")
    here.locator("[data-action=play]").click()
    expect(here).to_have_attribute("data-stream", "paused")
    expect(there).to_have_attribute("data-stream", "paused")
    page.wait_for_timeout(200)  # for a frame that was already being drawn
    reached = there.locator("[data-readout=n]").get_attribute("data-value")
    expect(here.locator("[data-readout=n]")).to_have_attribute("data-value", reached)

    speaker.reload()
    expect(here.locator("[data-readout=n]")).to_have_attribute("data-value", reached)
    expect(here).to_have_attribute("data-stream", "paused")
    expect(here).to_be_visible()
    there.locator("[data-action=play]").click()
    expect(here.locator("[data-action=play]")).to_have_attribute("aria-pressed", "true")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"1,2,3"}
    here.locator("[type=file]").set_input_files(file)
    expect(there.locator("[data-readout=size]")).to_have_attribute("data-value", "5")
    assert (len(page.workers), len(speaker.workers)) == (1, 0)


@pytest.mark.parametrize("source", ["served", "on disk"])
def test_the_clicker_works_in_the_speaker_view(visit, talk, tmp_path, source):
    page = visit(talk, "es/talk/", python=False).page
    if source == "on disk":
        write_site({n: c for n, c in talk.files.items() if not n.endswith(".wasm")}, tmp_path)
        page.goto((tmp_path / "es/talk/index.html").as_uri())
        page.wait_for_function("Reveal.isReady()")
    speaker, current = open_speaker_view(page)
    expect(speaker.get_by_role("heading", name="Notas")).to_be_visible()
    expect(speaker.locator("body")).to_have_css("display", "grid")
    speaker.keyboard.press("PageDown")
    expect(current.locator("section.present h2")).to_have_text("A square")
    assert place(page) == 1

    current.locator("[name=width]").press("PageDown")
    expect(current.locator("section.present h2")).to_have_text("A question")
    expect(current.locator("[name=width]")).to_have_value("3")
    speaker.keyboard.press("b")
    expect(page.locator(".pause-overlay")).to_be_visible()
    speaker.keyboard.press("?")
    expect(current.get_by_role("dialog", name="Teclas")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert place(page) == 2


def test_it_outlives_a_reload_of_the_room_and_follows_it_to_a_translation(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False)
    plot, page = deck.widget("plot"), deck.page
    speaker, current = open_speaker_view(page)
    page.reload()
    plot.type("width", 7)
    expect(current.locator("[name=width]")).to_have_value("7")

    page.get_by_role("link", name="ES", exact=True).click()
    expect(current.locator("html")).to_have_attribute("lang", "es")
    expect(current.locator("[name=width]")).to_have_value("7")
    sweep = "[data-action=sweep]"
    current.locator(sweep).click()
    expect(page.locator(sweep)).to_have_attribute("aria-pressed", "true")
    page.locator(sweep).click()
    expect(current.locator(sweep)).to_have_attribute("aria-pressed", "false")

    page.keyboard.press("d")
    expect(current.locator("html")).to_have_attribute("data-tool", "pen")
    current.locator("#plot h2").click()
    expect(page.locator("#plot .pen-strokes [d^=M]")).to_be_attached()
    current.get_by_role("tab", name="Terms").click()
    current.get_by_role("link", name="A later slide").click()
    expect(page.locator("section.present h2")).to_have_text("Counting")
    speaker.locator(".timer").click()
    speaker.keyboard.press("PageDown")
    expect(page.locator("section.present h2")).to_have_text("Drawing")


def test_its_keys_work_after_a_reload_in_which_the_scripts_come_slowly(visit, talk):
    page = visit(talk, "en/talk/#/count", python=False).page
    speaker, _ = open_speaker_view(page)
    # The speaker's window calls to the room once a second.
    page.route("**/classic/keys.js", lambda route: (time.sleep(2), route.continue_()))
    page.reload()
    speaker.locator(".timer").click()

    def pressed():
        speaker.keyboard.press("PageDown")
        page.wait_for_timeout(200)
        return page.locator("section.present h2").text_content() == "Drawing"

    assert any(pressed() for _ in range(50))


def test_other_windows_are_not_heard(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False)
    plot, page = deck.widget("plot"), deck.page
    _, current = open_speaker_view(page)
    with page.expect_popup() as popup:
        page.evaluate("open(location.href)")
    other = popup.value
    other.locator("[name=width]").press("End")
    other.keyboard.press("PageDown")
    other.evaluate(
        """jump => {
          const message = {lecture: location.pathname, id: "plot", state: {width: "9"}, hello: 1};
          for (const target of [opener, opener.open("", "reveal.js - Notes").frames[0]]) {
            for (const data of [message, {command: "last"}, jump]) target.postMessage(data, "*");
          }
        }""",
        json.dumps({"method": "slide", "args": [4]}),
    )
    plot.control("grid").click()  # arrives after all those
    expect(current.locator("[name=grid]")).to_be_checked()
    expect(current.locator("[name=width]")).to_have_value("3")
    expect(current.locator("section.present h2")).to_have_text("A square")
    assert (place(page), plot.state()) == (1, {"grid": "1"})
    expect(other.locator("[name=grid]")).not_to_be_checked()
