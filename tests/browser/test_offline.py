import random
import re

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import PREFIX, SIGN_IN

HAS_SNAPSHOT = "root => caches.match(`${root}snapshot`).then(Boolean)"


def version(n):
    return {
        "slides/mi año.md": f"## Version {n}\n\n```widget w\n```\n\n![pic](pic.svg)",
        "slides/pic.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="{n}" height="9"/>',
        "widgets/w.py": f"""
            from pizarra import Readout, Slider, widget

            @widget
            def w(x=Slider(0, 9, 0)):
                if x:
                    import statistics
                return [Readout("y", {n} + x)]
        """,
    }


def test_a_lecture_works_offline_and_is_always_one_whole_version(visit, publish, tmp_path):
    host = publish(version(10))
    opened = visit(host, "", service_workers="allow")
    page = opened.page
    page.evaluate(
        "caches.open('pizarra:/someone/other/').then(c => c.put('/x', new Response('kept')))"
    )

    warnings = []
    page.on("console", lambda message: message.type == "warning" and warnings.append(message.text))

    def shown():
        page.reload()
        number = opened.widget("w").wait().readouts()["y"]
        picture = page.get_by_alt_text("pic").evaluate("img => img.naturalWidth")
        return page.locator("h2:visible").text_content(), number, picture

    def is_ready():
        expect(page.locator("[data-offline]")).to_have_text("Ready offline")

    opened.open("mi año/")
    is_ready()

    # A redeploy arrives by the next reload, but the connection fails while it is being saved.
    host.files = build_site(write_deck(tmp_path / "deck", version(20)))
    host.refused.append("pizarra-offline.json")
    assert shown() == ("Version 20", 20, 20)
    expect(page.locator("[data-offline=unavailable]")).to_have_text("")
    host.refused[:] = [""]
    assert shown() == ("Version 10", 10, 10)
    is_ready()

    host.refused.clear()
    assert shown() == ("Version 20", 20, 20)
    is_ready()
    host.stalled.append("index.html")  # bad Wi-Fi: connected, but nothing comes
    page.reload()
    expect(page.locator("h2:visible")).to_have_text("Version 20")
    host.stop()
    opened.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert shown() == ("Version 20", 20, 20)
    assert opened.widget("w").type("x", 3).wait().readouts() == {"y": 23}
    page.locator("[data-action=code]").click()
    expect(page.locator(".cm-content")).to_contain_text("20 + x")
    assert page.evaluate("caches.match('/x').then(r => r.text())") == "kept"
    # Python was there to be resumed, and never gave that up.
    assert page.evaluate(HAS_SNAPSHOT, host.url)
    assert [text for text in warnings if "afresh" in text] == []
    page.locator(".editor [data-action=close]").click()
    page.get_by_role("link", name="All lectures").click()
    expect(page.get_by_role("link", name="Version 20")).to_be_visible()


def test_with_little_room_the_lecture_is_saved_and_not_the_snapshot(visit, publish):
    host = publish(version(10))
    opened = visit(host, "", service_workers="allow")
    room = {"origin": re.match(r"http://[^/]+", host.url)[0], "quotaSize": 30_000_000}
    opened.context.new_cdp_session(opened.page).send("Storage.overrideQuotaForOrigin", room)
    opened.open("mi año/")
    expect(opened.page.locator("[data-offline]")).to_have_text("Ready offline")
    assert not opened.page.evaluate(HAS_SNAPSHOT, host.url)


COURSE = {
    f"slides/{language}/{name}.md": f"# {name} {language}"
    for language in ("en", "es")
    for name in ("one", "two", "año 3")
}


def saved_count(opened, count, total=6):
    """Watches from the front page, in another tab, which it returns."""
    front = opened.context.new_page()
    front.goto(opened.host.url)
    expect(front.locator(".saving")).to_contain_text(f"{count} of {total}.")
    return front


def listings_asked(host):
    paths = (path.removeprefix(PREFIX) for path in host.requests)
    return [path.rpartition("/")[0] for path in paths if path.endswith("/pizarra-offline.json")]


def test_one_visit_to_a_plain_lecture_saves_the_course_once(visit, publish):
    host = publish(COURSE | version(10))
    opened = visit(host, "", service_workers="allow")
    opened.context.add_init_script(
        "if (navigator.storage) navigator.storage.persist = () => { window.asked = true }"
    )
    page = opened.open("es/two/").page
    front = saved_count(opened, 7, 7)
    expect(front.locator("article .saved:visible")).to_have_count(4)
    assert page.evaluate("window.asked")
    assert listings_asked(host)[:4] == ["es/two", "es/año 3", "es/one", "mi año"]

    host.requests.clear()
    with page.expect_response("**/pizarra-offline.json"):
        opened.open("en/one/")
    page.wait_for_load_state("networkidle")
    assert listings_asked(host) == ["en/one"]
    assert [path for path in host.requests if "/assets/" in path] == []

    host.stop()
    assert opened.open("mi año/").widget("w").type("x", 3).wait().readouts() == {"y": 13}
    expect(opened.open("es/one").page.locator("h1")).to_have_text("one es")


def test_saving_data_leaves_the_rest_to_the_front_page(visit, publish):
    host = publish(COURSE)
    opened = visit(host, "", service_workers="allow")
    opened.context.add_init_script(
        "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
    )
    page = opened.open("en/one/").page
    front = saved_count(opened, 1)

    host.refused.append("")
    opened.open("es/año 3/?a.b=1#/2")
    notice = page.get_by_role("alert").filter(has_text="Esa página no está guardada")
    expect(notice.get_by_role("listitem")).to_have_text(["one en (English)"])
    assert listings_asked(host) == ["en/one"]
    host.refused.clear()
    page.get_by_role("link", name="Volver a intentarlo").click()
    expect(page).to_have_url(re.compile(r"/es/a%C3%B1o%203/"))
    expect(front.locator(".saving")).to_contain_text("2 of 6.")

    host.meddle = lambda name, answer: SIGN_IN if name == "en/two/index.html" else answer
    front.get_by_role("button", name="Save them all").click()
    expect(front.locator(".saving")).to_contain_text("Some could not be saved")
    expect(front.locator(".saving")).to_contain_text("5 of 6.")

    host.stop()
    for path in ("en/two/", "handouts/one.pdf"):
        expect(opened.open(path).page.get_by_text("That page is not saved")).to_be_visible()
    page.locator(".unsaved").get_by_role("link", name="two es").click()
    expect(page.locator("h1")).to_have_text("two es")


def test_the_rest_waits_while_a_control_is_in_use(visit, publish):
    host = publish(COURSE)
    opened = visit(host, "", service_workers="allow")
    opened.context.add_init_script(
        "window.drag = setInterval(() => dispatchEvent(new Event('input')), 20)"
    )
    page = opened.open("en/one/").page
    expect(page.locator("[data-offline]")).to_have_text("Ready offline")
    front = saved_count(opened, 1)
    assert listings_asked(host) == ["en/one"]
    page.evaluate("clearInterval(drag)")
    expect(front.locator(".saving")).to_contain_text("6 of 6.")


def test_the_rest_waits_while_a_figure_plays(visit, publish):
    endless = """
        import pizarra as pz

        @pz.widget
        def w(x=pz.Slider(0, 9, 0)):
            yield [pz.Readout("y", x)]
            while x:
                yield [pz.Readout("y", x)]
    """
    files = {"slides/a.md": "```widget w\n```", "slides/b.md": "# b", "widgets/w.py": endless}
    host = publish(files)
    opened = visit(host, "", service_workers="allow")
    opened.context.add_init_script("setInterval(() => dispatchEvent(new Event('input')), 3000)")
    expect(opened.open("a/?w.x=1").page.locator("[data-offline]")).to_have_text("Ready offline")
    front = saved_count(opened, 1, 2)
    assert listings_asked(host) == ["a"]
    opened.widget("w").type("x", 0)
    expect(front.locator(".saving")).to_contain_text("2 of 2.")


@pytest.mark.parametrize("estimate", ["undefined", "async () => ({quota: 14e6, usage: 4e6})"])
def test_with_little_room_what_the_reader_opens_comes_first(visit, publish, estimate):
    noise = random.Random(0).randbytes
    files = {f"slides/{name}.md": f"# {name}\n\n[data]({name}.bin)" for name in "abcd"}
    sizes = {"a": 1, "b": 20_000_000, "c": 7_000_000, "d": 7_000_000}
    host = publish(files | {f"slides/{name}.bin": noise(size) for name, size in sizes.items()})
    opened = visit(host, "", service_workers="allow")
    opened.context.add_init_script(
        f"if (navigator.storage) navigator.storage.estimate = {estimate}"
    )
    room = {"origin": re.match(r"http://[^/]+", host.url)[0], "quotaSize": 14_000_000}
    opened.context.new_cdp_session(opened.page).send("Storage.overrideQuotaForOrigin", room)
    with opened.page.expect_response("**/d/pizarra-offline.json"):
        opened.open("a/")
    marks = saved_count(opened, 2, 4).locator("article:has(.saved:visible) h2")
    expect(marks).to_have_text(["a", "c"])
    assert (f"{PREFIX}b/b.bin" in host.requests) == (estimate == "undefined")
    opened.open("d/")
    expect(marks).to_have_text(["a", "d"])
