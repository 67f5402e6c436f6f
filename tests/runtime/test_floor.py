"""A site uses nothing that Safari 16.4 or Chrome 112 lacks, and tells a browser that is older."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from pizarra.builder.site.output import write_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.scripts import ESBUILD
from tests.support.talk import TALK, talk  # noqa: F401

SCROLLBARS = {"scrollbar-width", "scrollbar-width: none"}  # a phone hides its own at rest
THIN_SCROLLBARS = {"scrollbar-color", "scrollbar-width", "scrollbar-width: thin"}
# Without a size, whoever prints chooses landscape. The other has its -webkit- twin beside it.
PRINTING = {"@page", "size", "print-color-adjust: exact"}
TEXT = {"text-wrap", "text-wrap: balance", "justify-content: safe"}  # else it starts at the top
# By file: what a browser may lack at no cost but polish, or what only Chromium is asked to print.
HARMLESS_STYLES = {
    "theme.css": {"text-size-adjust", ":selection"},
    "slides.css": TEXT,
    "lecture.css": {"@property"} | TEXT | SCROLLBARS | THIN_SCROLLBARS | PRINTING,
    "editor.css": SCROLLBARS,
    "fit.css": THIN_SCROLLBARS,
    "print.css": PRINTING,
    "handout.css": {"@page", "size", "break-after: avoid", "break-before: avoid"},
    "phone-widget.css": SCROLLBARS,
    "reveal.css": {
        *("-webkit-tap-highlight-color", "font-family: ui-sans-serif", "zoom"),
        *("page-break-after: avoid", *SCROLLBARS),
    },
}
# Names of ours and of our libraries that some new API happens to share.
NAMESAKES = {
    *("Ink", "isVisible", "sync", "tag", "image", "em", "annotation", "side", "addElement"),
    *("getName", "external", "grow", "install"),
}
# By file: APIs that it tests for, or that nothing here asks it to use.
HARMLESS_NAMES = {
    "editor.js": {"getComposedRanges", "Segmenter"},
    "pyodide.js": {"createWritable"},
    "pyodide.asm.js": {
        *("lockOrientation", "unlockOrientation", "vibrate", "getBattery"),
        *("requestPointerLock", "exitPointerLock", "setImmediate", "AbortSignal.any"),
        *("Symbol.dispose", "Symbol.asyncDispose", "Error.stackTraceLimit"),
    },
}
REMOVE = """for (const name of %s) {
  const path = name.replace("Window.prototype.", "").split(".");
  const last = path.pop();
  const owner = path.reduce((holder, key) => holder?.[key], globalThis);
  Reflect.deleteProperty(owner ?? {}, last);
}
"""


def audit(*arguments):
    command = [shutil.which("node"), Path(__file__).with_name("floor.js"), *arguments]
    return json.loads(subprocess.check_output(command))


def too_new(folder, harmless):
    found = audit(folder)
    assert {Path(path).suffix for path in found} == {".css", ".js"}
    return {
        path: extra
        for path, names in found.items()
        if (extra := set(names) - NAMESAKES - harmless.get(Path(path).name, set()))
    }


def test_the_audit_knows_what_is_too_new(tmp_path):
    files = {
        "old.css": "a:has(b) { color: color-mix(in srgb, red, blue); height: 1dvh }",
        "nested.css": "a { color: red; b { color: blue } }",
        "new.css": "a:popover-open { --a: light-dark(red, blue); field-sizing: content }",
        "old.js": "[].toSorted().at(0) ?? structuredClone(1)",
        "new.js": "Object.groupBy(a); a.showPopover(); a.matches('a:popover-open'); /[a]/v",
    }
    write_deck(tmp_path, files)
    assert too_new(tmp_path, {}) == {
        "nested.css": {"nesting"},
        "new.css": {":popover-open", "light-dark()", "field-sizing", "field-sizing: content"},
        "new.js": {"syntax", "Object.groupBy", "groupBy", "showPopover", "popover-open"},
    }


@pytest.mark.slow
def test_nothing_published_is_too_new(tmp_path, talk):  # noqa: F811
    overlay = {"static/css/bar.css": ".bar { color: teal }"}  # which has the styles published apart
    overlaid = build_site(write_deck(tmp_path / "deck", TALK | overlay))
    texts = {
        (Path(name).name, text): f"{folder}/{name}"  # a file that both have is read once
        for folder, files in {"overlaid": overlaid, "usual": talk.files}.items()
        for name, text in files.items()
        if name.endswith((".css", ".js"))
    }
    write_site({name: text for (_, text), name in texts.items()}, tmp_path / "site")
    assert too_new(tmp_path / "site", HARMLESS_STYLES | HARMLESS_NAMES) == {}


def test_a_lecture_works_without_any_newer_api(talk, visit):  # noqa: F811
    removal = (REMOVE % json.dumps(audit())).encode()
    first_scripts = ("/pizarra/start.js", "/worker/worker.js")
    host = Host(
        {
            name: removal + content if name.endswith(first_scripts) else content
            for name, content in talk.files.items()
        }
    )
    try:
        reader = visit(host, "en/talk/?plot.width=4")
        page, plot = reader.page, reader.widget("plot").wait()
        assert page.evaluate("[new URLSearchParams().size, Object.groupBy]") == [None, None]
        assert page.workers[0].evaluate("typeof Promise.withResolvers") == "undefined"
        assert plot.readouts() == {"area": 16}
        plot.type("width", 6)
        expect(plot.element.locator("[data-readout=area]")).to_have_attribute("data-value", "36")
        assert plot.state() == {"width": "6"}
        plot.element.locator("[data-action=code]").click()
        expect(page.locator(".cm-content")).to_contain_text("def plot")
        expect(page.locator(".too-old")).to_be_hidden()
    finally:
        host.stop()


@pytest.mark.parametrize("system", ["light", "dark"])
def test_a_decks_colour_holds_in_both_themes(publish, visit, system):
    host = publish({"slides/a.md": "## A", "static/deck.css": ":root { --ink: teal }"})
    page = visit(host, "a/", color_scheme=system).page
    papers = {"light": "rgb(255, 253, 248)", "dark": "rgb(23, 25, 30)"}
    for theme in sorted(papers, key=lambda theme: theme != system):
        expect(page.locator("body")).to_have_css("background-color", papers[theme])
        expect(page.locator("body")).to_have_css("color", "rgb(0, 128, 128)")
        expect(page.locator("html")).to_have_css("color-scheme", theme)
        page.locator("[data-action=theme]").click()


@pytest.mark.parametrize("reveal_starts", [True, False])
def test_an_older_browser_is_told_and_can_still_read(publish, browser, reveal_starts):
    host = publish({"slides/es/a.md": "## Uno\n\n---\n\n## Dos"})
    with browser.new_page() as page:
        page.add_init_script("delete window.DecompressionStream")
        if not reveal_starts:
            page.route("**/reveal.js", lambda route: route.fulfill(body="not JavaScript"))
        page.goto(host.url + "es/a/")
        notice = page.locator(".too-old")
        expect(notice).to_contain_text("Necesitan Safari 16.4, Chrome 112", use_inner_text=True)
        notice.get_by_role("button").click()
        expect(notice).to_be_hidden()
        expect(page.get_by_text("Uno", exact=True).first).to_be_visible()
        if reveal_starts:
            page.keyboard.press("PageDown")
        else:
            page.get_by_role("heading", name="Dos").scroll_into_view_if_needed()
        expect(page.get_by_role("heading", name="Dos")).to_be_in_viewport()


def test_the_first_script_is_in_javascript_of_2009(talk):  # noqa: F811
    [source] = [content for name, content in talk.files.items() if name.endswith("/start.js")]
    old, new = (
        subprocess.check_output([ESBUILD, f"--target={target}"], input=source)
        for target in ("es5", "esnext")
    )
    assert old == new
