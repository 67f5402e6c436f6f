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
