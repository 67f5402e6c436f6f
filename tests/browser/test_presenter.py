"""Overview, help, blackout, pen, laser and the QR code."""

from io import BytesIO
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.decks import ROOT
from tests.support.talk import centre, drag, place
from tests.support.talk import talk as talk
from tests.support.visit import OLD_PROJECTOR, PHONE


def screenshot(target):
    return Image.open(BytesIO(target.screenshot())).convert("RGB")


def test_the_overview_shows_every_slide_and_opens_one(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False)
    page, slides = deck.page, deck.page.locator(".slides > section")
    page.keyboard.press("o")
    for slide in slides.all():
        expect(slide.locator("h1, h2")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowDown")  # four to a row
    page.keyboard.press("Enter")
    assert (place(page), page.evaluate("Reveal.isOverview()")) == (4, False)

    page.keyboard.press("Escape")
    page.mouse.click(*centre(page.locator("[name=seed]")))
    assert (place(page), deck.widget("plot").state()) == (1, {})
    assert slides.nth(1).bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}


def test_blackout_covers_everything_until_the_next_click(visit, talk):
    page = visit(talk, "en/talk/#/plot", python=False).page
    page.keyboard.press("?")
    page.keyboard.press("b")
    expect(page.locator(".pause-overlay")).to_have_css("opacity", "1")
    assert screenshot(page).getcolors() == [(1280 * 720, (0, 0, 0))]
    page.keyboard.press("PageDown")
    assert (place(page), page.evaluate("Reveal.isPaused()")) == (1, False)
    for key in "q", "PageDown":
        page.keyboard.press(key)
    assert (place(page), page.locator("dialog[open]").count()) == (1, 0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_dialogs_are_translated_and_accessible(visit, talk, theme):
    page = visit(talk, "es/talk/#/plot", python=False, color_scheme=theme).page
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    slider = page.locator("[name=width]")
    slider.focus()
    for key, name in ("?", "Teclas"), ("q", "Pruébalo tú"):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=name)).to_be_in_viewport(ratio=1)
        assert page.evaluate("axe.run('dialog[open]').then(found => found.violations)") == []
        page.keyboard.press("Escape")
        expect(slider).to_be_focused()
    page.get_by_role("button", name="Teclas").click()
    page.get_by_role("button", name="Última diapositiva").click()
    assert place(page) == 4


def test_the_pen_keeps_to_its_slide_at_any_scale_and_leaves_controls_alone(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False, **OLD_PROJECTOR)
    plot, page = deck.widget("plot"), deck.page
    strokes = page.locator("#plot .pen-strokes path")
    dot = page.locator("#plot .wide [data-sets]")
    page.keyboard.press("d")
    x, y = centre(dot)
    drag(page, (x - 10, y - 5), (x + 10, y + 5))
    assert centre(strokes) == pytest.approx((x, y), abs=1)
    assert plot.state() == {}  # without the pen, this click would pick the dot

    drawn = strokes.get_attribute("d")
    plot.control("width").click()
    drag(page, centre(page.locator("#plot .wide .grip")), (x, y))
    assert plot.state().keys() == {"width", "at"}
    assert strokes.get_attribute("d") == drawn

    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function("Reveal.getScale() === 1.5")
    assert centre(strokes) == pytest.approx(centre(dot), abs=1.5)
    page.keyboard.press("PageDown")
    expect(strokes).to_be_hidden()
    page.keyboard.press("c")
    page.keyboard.press("PageUp")
    expect(strokes).to_be_visible()
    page.get_by_role("button", name="Erase", exact=True).click()
    expect(strokes).to_have_attribute("d", "")
    x, y = centre(dot)
    drag(page, (x + 8, y), (x + 10, y))  # a click, by a hand that slips
    assert plot.state()["width"] == "9"
    expect(strokes).to_have_attribute("d", "")


def test_the_laser_follows_the_mouse_and_clicks_go_through_it(visit, talk):
    deck = visit(talk, "en/talk/#/plot", python=False, **OLD_PROJECTOR)
    plot, page = deck.widget("plot"), deck.page
    page.keyboard.press("l")
    plot.control("seed").click()
    assert centre(page.locator(".laser")) == pytest.approx(centre(plot.control("seed")), abs=1)
    assert plot.state() == {"seed": "8"}
    page.keyboard.press("l")
    expect(page.locator(".laser")).to_be_hidden()


@pytest.mark.parametrize("screen", [{"color_scheme": "dark"}, PHONE], ids=["dark", "phone"])
def test_the_qr_code_opens_the_same_experiment(visit, talk, screen):
    talk.requests.clear()
    deck = visit(talk, "en/talk/?count.limit=9#/plot", python=False, **screen)
    page = deck.page
    deck.widget("plot").type("width", 6).control("seed").click()
    assert not any(path.endswith("qr.js") for path in talk.requests)
    page.get_by_role("button", name="Share this slide").click()
    expect(page.locator(".share .code path")).to_be_visible()
    [code] = zxingcpp.read_barcodes(screenshot(page))
    assert code.text == f"{talk.url}en/talk/?plot.seed=8&plot.width=6#/plot"
    expect(page.get_by_role("link", name=code.text)).to_be_visible()
    expect(page.get_by_text("works only on this computer")).to_be_visible()
    deck.open(code.text.removeprefix(talk.url))
    assert (place(page), deck.widget("plot").state()) == (1, {"width": "6", "seed": "8"})


def test_a_published_address_gets_no_warning_and_a_failed_download_is_retried(visit, talk):
    page = visit(talk, "en/talk/", python=False).page
    refused = ["qr.js", "worker.js"]

    def answer(route):  # from memory: this host does not exist
        path = urlsplit(route.request.url).path[1:]
        if path.rpartition("/")[2] in refused:
            return route.abort()
        kind = {"js": "text/javascript", "css": "text/css"}.get(path.rpartition(".")[2])
        return route.fulfill(body=talk.files.get(path, b""), content_type=kind or "text/html")

    page.route("https://lecturer.test/**", answer)
    page.goto("https://lecturer.test/en/talk/index.html")
    page.wait_for_function("Reveal.isReady()")
    page.keyboard.press("q")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    expect(page.get_by_text("works only on this computer")).to_be_hidden()
    refused.remove("qr.js")
    page.keyboard.type("qq")
    expect(page.locator(".share .code path")).to_be_visible()


def test_a_link_too_long_for_a_code_can_still_be_copied(visit, talk):
    address = f"en/talk/?sketch.strokes={','.join(['10,20,30,40'] * 300)}#/sketch"
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(talk, address, python=False, permissions=permissions).page
    page.keyboard.press("q")
    expect(page.get_by_text("too long for a QR code")).to_be_visible()
    expect(page.locator(".share .code")).to_be_hidden()
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == talk.url + address


def test_the_qr_dialog_says_what_the_link_leaves_behind(visit, talk):
    deck = visit(talk, "en/talk/#/count", python=False)
    page = deck.page

    def promises():
        page.get_by_role("button", name="Share this slide").click()
        said = page.locator(".share p:visible").all_text_contents()
        page.keyboard.press("Escape")
        return [words for words in ("the same", "edited code", "a file") if words in str(said)]

    assert promises() == ["the same"]
    file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": b"a\n1\n"}
    page.locator("#count [type=file]").set_input_files(file)
    expect(page.get_by_text("marks.csv")).to_be_visible()
    assert promises() == ["a file"]
    deck.widget("plot").element.locator("[data-action=code]").click()
    page.locator(".cm-content").press("Control+End")
    page.keyboard.type("# mine")
    page.get_by_role("button", name="Run").click()
    assert promises() == ["edited code"]
