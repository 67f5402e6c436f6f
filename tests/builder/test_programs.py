"""Cells and exercises, as the build runs them."""

import hashlib
import json
import re
from textwrap import dedent

import pytest
from click.testing import CliRunner

from pizarra.builder.commands import pizarra
from pizarra.builder.deck import read_deck
from pizarra.builder.markdown.lecture import PLACE
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from pizarra.builder.widgets import interpreter, notebooks
from pizarra.builder.widgets.starters import texts_of
from tests.support.decks import ROOT, write_deck

MANUAL = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
BOWL = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
SLIDES = re.findall(r"````markdown\n(.*?)````", MANUAL, re.DOTALL)


def cells(*texts):
    return "## Cells\n\n" + "".join(f"```{{python}}\n{text}\n```\n\n" for text in texts)


def page_of(folder, text, preview=False, **files):
    [page] = read_deck(write_deck(folder, {"slides/a.md": text, **files}), preview=preview).pages
    return page


def outputs(page):
    return [re.sub("<[^>]*>", "", cell.output) for cell in page.cells.by_number.values()]


def test_the_manuals_examples_build_and_only_their_lecture_pays(tmp_path):
    files = {"slides/a.md": "\n---\n".join(SLIDES), "slides/b.md": "# B", "widgets/bowl.py": BOWL}
    site = build_site(write_deck(tmp_path, files))
    html = site["a/index.html"].decode()
    assert 'data-exercise="slope" data-state="todo"' in html
    assert re.search(r"<pre>np.float64\(3\.\d+\)</pre>", html)
    assert "<code>w - 3</code>" in html
    assert "features/code" in html
    assert b"features/code" not in site["b/index.html"] + site["b/pizarra-offline.json"]


def test_a_cells_figure_is_described_by_its_fig_alt(tmp_path):
    text = cells("#| fig-alt: It climbs <fast>\nimport pizarra as pz\npz.line([0, 1], [0, 1])")
    html = build_site(write_deck(tmp_path, {"slides/a.md": text}))["a/index.html"].decode()
    assert 'role="figure" aria-label="It climbs &lt;fast&gt;"><div class="plate"' in html


def test_a_figure_has_more_room_beside_long_code_and_a_grid_has_on_a_phone(tmp_path):
    code = "import matplotlib.pyplot as plt\nplt.subplots(2, 2);"
    page = page_of(tmp_path, cells(code, "#\n" * 30 + code))
    short, long = (
        re.findall(r'picture \w+" viewBox="0 0 (.*?)"', cell.output)
        for cell in page.cells.by_number.values()
    )
    assert (short, long) == (["520 380", "350 680"], ["702 596", "350 680"])


def test_a_starter_is_the_solution_less_its_blanks(tmp_path):
    source = '''
        @pz.exercise
        def f(
            x: int, *, n: int = 2
        ) -> int:
            """Two
            lines."""
            # First
            a, b = max(
                x, n
            ), "# blank"  # blank  # Both
            a += 1  # blank: 2
            for i in range(n):  # blank
                a += i  # blank
            if x:  # noqa: E1
                return a  # blank
    '''
    path = write_deck(tmp_path, {"f.py": source}) / "f.py"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    words = {"Two\nlines.": "Una.", "First": "Primero", "Both": "Ambos"}
    texts = texts_of(path, 2, words.get)
    assert texts.starter == dedent('''\
        def f(x, *, n=2):
            """Una."""
            # Primero
            a, b = ...  # Ambos
            a += 2
            ...
            if x:
                return ...''')
    assert '), "# blank"  # Ambos\n    a += 1\n' in texts.solution


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("2 * (w - 3) ", "(w - 3) ", r"bowl.py:18: The solution of 'slope' does not pass: For w"),
        ("# blank", "# blank: 2 * w - 6", r"bowl.py:11: The starter of 'slope' already passes"),
        ("# blank", "# blank: (", r"bowl.py:11: The starter of 'slope' is not Python"),
        ("@slope.check", "", r"bowl.py:11: .* has no check"),
        ("slope", "slopes", r"a.md:1: There is no exercise named 'slope'.*'slopes'"),
    ],
)
def test_an_exercise_that_is_none_stops_the_build(tmp_path, old, new, problem):
    with pytest.raises(BuildError, match=problem):
        page_of(tmp_path, "```exercise slope\n```", **{"widgets/bowl.py": BOWL.replace(old, new)})


def test_an_exercises_edition_changes_with_what_decides_a_verdict(tmp_path):
    def edition(old="", new="", data="4"):
        source = BOWL.replace(old, new).replace("(4)", "(int(open('four.txt').read()))")
        files = {"widgets/bowl.py": source, "widgets/four.txt": data}
        [exercise] = page_of(tmp_path, "```exercise slope\n```", **files).exercises.values()
        return exercise.proved.edition

    first = edition()
    for words in ("derivative", "slope"), ("gold", "red"), ("(loss)\n", "(loss)  # !\n"):
        assert edition(*words) == first
    assert first not in (edition("-1.5", "1"), edition("** 2", "** 2 + 1"), edition(data="04"))


def test_only_a_widget_that_can_reach_an_exercise_runs_the_students_code(tmp_path):
    others = """
        import pizarra as pz
        from .bowl import loss, slope as derivative

        RULES = {"exact": derivative}

        def step(w):
            return w - RULES["exact"](w)

        @pz.widget
        def through():
            return pz.Readout("w", step(0))

        @pz.widget
        def beside():
            return pz.Readout("w", loss(0))
    """
    files = {"widgets/bowl.py": BOWL, "widgets/others.py": others}
    page = page_of(tmp_path, "```widget through\n```\n```widget beside\n```", **files)
    assert [w.loaded.exercises for w in page.widgets.values()] == [["_deck/<slope>"], []]


def test_cells_share_variables_and_take_quartos_options(tmp_path, monkeypatch):
    text = "---\nexecute:\n  echo: false\n---\n" + cells(
        "#| include: false\n%matplotlib inline\nx = 2\nprint('quiet')",
        "#| eval: false\n#| echo: true\nx = undefined",
        "#| error: true\n#| fig-width: 3\nprint('<', x)\nx / 0",
        "#| output: false\nx += 1\nx",
        "#| code-fold: true\nx;",
        "x",
    )
    text += "```{r}\n1\n```"
    page = page_of(tmp_path, text)
    assert outputs(page) == ["", "", "&lt; 2", "", "", "3"]
    assert page.cells.by_number[2].error == "ZeroDivisionError: division by zero"
    assert [(w.line, w.message[:27]) for w in page.lecture.warnings] == [
        (34, "The cell option 'code-fold'"),
        (42, "Only Python runs here, so t"),
    ]
    assert not page.importers  # there is nothing for a reader to run

    page_of(tmp_path, text, preview=True)
    monkeypatch.delattr(notebooks, "ask")
    reworded = text.replace("Cells", "New\n\nwords")
    assert outputs(page_of(tmp_path, reworded, preview=True)) == outputs(page)


@pytest.mark.parametrize(
    "code",
    [
        "int(pathlib.Path(FILE).exists())",
        "len(glob.glob(FILE))",
        "subprocess.call([sys.executable, '-c', f'import os; exit(os.path.exists({FILE!r}))'])",
    ],
)
def test_a_build_gives_what_a_cold_one_would_whatever_a_cell_reads(tmp_path, code):
    outside = tmp_path / "outside.txt"
    text = cells(f"import glob, pathlib, subprocess, sys\nFILE = {str(outside)!r}\n{code}")
    for preview in True, False:
        assert outputs(page_of(tmp_path / "deck", text, preview)) == ["0"]
    outside.touch()
    assert outputs(page_of(tmp_path / "deck", text)) == ["1"]


@pytest.mark.parametrize(
    ("front", "echo", "warning"),
    [
        ("lang: en", True, True),
        ("execute:\n  warning: false", True, False),
        ("format: revealjs", False, False),
        ("format:\n  revealjs:\n    echo: true", True, False),
        ("format: revealjs\nexecute:\n  echo: true\n  warning: true", True, True),
    ],
)
def test_a_quarto_deck_hides_its_code_and_warnings_unless_it_asks(tmp_path, front, echo, warning):
    [cell] = page_of(tmp_path, f"---\n{front}\n---\n{cells('1')}").cells.by_number.values()
    assert (cell.block.echo, cell.block.warning) == (echo, warning)


def test_stderr_is_shown_in_order_unless_warnings_are_off(tmp_path):
    noisy = "print(1)\nwarnings.warn('<a>')\nprint(2, file=sys.stderr)\nlog.error(3)\nx = np.log(0)"
    text = cells(
        "import logging, sys, warnings, numpy as np\nlog = logging.Logger('own')\n"
        "log.addHandler(logging.StreamHandler())",
        noisy,
        f"#| warning: false\n{noisy}",
        "warnings.filterwarnings('ignore')",
        noisy,
    )
    files = {"slides/a.md": text, "slides/b.md": cells("import warnings\nwarnings.warn('b')")}
    first, second = read_deck(write_deck(tmp_path, files)).pages
    shown = "1UserWarning: &lt;a&gt;\n2\n3\nRuntimeWarning: divide by zero encountered in log"
    assert outputs(first) == ["", shown, "1", "", "12\n3"]
    assert first.cells.by_number[4].output == '<pre>1</pre><pre class="stderr">2\n3</pre>'
    assert outputs(second) == ["UserWarning: b"]


def test_no_output_names_a_folder_of_the_authors(tmp_path):
    text = cells(
        "import helper, os, traceback, warnings, numpy as np\nwarnings.warn(os.getcwd())",
        "try:\n    np.linalg.inv(0)\nexcept Exception:\n    traceback.print_exc()\nnp",
        "#| error: true\nopen(helper.__file__ + 'x')",
    )
    page = page_of(tmp_path / "R&D notes", text, **{"widgets/helper.py": "print(__file__)"})
    first, second, *_ = outputs(page)
    assert first.replace("\\", "/") == "…/widgets/helper.pyUserWarning: …/slides"
    assert re.search(r"File &quot;….numpy.linalg.*from '….numpy", second, re.DOTALL)
    assert re.search(r"directory: '…\W+widgets\W+helper.pyx'", page.cells.by_number[2].error)


def test_a_cell_shows_a_kit_figure_a_table_and_markdown(tmp_path):
    text = cells(
        "import pizarra as pz\npz.line([0, 1], [0, 1])",
        "pz.Table([['<a>', 2]])",
        "from IPython.display import Markdown\nMarkdown('**1 < 2** it is')",
    )
    plot, table, words = (c.output for c in page_of(tmp_path, text).cells.by_number.values())
    assert 'class="picture wide"' in plot
    assert 'class="picture narrow"' in plot
    assert re.search("<table.*&lt;a&gt;", table)
    assert "<strong>1 &lt; 2</strong> it is" in words


def test_a_failing_cell_stops_the_build_at_its_line(tmp_path):
    with pytest.raises(BuildError, match=r"a\.md:10: ZeroDivisionError"):
        page_of(tmp_path, cells("f = lambda: 1 / 0", "#| echo: true\n\nf()"))


def test_what_the_browser_lacks_stays_as_built_and_is_not_published(tmp_path):
    text = cells(
        "#| include: false\nimport yaml, re\nimport helper\nfound = []",
        "found.append(yaml.safe_load('1'))",
        "found",
        "mark = open('marks.txt').read()\nlen(mark)",
        "mark[0]",
        "helper.N + int(re.sub('x', '', open('../widgets/n.txt').read()))",
    )
    text += "::: notes\n```{python}\nanswer = 'SECRET'\n```\n:::\n\n```{python}\n1\n```"
    files = {"slides/marks.txt": "SECRET", "widgets/n.txt": "3", "widgets/helper.py": "N = 4"}
    page = page_of(tmp_path, text, **files)
    found = [(cell.lacks, cell.is_live) for cell in page.cells.by_number.values()]
    assert found[1:6] == [*[("yaml", False)] * 2, *[("marks.txt", False)] * 2, ("", True)]
    assert outputs(page)[2:6] == ["[1]", "6", "'S'", "7"]
    site = build_site(tmp_path)
    assert "the browser does not have yaml" in site["a/index.html"].decode()
    assert not any(b"SECRET" in site[path] for path in site if "a/" in path or "marks" in path)
    assert any(
        path.endswith("/n.txt") for path in json.loads(site["a/pizarra-offline.json"])["assets"]
    )

    (tmp_path / "slides/marks.txt").write_bytes(b"ab")
    assert outputs(read_deck(tmp_path).pages[0])[3] == "2"


def test_one_lectures_cells_leave_nothing_to_the_next(tmp_path):
    first = cells("import numpy as np\nnp.set_printoptions(precision=1)\nnp.sum = None\nx = 1")
    second = cells("import numpy as np\nnp.sum([[1 / 3]], axis=0), 'x' in dir()")
    deck = read_deck(write_deck(tmp_path, {"slides/a.md": first, "slides/b.md": second}))
    assert outputs(deck.pages[1]) == ["(array([0.33333333]), False)"]


def test_hidden_comments_and_what_only_the_notes_import_are_not_published(tmp_path):
    text = cells("#| include: false\nx = 1  # SECRET", "#| echo: false\n# SECRET\nx")
    text += "::: notes\n```{python}\nimport math\nfrom answers import y\n```\n:::\n\n"
    unseen = cells("#| include: false\nz = 'SECRET'").removeprefix("## Cells")
    text += f'Note: a{unseen}---\n## b {{visibility="hidden"}}{unseen}---\n::: notes{unseen}:::\n'
    text += f'<aside class="notes">{unseen}</aside>\n\n::: content-hidden{unseen}:::\n'
    text += "::: column\n```{python}\n#| include: false\nx += 1  # SECRET\n```\n:::\n\n"
    text += cells("math.floor(x)", "y - y") + "```widget w\n```"
    widget = "import pizarra as pz\n@pz.widget\ndef w():\n    return pz.Readout('y', 1)"
    files = {"widgets/answers.py": "y = len('SECRET')", "widgets/w.py": widget}
    page = page_of(tmp_path, text, **files)
    assert [cell.is_live for cell in page.cells.by_number.values()][-2:] == [True, False]
    site = build_site(tmp_path)
    own = [site[path] for path in site if path.endswith((".html", "python.json"))]
    assert not any(b"SECRET" in content for content in own)
    assert b"x = 1" not in site["a/w.html"]


@pytest.mark.parametrize(
    ("code", "changed", "output"),
    [
        ("import glob\nlen(glob.glob('code/*.py'))", "slides/code/b.py", "2"),
        ("import sys\nsys.path.append('code')\nimport a\na.N", "slides/code/a.py", "22"),
    ],
)
def test_a_cell_runs_again_when_a_folder_or_module_of_its_changes(tmp_path, code, changed, output):
    assert outputs(page_of(tmp_path, cells(code), True, **{"slides/code/a.py": "N = 1"})) == ["1"]
    assert outputs(page_of(tmp_path, cells(code), True, **{changed: "N = 22"})) == [output]


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("!pip install numpy\n%pip install numpy\n%timeit 1", "a.md:6: '%timeit' is a command of"),
        ("import beside", "a.md:4: .* Move beside.py there"),
    ],
)
def test_a_notebooks_habits_are_named(tmp_path, code, problem):
    with pytest.raises(BuildError, match=problem):
        page_of(tmp_path, cells(code), **{"slides/beside.py": ""})


def test_the_build_lists_the_hidden_cells_that_it_publishes_from(tmp_path):
    hidden = ("key = 'SECRET'\nprint(key)", "def twice(x):\n    return 2 * x\nanswer = 'SECRET'")
    text = cells(*(f"#| include: false\n{code}" for code in hidden), "1")
    page = page_of(tmp_path, text + "::: answer\nTry `twice`.\n:::\n\nNote: the key")
    ids = [hashlib.sha256(code.encode()).hexdigest()[:8] for code in (*hidden, "1")]
    assert [cell.id for cell, _ in page.cells.steps] == ids
    assert [step.text for _, step in page.cells.steps] == ["", hidden[1][:30], "1"]
    said = CliRunner().invoke(pizarra, ["build", str(tmp_path)]).output
    assert "hidden cells' code:\n  slides/a.md:9\nBuilt" in said
    assert b"SECRET" not in (tmp_path / "site/a/index.html").read_bytes()


@pytest.mark.parametrize("echo", ["true", "false"])
def test_a_long_sum_is_no_trouble(tmp_path, echo):
    page = page_of(tmp_path, cells(f"#| echo: {echo}\nx = {'+'.join('1' * 900)}", "x"))
    assert outputs(page) == ["", "900"]


@pytest.mark.parametrize("preview", [False, True])
def test_a_slide_of_cells_that_show_nothing_is_dropped(tmp_path, preview):
    slides = ["x = 6\n```\n\nNote: hush\n\n```", "x", "#| echo: true\nx += 1", "x += 1"]
    text = "\n---\n".join(f"```{{python}}\n{code}\n```\n" for code in slides)
    text = "---\nexecute:\n  echo: false\n---\n" + text.replace("\n```\n```\n", "\n")
    [page] = read_deck(write_deck(tmp_path, {"slides/a.md": text}), preview=preview).pages
    assert [PLACE.findall(slide.body) for slide in page.lecture.slides] == [["1"], ["2"]]
    assert ("hush" in page.lecture.slides[0].notes) == preview
    assert outputs(page)[1] == "6"


def test_a_timeout_allows_a_cell_longer(tmp_path, monkeypatch):
    slow = "import time\ntime.sleep(0.4)"
    page_of(tmp_path, cells("1"))  # Python has started
    monkeypatch.setattr(interpreter, "SECONDS", 0.2)
    for text in (
        cells(f"#| timeout: 20\n{slow}"),
        f"---\nexecute:\n  timeout: 20\n---\n{cells(slow)}",
    ):
        page = page_of(tmp_path, text)
        assert (page.cells.steps[0][1].seconds, page.lecture.warnings) == (20, [])
    with pytest.raises(BuildError, match=r"(?s)a.md:5: Stopped after 0.2 .*#\| timeout: SECONDS"):
        page_of(tmp_path, cells(slow))


def test_the_author_is_told_once_of_each_thing_that_a_browser_lacks(tmp_path):
    text = cells(
        "#| include: false\nimport yaml, jinja2", "import helper, click", "yaml", "open('n.txt');"
    )
    page = page_of(tmp_path, text, **{"slides/n.txt": "", "widgets/helper.py": "import yaml"})
    yaml, click, file = page.lecture.warnings
    assert all(warning.is_advice for warning in page.lecture.warnings)
    assert (yaml.line, click.line, file.line) == (8, 8, 16)
    assert re.match(r"This cell and that on line 12 stay .*requirements.txt: PyYAML", yaml.message)
    assert click.message.endswith("requirements.txt: click")
    assert re.search("n.txt.*widgets/", file.message)


def test_a_display_that_is_not_shown_is_named(tmp_path):
    text = cells(
        "class Chart:\n    def _repr_mimebundle_(self, **_): ...\n    def __repr__(_): return 'C'",
        "Chart()",
        "from IPython.display import display\ndisplay(Chart())",
        "print(Chart())\nChart();",
        "#| output: false\nChart()",
        "Chart",
    )
    page = page_of(tmp_path, text)
    assert [(w.line, "Chart" in w.message) for w in page.lecture.warnings] == [
        (9, True),
        (13, True),
    ]
    assert outputs(page)[1:4] == ["C"] * 3


def test_a_dump_that_the_process_outlives_is_passed_over(tmp_path):
    code = (
        "import faulthandler, gc\n"
        "[jobs] = [each for each in gc.get_objects() if type(each).__name__ == 'Jobs']\n"
        "faulthandler.dump_traceback(jobs._answers)\n"
        "7"
    )
    assert outputs(page_of(tmp_path, cells(code))) == ["7"]
