"""A widget's own page, in a frame of another site."""

from playwright.sync_api import expect

from tests.support.host import Host
from tests.support.long_talk import long_talk as long_talk


def test_the_shared_frame_is_live_and_fits_any_size(visit, long_talk):
    opened = visit(long_talk, "es/long/?plot.width=5&index.width=6#/index", python=False)
    offer = opened.page.locator("dialog.share code")
    opened.page.keyboard.press("q")
    expect(offer).to_contain_text('/es/long/index-2.html?index.width=6"')
    opened.widget("plot")
    for key in "Escape", "q":
        opened.page.keyboard.press(key)
    expect(offer).to_contain_text('/es/long/plot.html?plot.width=5"')

    notes = Host({"notes.html": f"<!doctype html>{offer.text_content()}".encode()})
    long_talk.requests.clear()
    page = visit(notes, "notes.html").page
    notes.stop()
    frame = page.frame_locator("iframe")
    expect(frame.locator("[data-widget]")).to_have_attribute("data-state", "live")
    expect(frame.locator("[data-readout=area]")).to_have_attribute("data-value", "25")
    assert not any("reveal" in str(request) for request in long_talk.requests)
    for size in (320, 400), (600, 400), (900, 500), (1264, 700):
        page.locator("iframe").evaluate("(f, size) => { [f.width, f.height] = size }", size)
        for part in ".goal", ".figure", "[data-readout]", ".dock", "footer a":
            expect(frame.locator(part).first).to_be_in_viewport(ratio=0.99)
        assert frame.locator(".figure").bounding_box()["height"] > 130

    frame.locator("[data-control=width] [type=text]").fill("8")
    page.keyboard.press("Enter")
    expect(frame.locator(".goal")).to_have_attribute("data-met", "true")
    expect(frame.locator(".to-lecture")).to_have_attribute(
        "href", f"{long_talk.url}es/long/index.html?plot.width=8#/plot"
    )
