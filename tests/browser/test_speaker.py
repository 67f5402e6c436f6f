"""The speaker view shows what the room sees, and either window drives both."""

import time

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from pizarra.builder.site.output import write_site
from tests.support.decks import ROOT, write_deck
from tests.support.talk import LECTURE, TALK, open_speaker_view, place
from tests.support.talk import talk as talk


def test_both_windows_share_one_python(visit, talk):
    deck = visit(talk, "en/talk/#/plot")
    plot, page = deck.widget("plot"), deck.page
    plot.type("width", 4).wait()
    page.get_by_role("tab", name="Reading").click()

    speaker, current = open_speaker_view(page)
    notes = speaker.locator(".speaker-notes")
    area = current.locator("[data-readout=area]")
    expect(area).to_have_attribute("data-value", "16")
    expect(current.locator("[data-widget=plot]")).to_have_attribute("data-state", "live")
    expect(current.get_by_role("tabpanel")).to_contain_text("Along the diagonal")
    expect(speaker.locator(".upcoming").locator("section.present h2")).to_have_text("A question")
    expect(speaker.locator(".timer")).not_to_have_text("00:00:00")
    expect(notes).to_contain_text("is 16 now")
    expect(notes.locator(".katex-html .msupsub")).to_be_attached()
    expect(notes.locator(".katex-mathml")).to_have_css("position", "absolute")  # out of sight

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
        write_site({n: c for n, c in talk.files.items() if ".wasm" not in n}, tmp_path)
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
    expect(page.locator("[name=width]")).to_have_value("3")
    speaker.keyboard.press("b")
    expect(current.locator(".pause-overlay")).to_be_visible()
    expect(page.locator(".pause-overlay")).to_be_visible()
    speaker.keyboard.press("?")
    expect(speaker.get_by_role("dialog", name="Teclas")).to_be_visible()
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
    expect(speaker.locator("html")).to_have_attribute("lang", "es")
    expect(current.locator("[name=width]")).to_have_value("7")
    sweep = "[data-action=sweep]"
    current.locator(sweep).click()
    expect(page.locator(sweep)).to_have_attribute("aria-pressed", "true")
    page.locator(sweep).click()
    expect(current.locator(sweep)).to_have_attribute("aria-pressed", "false")

    page.keyboard.press("d")
    expect(speaker.locator("html")).to_have_attribute("data-tool", "pen")
    current.locator("#plot h2").click()
    expect(page.locator("#plot .pen-strokes [d^=M]")).to_be_attached()
    current.get_by_role("tab", name="Terms").click()
    current.get_by_role("link", name="A later slide").click()
    expect(page.locator("section.present h2")).to_have_text("Counting")
    speaker.locator(".timer").click()
    speaker.keyboard.press("PageDown")
    expect(page.locator("section.present h2")).to_have_text("Drawing")


def test_a_new_speaker_page_waits_until_the_room_has_heard_it(visit, talk):
    page = visit(talk, "en/talk/#/plot", python=False).page
    speaker, current = open_speaker_view(page)
    expect(current.locator("h2")).to_be_visible()
    page.evaluate("() => { window.hear = postMessage; window.postMessage = () => {} }")
    speaker.reload()
    speaker.evaluate("addEventListener('message', () => { window.heard = true })")
    page.evaluate("dispatchEvent(new Event('resize'))")
    speaker.wait_for_function("window.heard")
    assert speaker.locator(".waiting").is_visible()
    page.evaluate("() => { window.postMessage = hear }")
    expect(current.locator("h2")).to_be_visible()


def test_its_keys_work_after_a_reload_in_which_the_scripts_come_slowly(visit, talk):
    page = visit(talk, "en/talk/#/count", python=False).page
    speaker, _ = open_speaker_view(page)
    # The speaker's window keeps calling to the room meanwhile.
    page.route("**/lecture.js", lambda route: (time.sleep(2), route.continue_()))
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
        """() => {
          const widget = {id: "plot", state: {width: "9"}};
          const messages = [{hello: 1}, {command: "last"}, {widget}];
          for (const target of [opener, opener.open("", "pizarra-speaker")]) {
            for (const pizarra of messages) target.postMessage({pizarra}, "*");
            target.postMessage(JSON.stringify({method: "slide", args: [4]}), "*");
          }
        }"""
    )
    plot.control("grid").click()  # arrives after all those
    expect(current.locator("[name=grid]")).to_be_checked()
    expect(current.locator("[name=width]")).to_have_value("3")
    expect(current.locator("section.present h2")).to_have_text("A square")
    assert (place(page), plot.state()) == (1, {"grid": "1"})
    expect(other.locator("[name=grid]")).not_to_be_checked()


def test_it_shows_the_overview_when_the_room_does_and_then_each_fragment(visit, talk):
    page = visit(talk, "en/talk/#/plot", python=False).page
    speaker, current = open_speaker_view(page)
    speaker.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    assert (
        speaker.evaluate(
            "axe.run().then(({violations}) => violations.filter(v => v.impact != 'moderate'))"
        )
        == []
    )
    page.keyboard.press("o")
    slides = current.locator("section")
    expect(slides).to_have_count(5)
    for slide in slides.all():
        expect(slide.locator("h1, h2")).to_be_in_viewport(ratio=0.99)
    speaker.keyboard.press("ArrowLeft")
    expect(current.locator("section.present h1")).to_have_text("A talk")
    slides.nth(2).click()
    expect(slides).to_have_count(1)
    assert (place(page), page.evaluate("Reveal.isOverview()")) == (2, False)

    expect(speaker.locator(".upcoming .fragment")).to_be_visible()
    expect(current.locator(".fragment")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(current.locator(".fragment")).to_be_visible()
    expect(speaker.locator(".upcoming section h2")).to_have_text("Counting")


def test_after_a_redeploy_it_shows_the_rooms_version(visit, publish, tmp_path):
    host = publish(TALK)
    page = visit(host, "en/talk/#/plot", python=False).page
    rewritten = LECTURE.replace("A square", "A circle").replace("Whisper", "Shout")
    changes = {"slides/en/talk.md": rewritten, "static/deck.css": "p {}"}
    host.files = build_site(write_deck(tmp_path / "again", TALK | changes))
    speaker, current = open_speaker_view(page)
    expect(current.locator("h2")).to_have_text("A square")
    expect(speaker.locator(".speaker-notes")).to_contain_text("Whisper")
    page.reload()
    expect(current.locator("h2")).to_have_text("A circle")
    expect(speaker.locator(".speaker-notes")).to_contain_text("Shout")


def test_it_opens_offline_and_its_moves_and_ink_are_the_rooms(visit, publish):
    host = publish(TALK)
    deck = visit(host, "en/talk/#/plot", service_workers="allow")
    plot, page = deck.widget("plot"), deck.page
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "ready")
    host.refused.append("")
    page.keyboard.type("md")
    page.locator("#plot h2").click()
    speaker, current = open_speaker_view(page)
    expect(current.locator(".pen-strokes [d^=M]")).to_be_attached()
    expect(current.get_by_text("Move by move")).to_be_visible()
    current.get_by_role("tab", name="Things to do").click()
    current.get_by_role("link", name="Widen it", exact=True).click()
    speaker.keyboard.press("PageDown")  # goes on from the move made by hand
    expect(plot.control("width")).to_have_value("8")
    expect(current.locator("[aria-current=step]")).to_contain_text("Widen it more")
    expect(current.locator("[data-goal]")).to_have_attribute("data-met", "true")
    speaker.keyboard.press("c")
    expect(page.locator(".pen-strokes path")).to_have_attribute("d", "")


def test_it_shows_the_next_move(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False)
    speaker, _ = open_speaker_view(deck.page)
    move = speaker.get_by_role("complementary", name="Next move")
    expect(move).to_contain_text("Widen it a little.")
    move.get_by_role("link").click()
    expect(move).to_contain_text("2 / 2")
    assert deck.widget("plot").state() == {"width": "5"}
    speaker.keyboard.press("m")
    expect(speaker.get_by_text("After the moves")).to_be_visible()
    speaker.keyboard.press("PageDown")
    expect(move).to_be_hidden()


def test_a_blocked_pop_up_says_so(visit, talk):
    page = visit(talk, "es/talk/", python=False).page
    page.evaluate("() => { window.open = () => null }")
    page.keyboard.press("s")
    expect(page.get_by_text("ha bloqueado la vista del ponente")).to_be_in_viewport(ratio=1)
