import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import ROOT, write_deck
from tests.support.scripts import bundle
from tests.support.visit import PHONE

SITE = "pizarra:/someone/their-deck/:"
LINE = """
    from pizarra import Readout, widget
    from {module} import SLOPE

    @widget
    def line():
        return [Readout("slope", SLOPE)]
"""
FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler${n++}`, "x".repeat(size)) } catch { size >>= 1 }
  }
}"""


def deck(slope, module="numbers_used"):
    return {
        "slides/one.md": "## Line\n\n```widget line\n```\n",
        "widgets/line.py": LINE.format(module=module),
        f"widgets/{module}.py": f"SLOPE = {slope}",
    }


def code_button(page, widget):
    return page.locator(f"[data-widget={widget}] [data-action=code]")


def open_editor(page, widget):
    button = code_button(page, widget)
    page.wait_for_function("window.Reveal?.isReady()")
    button.evaluate("b => Reveal.slide(Reveal.getIndices(b.closest('section')).h)")
    button.click()
    expect(page.locator(".editor")).to_be_visible()


def text_of(page, file):
    page.locator(".editor select").select_option(f"_deck/{file}")
    return page.locator(".cm-content")


def press(page, name):
    page.locator(".editor").get_by_role("button", name=name, exact=True).click()


def edit(page, file, code):
    text_of(page, file).fill(code)
    press(page, "Run")


def stored(page, kind):
    prefix = f"{SITE}{kind}:_deck/"
    items = page.evaluate("Object.entries(localStorage)")
    return {key.removeprefix(prefix): text for key, text in items if key.startswith(prefix)}


def test_a_student_changes_the_python_breaks_it_and_restores_it(visit, sampler):
    opened = visit(sampler, "en/all/?decay.rate=2#/decay")
    decay, page = opened.widget("decay").wait(), opened.page
    half_life = decay.element.locator("[data-readout]")
    assert not [path for path in sampler.requests if path.endswith("/editor.js")]

    decay.element.locator("[data-action=code]").click()
    expect(page.locator(".cm-content")).to_contain_text("def decay(")
    expect(page.locator(".editor option")).to_have_text(
        ["sampler.py", "physics.py", "constants.py"]
    )
    for value in (4, 6):  # the same size, within the same second
        edit(page, "constants.py", f"LN2 = {value}")
        expect(half_life).to_have_attribute("data-value", f"{value / 2}")
    assert page.url.endswith("?decay.rate=2#/decay")

    for mistake, message in [("rate +", "SyntaxError"), ("nope", "NameError")]:
        edit(page, "physics.py", f"def half_life(rate):\n    x = 1\n    return {mistake}\n")
        expect(page.locator(".outcome")).to_contain_text(f"physics.py, line 3: {message}")
        expect(page.locator(".cm-line:has(.cm-lintRange-error)")).to_contain_text("return")

    edit(page, "physics.py", "while True: pass")
    page.reload()
    expect(decay.wait("error").element).to_contain_text("endless loop")
    expect(decay.element).to_contain_text("edited")
    assert opened.widget("tides").wait().readouts()["median"] == 2

    opened.widget("decay").element.locator("[data-action=code]").click()
    page.get_by_role("button", name="Restore").click()
    assert decay.wait().readouts() == {"half_life": pytest.approx(math.log(2) / 2)}
    assert stored(page, "edit") == stored(page, "draft") == stored(page, "origin") == {}
    page.locator(".editor select").select_option("_deck/constants.py")
    page.locator(".cm-content").press("ControlOrMeta+z")
    expect(page.locator(".cm-content")).to_have_text("LN2 = 6")
    assert stored(page, "edit") == {"constants.py": "LN2 = 6", "physics.py": "while True: pass"}


def test_an_edit_stored_by_the_first_release_still_opens(visit, sampler):
    opened = visit(sampler, "")
    key = "pizarra:/someone/their-deck/:edit:_deck/constants.py"
    opened.page.evaluate("key => localStorage.setItem(key, 'LN2 = 5')", key)
    decay, page = opened.open("es/all/").widget("decay").wait(), opened.page
    assert decay.readouts() == {"half_life": 5}

    # Running here leaves alone what another tab has saved in a file that was only looked at.
    decay.element.locator("[data-action=code]").click()
    page.locator(".editor select").select_option("_deck/constants.py")
    page.evaluate("key => localStorage.setItem(key, 'LN2 = 8')", key)
    page.get_by_role("button", name="Ejecutar").click()
    expect(decay.element.locator("[data-readout]")).to_have_attribute("data-value", "8.0")


def test_old_edits_open_whole_beside_the_published_text(visit, sampler):
    page = visit(sampler, "", python=False).page
    old = {"constants.py": "# año <b>\r\nLN2 = 5\r\n", "physics.py": "", "gone.py": "mine = 1"}
    for file, text in old.items():
        page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"{SITE}edit:_deck/{file}", text])
    page.evaluate("key => localStorage.setItem(key, '{')", f"{SITE}kept:damaged")
    page.goto(f"{sampler.url}en/all/")
    expect(code_button(page, "decay")).to_have_text("edited, newer version?")
    open_editor(page, "decay")
    expect(text_of(page, "gone.py")).to_have_text("mine = 1")
    expect(text_of(page, "constants.py").locator(".cm-line")).to_have_text(
        ["# año <b>", "LN2 = 5", ""]
    )
    for file in ("constants.py", "physics.py"):
        text_of(page, file)
        press(page, "Keep mine")
    expect(code_button(page, "decay")).to_have_text("edited")
    press(page, "Restore")  # they may have been made from any of four widgets
    expect(page.locator(".notices")).to_contain_text("Not restored")
    assert (stored(page, "edit"), stored(page, "draft")) == (old, {})


def test_typing_is_saved_without_being_run(visit, sampler):
    opened = visit(sampler, "en/all/", python=False)
    page = opened.page
    open_editor(page, "decay")
    text_of(page, "constants.py").fill("LN2 = ")
    page.keyboard.type("12")
    page.keyboard.press("PageDown")
    opened.open("es/all/")
    expect(code_button(page, "decay")).to_have_text("borrador")
    open_editor(page, "decay")
    expect(page.locator(".cm-content")).to_have_text("LN2 = 12")
    assert stored(page, "edit") == {}
    press(page, "Ejecutar")
    assert (stored(page, "edit"), stored(page, "draft")) == ({"constants.py": "LN2 = 12"}, {})


def test_restore_spares_other_widgets_work_and_is_undone_whole(visit, sampler):
    page = visit(sampler, "en/all/", python=False).page
    open_editor(page, "decay")
    edit(page, "constants.py", "LN2 = 1")
    open_editor(page, "count")
    edit(page, "physics.py", "run = 2")
    text_of(page, "physics.py").fill("typed = 3")
    press(page, "Restore")
    expect(page.locator(".notices p")).to_have_text(
        [
            "Restored in every widget: physics.py.",
            "Not restored, as other widgets use your changes: constants.py.",
        ]
    )
    assert stored(page, "edit") == {"constants.py": "LN2 = 1"}
    press(page, "Restore anyway")
    assert stored(page, "edit") == stored(page, "draft") == {}

    page.reload()
    open_editor(page, "count")
    press(page, "Undo")
    assert stored(page, "edit") == {"constants.py": "LN2 = 1", "physics.py": "run = 2"}
    assert stored(page, "draft") == {"physics.py": "typed = 3"}


def test_a_tab_follows_another_and_keeps_what_it_would_lose(visit, sampler):
    opened = visit(sampler, "en/all/", python=False)
    first, second = opened.page, opened.context.new_page()
    second.goto(first.url)
    for page in (first, second):
        open_editor(page, "decay")
        text_of(page, "constants.py")
    edit(first, "constants.py", "LN2 = 1")
    expect(second.locator(".cm-content")).to_have_text("LN2 = 1")
    expect(code_button(second, "decay")).to_have_text("edited")

    second.locator(".cm-content").fill("LN2 = 2")
    expect(first.locator(".cm-content")).to_have_text("LN2 = 2")
    edit(first, "constants.py", "LN2 = 3")
    expect(second.locator(".cm-content")).to_have_text("LN2 = 3")
    expect(code_button(first, "decay")).to_have_text("edited, two versions")
    press(second, "See it")
    expect(second.locator(".cm-content")).to_have_text("LN2 = 2")
    second.once("dialog", lambda dialog: dialog.accept())
    press(second, "Delete")
    expect(first.locator(".versions button")).to_have_text(["Yours", "Published"])


def test_the_lecturer_corrects_a_file_and_then_renames_it(visit, publish, tmp_path):
    host = publish(deck(1))
    opened = visit(host, "one/")
    page, slope = opened.page, opened.page.locator("[data-readout]")
    open_editor(page, "line")
    edit(page, "numbers_used.py", "SLOPE = 7")

    host.files = build_site(write_deck(tmp_path / "corrected", deck(2)))
    page.reload()
    expect(code_button(page, "line")).to_have_text("edited, newer version")
    assert opened.widget("line").wait().readouts() == {"slope": 7}
    open_editor(page, "line")
    press(page, "See it")
    expect(page.locator(".cm-line.differs")).to_have_text("SLOPE = 2")
    press(page, "Use this version")
    expect(slope).to_have_attribute("data-value", re.compile(r"^2\b"))
    press(page, re.compile("^Kept"))
    press(page, "Use this version")
    expect(slope).to_have_attribute("data-value", re.compile(r"^7\b"))
    press(page, "Keep mine")
    expect(code_button(page, "line")).to_have_text("edited")

    host.files = build_site(write_deck(tmp_path / "renamed", deck(2, "slopes")))
    page.reload()
    expect(code_button(page, "line")).to_have_text("no longer used")
    open_editor(page, "line")
    expect(page.locator(".cm-content")).to_have_text("SLOPE = 7")
    press(page, "Got it")
    expect(code_button(page, "line")).to_have_text("")
    assert stored(page, "edit") == {"numbers_used.py": "SLOPE = 7"}


def test_an_edit_that_no_longer_runs_says_so_and_offers_the_newer_version(visit, publish):
    opened = visit(publish(deck(2)), "one/", python=False)
    old = LINE.format(module="numbers_used").replace("SLOPE", "GRADIENT").replace("\n    ", "\n")
    opened.page.evaluate("text => pizarra.store.write({'edit:_deck/line.py': text})", old)
    opened.context.unroute("**/worker/worker.js")
    line = opened.open("one/").widget("line").wait("error")
    expect(line.element.get_by_text("began from an older version")).to_be_visible()
    line.element.get_by_text("Use the newer version").click()
    assert line.wait().readouts() == {"slope": 2}
    open_editor(opened.page, "line")
    press(opened.page, re.compile("^Kept"))
    expect(opened.page.locator(".cm-content")).to_contain_text("GRADIENT")


def test_in_the_preview_a_saved_file_wins_and_the_edit_is_kept(visit, publish, tmp_path):
    def preview(name, files):
        host.files = build_site(write_deck(tmp_path / name, files), preview=True)
        page.reload()

    host = publish(deck(1))
    page = visit(host, "one/", python=False).page
    sources = page.evaluate("JSON.parse(document.getElementById('pizarra:config').text)")["python"]
    old_key = f"pizarra:{sources['sources']}:edit:_deck/line.py"
    page.evaluate("key => localStorage.setItem(key, '# old')", old_key)
    preview("first", deck(1))
    open_editor(page, "line")
    expect(page.locator(".cm-content")).to_have_text("# old")
    edit(page, "numbers_used.py", "SLOPE = 7")

    preview("second", deck(2))
    expect(code_button(page, "line")).to_have_text("edited, two versions")
    open_editor(page, "line")
    expect(page.locator(".cm-content")).to_have_text("SLOPE = 2")
    press(page, "See it")
    expect(page.locator(".cm-content")).to_have_text("SLOPE = 7")
    expect(text_of(page, "line.py")).to_have_text("# old")


def test_full_storage_says_so_and_keeps_what_it_had(visit, sampler):
    page = visit(sampler, "en/all/", python=False).page
    open_editor(page, "decay")
    edit(page, "constants.py", "LN2 = 1")
    page.evaluate(FILL_STORAGE)
    text_of(page, "constants.py").fill("LN2 = 2")
    press(page, "Restore")
    expect(page.locator(".unsaved")).to_be_visible()
    assert stored(page, "edit") == {"constants.py": "LN2 = 1"}
    press(page, "Undo")
    expect(code_button(page, "decay")).to_have_text("not saved")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()

    page.evaluate("localStorage.removeItem('filler0')")
    press(page, "Run")
    expect(page.locator(".unsaved")).to_be_hidden()
    assert stored(page, "edit") == {"constants.py": "LN2 = 2"}


def test_print_shows_as_text_and_input_explains_itself(visit, sampler):
    opened = visit(sampler, "en/all/", **PHONE)
    decay, page = opened.widget("decay").wait(), opened.page
    open_editor(page, "decay")
    edit(page, "physics.py", "def half_life(rate):\n    print('<b>', rate)\n    return 1")
    expect(page.locator(".outcome")).to_have_text("It runs.")
    expect(page.locator(".printed:visible")).to_have_text("<b> 1.0")

    edit(page, "physics.py", "print('before')\ninput('Name? ')")
    expect(page.locator(".outcome")).to_contain_text("line 2: input() cannot ask")
    expect(page.locator(".printed")).to_have_text("before")

    edit(page, "physics.py", "def half_life(rate):\n    return 3")
    expect(page.locator(".editor")).to_be_hidden()
    assert decay.readouts() == {"half_life": 3}


def test_no_line_is_lost_whatever_three_tabs_do(visit, sampler):
    page = visit(sampler, "", python=False).page
    page.add_script_tag(content=bundle("widget/editor/work.js", "widget/editor/store.js"))
    script = Path(__file__).with_name("tabs_at_work.js").read_text(encoding="utf-8")
    outcome = page.evaluate(script)
    assert outcome["lost"] == []
    assert outcome["typed"] > 1000


@pytest.mark.parametrize("keys", ["Control+End", "Control+a"])
def test_lines_that_arrive_as_one_input_change_nothing_else(visit, course, keys):
    opened = visit(course, "en/1-learning/", python=False)
    opened.widget("valley").element.locator("[data-action=code]").click()
    opened.page.locator(".editor .cm-line").nth(2).click()
    opened.page.keyboard.press(keys)
    opened.page.keyboard.insert_text("b = 1\nc = 2\n")
    before = (ROOT / "widgets/valley.py").read_text(encoding="utf-8") * (keys != "Control+a")
    draft = opened.page.evaluate("pizarra.store.get('draft:_course/valley.py')")
    assert draft == before + "b = 1\nc = 2\n"
