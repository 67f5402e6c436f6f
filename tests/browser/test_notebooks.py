"""What is meant for notebooks is imported late, which must work on a return visit too."""

from playwright.sync_api import expect

from tests.support.runtime import IS_SAVED
from tests.support.visit import Visit

DECK = {
    "slides/sums.md": "## Squares\n\n```widget square\n```\n",
    "widgets/square.py": """
        import pathlib

        import pizarra as pz

        @pz.widget
        def square(n=pz.Slider(1, 9, 2)):
            print(n * n, "afresh" if pathlib.Path(pz.__file__).exists() else "resumed")
    """,
}


def test_printing_follows_a_slider_on_a_first_visit_and_on_the_next(browser, publish):
    visit = Visit(browser, publish(DECK))
    for start in ("afresh", "resumed"):
        square = visit.open("sums/").widget("square").wait().type("n", 7)
        expect(square.element.locator(".printout")).to_have_text(f"49 {start}")
        visit.page.evaluate(IS_SAVED)
    visit.close()


def test_long_labels_that_differ_only_at_their_ends_are_whole(browser, publish):
    sliders = ", ".join(
        f"k{i}=pz.Slider(1, 5, 2, label='Stiffness of the spring {i}')" for i in range(6)
    )
    code = f"import pizarra as pz\n@pz.widget\ndef square({sliders}): print(1)"
    visit = Visit(browser, publish(DECK | {"widgets/square.py": code}), python=False).open("sums/")
    hidden = visit.page.locator(".slider > label").evaluate_all(
        "all => all.map(e => e.scrollWidth - e.clientWidth + e.scrollHeight - e.clientHeight)"
    )
    assert [pixels < 3 for pixels in hidden] == [True] * 6
    visit.close()
