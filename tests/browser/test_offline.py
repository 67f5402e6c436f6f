import re

from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck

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
