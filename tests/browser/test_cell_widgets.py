"""A notebook in the browser: its sliders, and the figures that follow a student's cells."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.commands.check import check_deck
from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.jupyter import code, ipynb, prose
from tests.support.visit import SMALL_PHONES

NOTEBOOK = ipynb(
    prose("## Data"),
    code(
        "import sys\nfrom ipywidgets import interact\nfrom helper import number\n"
        "sys.runs = getattr(sys, 'runs', 0) + (sys.platform == 'emscripten')"
    ),
    code("start = number('../data/start.txt')"),
    prose("## Aside"),
    code("while sys.platform == 'emscripten' and getattr(sys, 'waits', True):\n    pass"),
    prose("## Solver"),
    code("def solve(x):\n    return start + x"),
    prose("## Figure"),
    code("""
        @interact(x=(0, 10), word='', file=['a.txt', 'b.txt'])
        def f(x, word, file):
            from IPython.display import HTML
            print('y =', solve(x) * number(file))
            return HTML(f'<i>{word}</i>')
    """),
)
DECK = {
    "slides/a.ipynb": NOTEBOOK,
    "slides/helper.py": "def number(name):\n    return int(open(name).read())",
    "slides/a.txt": "1",
    "slides/b.txt": "2",
    "data/start.txt": "100",
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("deck"), DECK)))
    yield host
    host.stop()


def test_a_link_sets_its_controls_and_a_slider_runs_no_cell(visit, host):
    opened = visit(host, "a/?f.x=7&f.file=b.txt&f.word=<img src=x onerror=boom()>#/f")
    figure = opened.widget("f").wait()  # so it has not run the cell that never ends
    expect(figure.element).to_contain_text("y = 214")
    assert not figure.element.locator("img").count()
    expect(figure.type("x", 2).wait().element).to_contain_text("y = 204")
    request = "{type: 'cell', package: '_notebook', folder: '', index: 0, size: [99, 99], warns: 0, language: 'en', catalogue: {}, text: 'import sys; sys.runs'}"  # noqa: E501
    reply = opened.page.evaluate(f"pizarra.python.ask(() => ({{request: {request}, files: {{}}}}))")
    assert reply["outcome"]["html"] == "<pre>1</pre>"

    opened.open("a/f.html?f.x=1")
    expect(opened.page.locator("[data-widget=f][data-state=live]")).to_contain_text("y = 101")


def test_a_figure_follows_the_students_cells_and_says_so(visit, host):
    opened = visit(host, "a/")
    page, whose = opened.page, opened.page.locator("[data-widget=f] .whose")

    def rewrite(slide, index, text):
        page.evaluate("index => Reveal.slide(index)", slide)
        cell = page.locator("[data-cell]").nth(index)
        cell.locator(".source").click()
        cell.locator(".cm-content").fill(text)
        page.keyboard.press("Control+Enter")
        expect(cell).to_have_attribute("aria-busy", "false")
        return opened.widget("f").element

    expect(rewrite(1, 2, "unrelated = 1")).to_contain_text("y = 105")
    expect(whose).to_be_hidden()
    figure = rewrite(2, 3, "def solve(x):\n    return unrelated - x")
    expect(figure).to_contain_text("y = -4")
    expect(whose).to_contain_text("Drawn with your code on slide 2 and 3.")
    whose.get_by_text("Use the original").click()
    expect(figure).to_contain_text("y = 105")
    rewrite(2, 3, "def solve(x):\n    return x / 0")
    expect(whose).to_contain_text("Your code on slide 3 stops this figure.")
    rewrite(2, 3, "def solve(x):\n    return -x")
    expect(opened.open("a/#/f").widget("f").element).to_contain_text("y = -5")


def test_on_a_phone_the_figure_comes_before_its_code(visit, host):
    opened = visit(host, "a/#/f", python=False, **SMALL_PHONES[1])
    figure, cell = (opened.page.locator(f".present {s}") for s in (".figure", "[data-cell]"))
    expect(figure).to_be_in_viewport(ratio=1)
    assert figure.bounding_box()["y"] < cell.bounding_box()["y"]


@pytest.mark.browser
def test_check_takes_one_file_and_finds_a_fault_at_the_end_of_a_slider(tmp_path):
    cells = (
        prose("## A"),
        code("from ipywidgets import interact\ninteract(lambda x: 1 // x, x=(0, 9))"),
    )
    [finding] = check_deck(write_deck(tmp_path, {"a.ipynb": ipynb(*cells)}) / "a.ipynb")
    assert "a.ipynb: cell 2, line 1: slide 1 (A): 'figure' fails: ZeroDivision" in str(finding)
