"""Both windows, paper, a screen reader and a finger all get the whole of a slide."""

import re

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.fingers import Fingers, centre
from tests.support.host import Host
from tests.support.talk import open_speaker_view
from tests.support.visit import SMALL_PHONES, Visit

PHONE = SMALL_PHONES[1]
DECK = {
    "widgets/all.py": '''
        import numpy as np
        import pizarra as pz

        @pz.exercise(hints=["First hint.", "Second hint."])
        def double(x):
            """Twice x."""
            return 2 * x  # blank

        @double.check
        def check(attempt):
            attempt.given(3).returns(6)

        @pz.widget
        def doubled(x=pz.Slider(0, 9, 1)):
            return [pz.Plot(pz.point(x, double(x)), x="x"), pz.Readout("y", double(x))]

        @pz.widget
        def hill(
            t=pz.Slider(0.0, 1.0, 0.0, play=0.2, loop=True), at=pz.Point((-1, 1), (-1, 1), (0, 0))
        ):
            square = dict(x=pz.Axis("x", (-1, 1)), y=pz.Axis("y", (-1, 1)))
            waves = pz.heatmap(lambda x, y: np.sin(90 * x * y))
            saddle = lambda x, y: (1 + 9 * t) * (x * x - y * y)
            return [
                pz.Surface(saddle, pz.point(*at), **square, view=(30, 20)),
                pz.Plot(waves, pz.handle(*at, drags="at"), **square),
                pz.Readout("x", at[0]),
            ]

        @pz.widget
        def pair(
            a=pz.Slider(0, 9, 1), b=pz.Slider(0, 9, 1), c=pz.Slider(0, 9, 1), file=pz.File("Own")
        ):
            plots = [pz.Plot(pz.point(v, 0), title=name) for name, v in [("A", a), ("B", b)]]
            return [*plots, pz.Readout("b", b)]
    ''',
    "slides/talk.md": r"""
        ## Quiz

        ::: quiz
        Which?

        - [ ] This
        - [x] That
        :::

        ::: quiz
        How many?

        = 3
        :::

        ---

        ## Exercise

        ```widget doubled
        ```

        Some words come first. They fill a line or two of a phone's screen.

        ```exercise double
        ```

        ---

        ## Cell

        ```{python}
        print("\033[32mpassed\033[0m")
        ```

        ---

        ## Hill

        ```widget hill
        fig-alt: A saddle and its waves
        ```

        ---

        ## Pair

        ```widget pair
        goal: b > 6
        ```

        ### Try it
        1. [Raise a](?pair.a=5&pair.b=1&pair.c=1) to 5 exactly.
        2. [Raise b](?pair.a=1&pair.b=8&pair.c=1).
        3. [Look at c](?pair.a=2&pair.b=1&pair.c=1){data-control=c}.

        ---

        ## Question

        What is $\frac{12}{2} - 2^{n+1}$?

        . . .

        It is two.

        ::: r-stack
        First we mix {.fragment .fade-in-then-out}

        Then we bake {.fragment}
        :::
    """,
    "slides/hebrew.md": "## חיסור\n\nידוע כי $a - b = 3$ תמיד.\n\n1. צעד `f(x)` ראשון.\n\n"
    "| ערך |\n|---|\n| -3 |\n",
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("everyone"), DECK)))
    yield host
    host.stop()


@pytest.fixture(scope="module")
def deck(browser, host):
    opened = Visit(browser, host).open("talk/")
    yield opened
    opened.close()


def write(editor, text):
    editor.locator(".source").click()
    editor.locator(".cm-content").press("ControlOrMeta+a")
    editor.page.keyboard.insert_text(text)


def test_quizzes_exercises_and_cells_are_the_same_in_both_windows(deck):
    page = deck.page
    page.evaluate("Reveal.slide(0)")
    speaker, current = open_speaker_view(page)
    windows = [page.locator("section.present"), current]

    def both(selector, text):
        for window in windows:
            expect(window.locator(selector).first).to_contain_text(text)

    current.get_by_label("This").check()
    both(".remark", "Not quite.")
    page.get_by_label("That").check()
    both(".remark", "Right.")
    expect(current.get_by_label("That")).to_be_checked()
    current.get_by_role("textbox").press_sequentially("30")
    current.get_by_role("button", name="Check").click()
    both(".quiz + .quiz .remark", "Too high.")
    expect(windows[0].get_by_role("textbox")).to_have_value("30")
    speaker.reload()
    expect(current.get_by_label("That")).to_be_checked()

    deck.widget("doubled").wait()
    current.get_by_role("button", name="Hint").click()
    windows[0].get_by_role("button", name="Another hint").click()
    current.get_by_role("button", name="Solution", exact=True).click()
    for window in windows:
        expect(window.get_by_text("Second hint.")).to_be_visible()
        expect(window.locator(".solution")).to_be_visible()
    write(current.locator(".program"), "def double(x):\n    return 3 * x")
    both(".cm-content", "3 * x")
    current.get_by_role("button", name="Check").click()
    both(".feedback", "expected 6, got 9")
    both("[data-readout=y]", "3")
    current.get_by_role("button", name="Use the solution").click()
    both("[data-readout=y]", "2")
    both(".whose", "Use mine")

    page.evaluate("Reveal.slide(2)")
    both(".output", "passed")
    write(current.locator("[data-cell]"), 'print("\\033[1mbold\\033[0m", 6 * 7)')
    current.get_by_role("button", name="Run").click()
    both(".output", "bold 42")
    windows[0].get_by_role("button", name="Restore").click()
    both(".cm-content", "passed")
    speaker.close()


def test_the_large_view_keeps_the_exercise_and_paper_gets_every_panel_and_layer(deck):
    page = deck.page
    deck.widget("doubled")
    page.locator("body").press("z")
    expect(page.locator("[data-exercise] [data-action=run]")).to_be_in_viewport()
    pair = deck.widget("pair").wait()
    page.keyboard.press("2")
    expect(pair.element.locator(".picture")).to_have_count(1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert pair.element.locator(".picture:visible").count() == 2
    assert page.locator("[data-exercise] .source pre:visible").count() == 1
    first, second = (page.get_by_text(text).bounding_box() for text in ("we mix", "we bake"))
    assert first["y"] + first["height"] <= second["y"]
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(pair.element.locator(".picture")).to_have_count(1)
    page.keyboard.press("z")


def test_a_surface_turns_a_click_places_a_point_and_a_map_sharpens(deck):
    page, hill = deck.page, deck.widget("hill").wait()
    expect(page.get_by_role("figure", name="A saddle and its waves")).to_be_visible()
    expect(hill.element.locator("[data-rough]")).to_have_count(0)
    surface = hill.element.locator("[data-turns]")
    x, y = centre(surface)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - surface.bounding_box()["width"] / 10, y, steps=3)
    page.mouse.up()
    page.keyboard.press("ArrowDown")
    expect(surface).to_have_attribute("data-turns", "50,25")
    assert hill.state() == {"3d": "50,25"}

    frame = hill.element.locator(".clickable")
    box = frame.bounding_box()
    frame.click(position={"x": 0.75 * box["width"], "y": 0.25 * box["height"]})
    assert hill.wait().readouts()["x"] == pytest.approx(0.5, abs=0.01)

    play = hill.element.locator("[data-action=sweep]")
    play.click()
    tops = []
    for _ in range(12):
        page.wait_for_timeout(45)
        tops.append(
            float(re.search(r" to ([\d.]+)", surface.get_attribute("aria-label"))[1].rstrip("."))
        )
    assert tops == sorted(tops)  # its axis holds still, or the surface would seem to
    assert tops[-1] > 2
    expect(play).to_have_attribute("aria-pressed", "true")
    hill.control("reset").click()
    expect(surface).to_have_attribute("data-turns", "30,20")
    expect(play).to_have_attribute("aria-pressed", "false")


def test_a_screen_reader_hears_a_formulas_meaning_and_no_fragment_before_its_time(deck):
    page = deck.page
    page.evaluate("Reveal.slide(0), Reveal.slide(5, 0, -1)")
    heard = page.locator(".reveal > [role=status]")
    expect(heard).to_have_text("Question What is 12/2 − 2^(n + 1) ?")
    assert page.locator("[role=application], .aria-status").count() == 0
    assert "math" in page.locator("section.present").aria_snapshot()
    assert "It is two" not in page.locator("body").aria_snapshot()
    page.keyboard.press("PageDown")
    expect(heard).to_have_text("It is two.")


def test_hebrew_runs_from_the_right_and_its_formulas_from_the_left(visit, host):
    page = visit(host, "hebrew/").page
    places = page.locator(".katex-html .mord").evaluate_all(
        "all => all.map((sign) => [sign.textContent, sign.getBoundingClientRect().x])"
    )
    assert [sign for sign, _ in sorted(places, key=lambda place: place[1])] == ["a", "b", "3"]
    assert places[0][1] > 640
    expect(page.locator("code")).to_have_css("direction", "ltr")
    minus, three = page.locator("section td").evaluate("""({ firstChild }) => [0, 1].map((at) => {
        const range = new Range();
        range.setStart(firstChild, at);
        range.setEnd(firstChild, at + 1);
        return range.getBoundingClientRect().x;
    })""")
    assert 640 < minus < three
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_on_a_phone(visit, host):
    opened = visit(host, "talk/?hill.3d=0,90#/hill", **PHONE)
    page, hill = opened.page, opened.widget("hill").wait()
    surface = hill.element.locator("[data-turns]")
    expect(surface).to_have_attribute("data-turns", "0,90")
    x, y = centre(surface)
    Fingers(opened).swipe((x, y), 0, -60)
    assert 40 < int(hill.wait().state()["3d"].split(",")[1]) < 70

    # A move brings up its own control and panel, and earns nothing.
    pair = opened.widget("pair").wait()
    step, goal = page.locator("section.present [data-step='1']"), page.locator("[data-goal]")
    in_use = pair.element.locator(":is(.panel-buttons, .chooser) [aria-pressed=true] > span")
    for shown in (["A", "a"], ["B", "b"]):
        step.click()
        pair.wait()
        expect(in_use).to_have_text(shown)
    pair.type("b", 9).wait()
    expect(goal).to_contain_text("Now by hand", use_inner_text=True)
    earned = "Object.keys(localStorage).filter((key) => key.includes(':challenge:')).length"
    assert page.evaluate(earned) == 0
    step.click()
    expect(in_use).to_have_text(["A", "c"])
    pair.wait().type("b", 7).wait()
    expect(goal).to_contain_text("Done!", use_inner_text=True)
    assert page.evaluate(earned) == 1

    # Over a reader's file, a move says nothing of the author's numbers.
    first = page.locator("section.present li").first
    with page.expect_file_chooser() as asked:
        pair.element.locator(".tools").get_by_role("button", name="Own").click()
    asked.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"1"})
    expect(first).to_have_text("Raise a", use_inner_text=True)
    pair.control("reset").click()
    expect(first).to_have_text("Raise a to 5 exactly.", use_inner_text=True)

    # The keyboard shrinks only the visual viewport.
    pair.element.locator("[data-action=code]").click()
    expect(page.locator(".editor .cm-editor")).to_have_css("font-size", "16px")
    page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 350 });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    keys = page.locator(".editor .key-row").bounding_box()
    assert 250 < keys["y"] + keys["height"] <= 350
    page.locator(".editor [data-action=close]").click()

    doubled = opened.widget("doubled")
    write(page.locator("[data-exercise]"), "def double(x):\n    return x + x")
    page.locator("[data-exercise] [data-action=run]").click()
    expect(page.locator(".feedback")).to_contain_text("Correct")
    for part in (page.locator(".feedback"), doubled.element.locator(".board")):
        expect(part).to_be_in_viewport(ratio=0.98)
