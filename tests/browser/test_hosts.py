"""Hosts that answer with something other than the site's own bytes."""

import json

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import PREFIX, SIGN_IN, Answer, Host

ROWS = b"1\n" * 100
WIDGET = """
    from pathlib import Path
    from pizarra import Readout, Slider, widget

    @widget
    def w(x=Slider(0, 9, 0)):
        if x:
            import statistics
        rows = (Path(__file__).parent / "rows.txt").read_text().splitlines()
        return [Readout("rows", len(rows) + {n})]
"""
# As the first release left a lecture: any answer under its plain address, and no digests.
SAVE_UNCHECKED = """async ([root, listing, spoiled]) => {
    const cache = await caches.open(`pizarra:${new URL(root).pathname}`);
    for (const path of [...listing.assets, ...listing.pages]) {
        const [body, type] = spoiled[path.split("/").at(-1)] ?? [];
        const headers = { "Content-Type": type };
        const answer = body ? new Response(body, { headers }) : await fetch(root + path);
        await cache.put(root + path, answer);
    }
    await cache.put(`${root}a/pizarra-offline.json`, new Response(JSON.stringify(listing)));
}"""
SAVED_TEXTS = """async (root) => {
    const cache = await caches.open(`pizarra:${new URL(root).pathname}`);
    const texts = await Promise.all((await cache.matchAll()).map((copy) => copy.text()));
    return texts.filter((text) => text.length < 1000);
}"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Two deploys of a lecture with a widget, `a`, and one without, `plain`."""

    def build(n):
        text = f"## Version {n}\n\n![pic](pic.svg) [demo](demo.html)\n"
        files = {
            "slides/a.md": f"{text}\n```widget w\n```",
            "slides/plain.md": text,
            "slides/pic.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="{n}" height="9"/>',
            "slides/demo.html": "<body><h1>Demo</h1></body>",
            "widgets/w.py": WIDGET.format(n=n - 1),
            "widgets/rows.txt": ROWS,
            "static/deck.css": f"/* {n} */",
        }
        return build_site(write_deck(tmp_path_factory.mktemp("deck"), files))

    return {n: build(n) for n in (1, 2)}


@pytest.fixture
def host(versions):
    host = Host(versions[1])
    yield host
    host.stop()


@pytest.fixture
def reader(visit, host):
    opened = visit(host, "", service_workers="allow")
    opened.context.unroute_all()  # a route turns the browser's own cache off
    opened.context.new_cdp_session(opened.page).send("Network.clearBrowserCache")
    return opened


def instead(answer, *names):
    return lambda name, honest: answer if name.endswith(names or "") else honest


def honest(_, answer):
    return answer


def expect_offline(page, state):
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", state)


def reloaded(page):
    page.reload()
    picture = page.get_by_alt_text("pic").evaluate("img => img.naturalWidth")
    return page.locator("h2:visible").text_content(), picture


def test_only_a_redeploy_replaces_a_saved_lecture(reader, host, versions):
    page = reader.open("plain/").page
    expect_offline(page, "ready")
    to_sign_in = Answer(b"", status=302, location=f"{PREFIX}sign-in")
    for meddle in [
        *(instead(SIGN_IN._replace(status=status)) for status in (200, 401, 403, 404, 429)),
        lambda name, _: SIGN_IN if name == "sign-in" else to_sign_in,
        instead(Answer(versions[2]["index.html"])),
        instead(Answer(versions[2]["plain/index.html"][:-2000]), "plain/index.html"),
    ]:
        host.meddle = meddle
        assert reloaded(page) == ("Version 1", 1)

    host.meddle = instead(SIGN_IN)
    page.reload()
    expect_offline(page, "ready")
    page.get_by_role("link", name="Open online").click()
    expect(page.get_by_text("Sign in to go on")).to_be_visible()

    # As Cloudflare Pages does, this host sends index.html on to its folder.
    def pretty(_, answer):
        is_long = host.requests[-1].endswith("/index.html")
        return Answer(b"", status=308, location="./") if is_long else answer

    host.files, host.meddle = versions[2], pretty
    reader.open("plain/index.html")
    expect(page.locator("h2:visible")).to_have_text("Version 2")
    expect_offline(page, "ready")
    expect(page.get_by_text("Open online")).to_be_hidden()
    host.refused.append("")
    assert reloaded(page) == ("Version 2", 2)


def test_nothing_else_is_saved_in_the_place_of_a_file(reader, host):
    page = reader.page
    for meddle in [
        instead(SIGN_IN, "qr.js"),
        lambda name, answer: answer._replace(body=b"/*") if "qr.js" in name else answer,
        lambda _, answer: answer._replace(body=answer.body.replace(b'height="9"/', b'height="8"/')),
        instead(SIGN_IN, "demo.html", "demo.html.bin"),
    ]:
        host.meddle = meddle
        expect_offline(reader.open("plain/").page, "unavailable")
        assert not {SIGN_IN.body.decode(), "/*"} & set(page.evaluate(SAVED_TEXTS, host.url))
    host.meddle = honest
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_offline(page, "ready")


def test_a_tab_is_not_ready_once_another_has_saved_a_newer_version(reader, host, versions):
    page = reader.open("plain/").page
    expect_offline(page, "ready")
    host.files = versions[2]
    reader.context.new_page().goto(f"{host.url}plain/")
    expect_offline(page, "unavailable")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("h2:visible")).to_have_text("Version 2")


def test_copies_that_the_first_release_spoiled_are_healed(reader, host):
    page, listing = reader.page, json.loads(host.files["a/pizarra-offline.json"])
    del listing["digests"]
    sign_in = [SIGN_IN.body.decode(), SIGN_IN.type]
    spoiled = dict.fromkeys(["lecture.js", "pyodide.js", "editor.js", "pic.svg"], sign_in)
    spoiled |= {"reveal.js": ["/* cut", "text/javascript"], "rows.txt": ["1\n", "text/plain"]}
    page.evaluate(SAVE_UNCHECKED, [host.url, listing, spoiled])
    page.evaluate("navigator.serviceWorker.register('service-worker.js')")
    page.wait_for_function("navigator.serviceWorker.controller")

    assert reader.open("a/").widget("w").wait().readouts() == {"rows": 100}
    expect_offline(page, "ready")
    assert not {body for body, _ in spoiled.values()} & set(page.evaluate(SAVED_TEXTS, host.url))
    host.refused.append("")
    assert reloaded(page) == ("Version 1", 1)
    assert reader.widget("w").wait().readouts() == {"rows": 100}


def test_a_sound_copy_from_the_first_release_still_opens_offline(reader, host):
    listing = json.loads(host.files["plain/pizarra-offline.json"])
    del listing["digests"]
    reader.page.evaluate(SAVE_UNCHECKED, [host.url, listing, {}])
    reader.page.evaluate("navigator.serviceWorker.register('service-worker.js')")
    reader.page.wait_for_function("navigator.serviceWorker.controller")
    host.meddle = instead(SIGN_IN)
    assert reloaded(reader.open("plain/").page) == ("Version 1", 1)


def test_a_bad_answer_reaches_no_widget_and_does_not_outlive_its_cause(reader, host):
    """On plain http, and with each bad answer left in the browser's own cache."""
    reader.context.add_init_script("""
        delete Crypto.prototype.subtle;
        delete Navigator.prototype.serviceWorker;
        delete window.caches;
    """)
    page = reader.page
    host.meddle = instead(SIGN_IN, "lecture.js")
    page.goto(f"{host.url}a/")
    page.wait_for_load_state("networkidle")
    host.meddle = instead(SIGN_IN, "rows.txt")
    page.reload()  # which finds lecture.js still spoiled, and fetches it anew
    page.wait_for_load_state("networkidle")
    assert {error.message for error in reader.errors} == {"Unexpected token '<'"}
    reader.errors.clear()  # that was the sign-in page, run as a script
    page.reload()

    widget = reader.widget("w").wait("error")
    retry = widget.element.get_by_role("button", name="Retry")
    expect(widget.element).to_contain_text("rows.txt (the host sent something else)")
    host.meddle = instead(Answer(ROWS[:2], "text/plain"), "rows.txt")
    with page.expect_response("**/pizarra-offline.json"):
        retry.click()
    host.meddle = instead(SIGN_IN, "common.bin")
    retry.click()
    assert widget.wait().readouts() == {"rows": 100}

    widget.type("x", 1).wait("error")
    host.meddle = honest
    retry.click()
    assert widget.wait().readouts() == {"rows": 100}


def test_python_starts_on_a_retry_though_the_browser_kept_a_bad_answer(reader, host):
    status = reader.page.locator("[data-python]")
    retry = status.get_by_role("button", name="Retry")
    host.meddle = instead(SIGN_IN, "worker/worker.js")
    reader.open("a/")
    expect(retry).to_be_visible()
    host.meddle = instead(SIGN_IN, "pyodide.js")
    retry.click()
    expect(status).to_contain_text("Could not load pyodide.js")
    host.meddle = honest
    retry.click()
    assert reader.widget("w").wait().readouts() == {"rows": 100}


def test_a_host_may_add_to_html_and_change_line_ends(reader, host):
    def alter(name, answer):
        script = f"<script>window.visit = {len(host.requests)}</script></body>".encode()
        body = answer.body.replace(b"</body>", script) if name.endswith(".html") else answer.body
        return answer._replace(body=body if b"\0" in body else body.replace(b"\n", b"\r\n"))

    host.meddle = alter
    assert reader.open("a/").widget("w").wait().readouts() == {"rows": 100}
    expect_offline(reader.page, "ready")
    host.refused.append("")
    assert reloaded(reader.page) == ("Version 1", 1)
    assert reader.widget("w").wait().readouts() == {"rows": 100}
    expect(reader.open("a/demo.html").page.get_by_role("heading")).to_have_text("Demo")


@pytest.mark.parametrize("missing", ["python", "data", "archive", "editor"])
def test_after_a_redeploy_a_page_offers_a_reload(visit, host, versions, missing):
    host.refused += {"python": ["manifest.json"], "data": ["rows.txt"]}.get(missing, [])
    opened = visit(host, "a/")
    page, widget = opened.page, opened.widget("w")
    place = page.locator(".bar") if missing == "python" else widget.element
    retry = place.get_by_role("button", name="Retry")
    if host.refused:
        expect(retry).to_be_visible()
    else:
        widget.wait()
    expect(page.get_by_role("button", name="Reload")).to_have_count(0)

    host.files = versions[2]
    host.meddle = instead(Answer(versions[2]["index.html"]), "common.bin")
    if missing == "archive":
        widget.type("x", 1)
    elif missing == "editor":
        widget.element.locator("[data-action=code]").click()
    else:
        retry.dispatch_event("click")
    expect(page.locator(".bar").get_by_role("button", name="Reload")).to_be_visible()
    expect(retry).to_be_hidden()
    place.get_by_role("button", name="Reload").click()
    expect(page.locator("h2:visible")).to_have_text("Version 2")
