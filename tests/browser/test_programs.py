"""A student at work on cells and exercises."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.commands.check.programs import failing_programs
from pizarra.builder.deck import read_deck
from pizarra.builder.site import render_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.visit import SMALL_PHONES

DECK = {
    "slides/one.md": """
        ## Double

        ```exercise double
        ```

        ```widget uses
        ```

        ---

        ```widget bystander
        goal: y > 0
        ```

        ---

        ```{python}
        #| include: false
        import numpy as np
        ```

        ```{python}
        x = np.sum([1, 2])
        ```

        ```{python}
        x += 1
        print(x)
        ```

        ```{python}
        import sys
        assert sys.platform != "emscripten", "not here"
        ```
    """,
    "slides/two.md": "```widget uses\n```",
    "widgets/pieces.py": """
        import numpy as np
        import pizarra as pz

        @pz.exercise(hints=["Times", "Two"])
        def double(x):
            return 2 * x  # blank

        @pz.exercise
        def negate(x):
            return -x

        @double.check
        def check(attempt):
            attempt.given(3).returns(6)

        @pz.widget
        def uses(x=pz.Slider(0, 9, 5)):
            return [pz.Readout("y", negate(double(x)))]
    """,
    "widgets/bystander.py": """
        import numpy as np
        import pizarra as pz

        @pz.widget
        def bystander(x=pz.Slider(0, 9, 1)):
            return [pz.Readout("y", np.sum([x, x]))]
    """,
}


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return read_deck(write_deck(tmp_path_factory.mktemp("programs"), DECK))


@pytest.fixture
def host(deck):
    served = Host(render_site(deck))
    yield served
    served.stop()


def run(block, text=None, waits=True):
    if text is not None:
        block.locator(".source").click()
        block.locator(".cm-content").fill(text)
    block.page.keyboard.press("Control+Enter")
    if waits:
        expect(block).to_have_attribute("aria-busy", "false")


def test_an_exercise_drives_its_figures_and_harms_no_other(visit, host):
    opened = visit(host, "one/")
    page = opened.page
    exercise, uses = page.locator("[data-exercise=double]"), opened.widget("uses").wait()
    value, label = (
        page.locator("[data-widget=uses] [data-readout]"),
        page.locator(".whose span[role]"),
    )
    expect(label).to_contain_text("Drawn with the solution")
    exercise.get_by_text("Hint", exact=True).click()
    assert exercise.locator(".hints li:visible").all_text_contents() == ["Times"]

    run(exercise, "def double(x):\n    np.sum = None\n    return -2 * x")
    expect(exercise).to_have_attribute("data-state", "failed")
    expect(exercise).to_contain_text("expected 6, got −6. The right size, the wrong sign.")
    expect(value).to_have_text("10")
    expect(label).to_have_text("Drawn with your double. The solution stands in for negate.")
    uses.element.get_by_text("Use the solution").click()
    expect(value).to_have_text("−10")
    expect(label).to_have_text("Drawn with the solution.")

    run(exercise, "def double(x):\n    while True: pass", waits=False)
    stop = exercise.get_by_text("Stop")
    expect(stop).to_be_visible()
    bystander = opened.widget("bystander").wait()
    is_done = "pizarra.store.get('done:one:challenge:bystander')"
    assert not page.evaluate(is_done)  # though it opens on its goal
    assert bystander.type("x", 0).wait().readouts() == {"y": 0}
    assert bystander.type("x", 4).wait().readouts() == {"y": 8}
    assert page.evaluate(is_done)
    opened.widget("uses")
    stop.click()

    run(exercise, "def double(x):\n    return np.sum([x, y])")
    expect(exercise.locator(".feedback")).to_contain_text("Line 2: NameError")
    run(exercise, "def double(x):\n    return np.sum([x, x]) + (x == 5)")
    expect(exercise).to_have_attribute("data-state", "passed")
    exercise.locator("[data-action=restore]").click()
    expect(exercise).to_have_attribute("data-state", "todo")
    exercise.get_by_label("Earlier versions").select_option(index=1)
    exercise.get_by_text("Check", exact=True).click()
    expect(value).to_have_text("−11")
    assert page.evaluate("pizarra.workshop.work.everything()")["done:one:exercise:double"] == "1"

    opened.open("two/")
    expect(value).to_have_text("−11")
    expect(label).to_contain_text("Drawn with your double.")
    opened.open("one/")
    expect(exercise).to_have_attribute("data-state", "passed")


def test_a_piece_that_never_ends_is_named_with_its_slide(visit, host):
    opened = visit(host, "two/", python=False)
    endless = {"edit:_deck/<double>": "def double(x):\n    while x == 5: pass"}
    opened.page.evaluate("changes => pizarra.store.write(changes)", endless)
    opened.context.unroute("**/worker/worker.js")
    uses = opened.open("two/").widget("uses").wait("error").element
    expect(uses.locator(".whose")).to_contain_text("Your double stops this figure. Double, slide 1")
    expect(uses.locator(".failure")).to_contain_text("too slow for this figure, or never ends")


def test_a_verdict_lasts_until_the_checks_change(visit, host, tmp_path):
    opened = visit(host, "one/", python=False)
    exercise = opened.page.locator("[data-exercise=double]")
    mine = "def double(x): return 6"
    bare = {"edit:_deck/<double>": mine, "verdict:_deck/<double>": "passed"}
    opened.page.evaluate("entries => pizarra.store.write(entries)", bare)
    for _ in range(2):
        opened.open("one/")
        expect(exercise).to_have_attribute("data-state", "passed")

    stricter = DECK["widgets/pieces.py"].replace("(3).returns(6)", "(4).returns(8)")
    deck = read_deck(write_deck(tmp_path, DECK | {"widgets/pieces.py": stricter}))
    host.files = render_site(deck)
    opened.open("one/?again")
    expect(exercise.locator(".feedback")).to_contain_text("This exercise has changed.")
    expect(exercise).to_have_attribute("data-state", "todo")
    expect(exercise.locator(".source")).to_contain_text(mine)


def test_cells_run_from_the_top_on_a_phone_with_no_network(visit, host, deck):
    opened = visit(host, "one/#/2", **SMALL_PHONES[1], service_workers="allow")
    page = opened.page
    expect(page.locator("[data-offline]")).to_have_text("Ready offline")
    first, second = page.locator("[data-cell]").nth(0), page.locator("[data-cell]").nth(1)
    output = second.locator(".output")
    expect(output).to_have_text("4")
    host.refused.append("")
    opened.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()

    first.locator(".source").tap()
    first.locator(".cm-content").fill("x = np.sum")
    for key in "([":
        first.get_by_role("button", name=key, exact=True).tap()
    page.keyboard.type("7")
    for key in "])":
        first.get_by_role("button", name=key, exact=True).tap()
    run(first)
    expect(second).to_have_attribute("data-stale", "")
    for _ in range(2):
        second.get_by_text("Run", exact=True).tap()
        expect(second).to_have_attribute("aria-busy", "false")
        expect(output).to_have_text("8")

    run(first, "np.sum = None\nnp.sum([1])")
    expect(first.locator(".fault")).to_contain_text("Line 2: TypeError")
    second.get_by_text("Run", exact=True).tap()
    expect(second.locator(".fault")).to_contain_text("An earlier cell fails, on slide 3")
    first.locator("[data-action=restore]").tap()
    run(second, "import warnings\nprint(10 * x)\nwarnings.warn('!')")
    expect(output.locator("pre")).to_have_text(["30", "UserWarning: !"])
    assert page.evaluate("Reveal.getCurrentSlide().scrollWidth") == 390

    [finding] = failing_programs(deck, deck.pages[0], page)
    assert finding.message == "This cell fails in the browser: AssertionError: not here"


def test_work_on_a_cell_can_be_found_after_the_lecturer_changes_it(visit, host, tmp_path):
    opened = visit(host, "one/#/2", python=False)
    second = opened.page.locator("[data-cell]").nth(1)
    second.locator(".source").click()
    second.locator(".cm-content").fill("print('mine')")
    changed = DECK | {"slides/one.md": DECK["slides/one.md"].replace("x += 1", "x += 2")}
    host.files = render_site(read_deck(write_deck(tmp_path, changed)))
    for again in "one/?again#/2", "one/?more#/2":
        opened.open(again)
        expect(second.locator("select option")).to_have_count(2)
    expect(second.locator(".source")).to_contain_text("x += 2")
    second.get_by_label("Earlier versions").select_option(index=1)
    expect(second.locator(".source")).to_contain_text("mine")
