"""Nothing on a slide is out of the room's reach."""

import re

from playwright.sync_api import expect

from tests.support.long_talk import LECTURE
from tests.support.long_talk import long_talk as long_talk
from tests.support.talk import open_speaker_view, place

# The texts that a reader can see whole: those that a pointer finds at both ends, above the bar.
IN_SIGHT = """slide => [...slide.querySelectorAll("h2, li, p, th, .text")].filter((part) => {
    const range = new Range();
    range.selectNodeContents(part);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const y = (top + bottom) / 2;
    return [left + 1, right - 1].every((x) => part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.textContent.trim())"""


def in_sight(window):
    return window.locator("main section.present").evaluate(IN_SIGHT)


def open_long(visit, host, slide=0):
    page = visit(host, f"es/long/#/{slide}", python=False, reduced_motion="reduce").page
    page.evaluate("document.fonts.ready")
    return page


def test_the_clicker_shows_every_line_in_order_and_goes_back_the_same_way(visit, long_talk):
    page = open_long(visit, long_talk, 1)
    assert len(in_sight(page)) == 17  # shrinking is enough
    lines = re.findall(r"\w+\dx|lastterm|lastcell", LECTURE)
    for key, order in ("PageDown", lines), ("PageUp", lines[::-1]):
        seen, headed = {}, set()
        for _ in range(22):
            now = in_sight(page)
            seen |= dict.fromkeys(now if key == "PageDown" else now[::-1])
            if key == "PageDown" and place(page) not in headed:
                assert now[0] == page.locator(".present h2").text_content()
                headed.add(place(page))
            page.keyboard.press(key)
        assert set(lines) <= set(seen)
        in_a_column = [line for line in order if not line.startswith("last")]
        assert [text for text in seen if text in in_a_column] == in_a_column
    assert place(page) == 0


def test_a_slide_follows_its_content_and_stays_readable(visit, long_talk):
    page = open_long(visit, long_talk)
    text = page.locator(".present .sheet p")
    size = "p => 26 * p.getBoundingClientRect().width / p.offsetWidth"
    for height, least, most in (700, 19, 25), (3000, 18, 18.5), (40, 26, 26):
        text.evaluate("(p, height) => { p.style.height = height + 'px' }", height)
        page.wait_for_function(
            f"([p, least, most]) => ({size})(p) >= least && ({size})(p) <= most",
            arg=[text.element_handle(), least, most],
        )


def test_the_speaker_sees_and_moves_the_same_part_as_the_room(visit, long_talk):
    page = open_long(visit, long_talk, 2)
    speaker, current = open_speaker_view(page)
    expect(speaker.locator(".upcoming section h2")).to_have_text("Forty")
    speaker.keyboard.press("PageDown")
    speaker.keyboard.press("PageDown")
    expect(current.get_by_text("step1x")).to_be_in_viewport()
    expect(current.locator(".fragment.visible")).to_have_count(2)
    assert "Forty" not in in_sight(page)
    assert in_sight(speaker)[-3:] == in_sight(page)[-3:]
    current.locator(".sheet").hover()
    speaker.mouse.wheel(0, -2000)
    expect(page.locator(".present h2")).to_be_in_viewport()
