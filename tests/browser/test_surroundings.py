"""A sandboxed frame, and a host that mislabels scripts: the page still reads, and says why."""

import pytest
from playwright.sync_api import expect

from tests.support.visit import PROJECTOR, SMALL_PHONES

SCREENS = {"en": PROJECTOR, "es": SMALL_PHONES[1]}
SANDBOX = {"en": "Python cannot start in a frame", "es": "Python no puede iniciarse en un marco"}
PLAIN = {"en": "serves .js files as text/plain", "es": "sirve los archivos .js como text/plain"}


@pytest.fixture
def framed(visit, sampler):
    def framed(path, language):
        sampler.files["notes.html"] = f"""<!doctype html><body style="margin: 0">
            <meta name="viewport" content="width=device-width">
            <iframe sandbox="allow-scripts" src="{path}"
                style="position: fixed; width: 100%; height: 100%; border: 0"></iframe>""".encode()
        # Playwright blocks service workers with a script, which would itself throw in there.
        page = visit(sampler, "notes.html", service_workers="allow", **SCREENS[language]).page
        return page, page.frames[1]

    return framed


@pytest.mark.parametrize("language", SCREENS)
def test_a_sandboxed_lecture_presents(framed, language):
    page, frame = framed(f"{language}/all/", language)
    expect(frame.get_by_text(SANDBOX[language])).to_be_in_viewport(ratio=0.99)
    assert frame.evaluate("pizarra.widgets.size")
    frame.locator("[data-action=theme]").click()
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("PageDown")
    expect(frame.locator(".count")).to_contain_text("2 /")
    expect(frame.locator(".present svg:visible").first).to_be_in_viewport()
    assert frame.evaluate("location.hash")
    for key in "mqszzbboo":  # the lecturer's tools, none of which may throw
        page.keyboard.press(key)
    frame.locator("a.home").click()
    expect(frame.locator(".front article")).to_be_visible()
    frame.wait_for_load_state()
    expect(frame.locator(".device")).to_be_hidden()


@pytest.mark.parametrize("language", SCREENS)
def test_a_sandboxed_widget_shows_its_still_frame(framed, language):
    _, frame = framed(f"{language}/all/decay.html", language)
    expect(frame.get_by_text(SANDBOX[language])).to_be_in_viewport(ratio=0.99)
    assert frame.evaluate("pizarra.widgets.size") == 1
    expect(frame.locator("[data-state=still] .figure svg:visible").first).to_be_in_viewport()
    dock, words = (
        part.bounding_box() for part in (frame.locator(".dock"), frame.locator(".in-sandbox"))
    )
    assert dock["y"] + dock["height"] <= words["y"]


@pytest.mark.parametrize("language", SCREENS)
@pytest.mark.parametrize("headers", [(), (("X-Content-Type-Options", "nosniff"),)])
def test_scripts_served_as_plain_text_are_named(visit, sampler, language, headers):
    def mislabel(name, answer):
        kind = "text/plain; charset=utf-8" if name.endswith(".js") else answer.type
        return answer._replace(type=kind, headers=headers)

    page = visit(sampler, "", **SCREENS[language]).page
    sampler.meddle = mislabel
    for path in "all/decay.html", "all/":
        page.goto(f"{sampler.url}{language}/{path}")
        expect(page.get_by_text(PLAIN[language])).to_be_in_viewport(ratio=0.99)
    if not headers:  # so that all but Python runs
        sampler.meddle = lambda _, answer: answer
        page.locator(".bar [data-action=retry]").click()
        expect(page.locator("[data-python]")).to_have_attribute("data-python", "ready")
