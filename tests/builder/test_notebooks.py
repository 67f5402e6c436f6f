"""A notebook as a lecture: how it is read and divided, and what of it stays private."""

import random

import jupytext
import nbformat
import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from tests.support.decks import write_deck
from tests.support.jupyter import DOT, Built, cell, code, displayed, ipynb, printed, prose

LECTURE = [
    prose("# Waves\n\nA lecture", "slide"),
    prose("## Sum\n\nIt is $ 2 $.", "slide"),
    code("x = 1 + 1\nx"),
    prose("SPOKEN", "notes"),
    prose("Later", "fragment"),
    code("SKIPPED = 1", "skip"),
    prose("## Same slide"),
    code("x / 0", "subslide"),
]


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.ipynb", "ipynb"), ("a.py", "py:percent"), ("a.md", "myst"), ("a.md", "md")],
)
@pytest.mark.parametrize("saved", [lambda t: t, lambda t: "\ufeff" + t.replace("\n", "\r\n")])
def test_every_format_gives_the_same_slides(tmp_path, name, form, saved):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.reads(ipynb(*LECTURE, kernelspec=kernel).decode(), 4)
    text = jupytext.writes(notebook, form)
    built = Built(tmp_path, name=name, text=saved(text).encode())
    assert [slide.title for slide in built.slides] == ["Waves", "Sum", ""]
    before, after = built.slides[1].body.split('<div class="fragment">')
    assert "katex" in before and "Later" in after and "Same slide" in after
    assert built.cells[0].output == "<pre>2</pre>"
    assert not built.publishes("SPOKEN") and not built.publishes("SKIPPED")
    line = text.split("\n").index("x / 0") + 1 if form != "ipynb" else 0
    place = f"{name}:{line}" if line else "a.ipynb: cell 8, line 1"
    assert f"{place}: ZeroDivisionError" in built.warnings


def test_headings_divide_it_and_a_long_section_runs_on(tmp_path):
    paragraphs = [prose(f"Paragraph {n}. " + "word " * 60) for n in range(12)]
    cells = [
        prose("Licence"),
        prose("# T"),
        prose("## A\n### B\n\nb\n\n---\n\nNote: c"),
        prose("## L"),
    ]
    built = Built(tmp_path, *cells, *paragraphs)
    titles = [slide.title for slide in built.slides]
    assert titles[:3] == ["T", "T", "A"] and titles[3:] == ["L"] * 3
    assert built.slides[0].is_title and "Licence" in built.slides[1].body
    assert "<hr>" in built.slides[2].body and "Note: c" in built.slides[2].body
    text = "".join(slide.body for slide in built.slides)
    assert sorted(range(12), key=lambda n: text.index(f"Paragraph {n}.")) == [*range(12)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("$a\n=\nb\n- c$", "katex"),
        ("Title\n-----\n\ntext", "<h2>Title</h2>"),
        ("a\n\n. . .\n\nb", ". . ."),
        ("<div class='alert alert-danger'>\n\nMind", "callout-caution"),
        ("```{note}\nSee **this**\n```", "<strong>this</strong>"),
        (":::{admonition} Why\n:class: dropdown tip\nBecause\n:::", "<summary"),
        ("````{prf:theorem} Big\n:label: a\n```{math}\nx\n```\n````", "Theorem (Big)"),
        ("```{code-block} python\nx = 1\n```", "highlight"),
        ("```{math}\n:label: one\nx\n```\n\nBy {eq}`one`", ">(1)</a>"),
        ("$$\nx\n$$ (eq:a)\n\nBy [](eq:a)", ">(1)</a>"),
        ("H{sub}`2`O and {ref}`that <x>`", "H<sub>2</sub>O and that<"),
        ("(place)=\nText", "<p>Text</p>"),
    ],
)
def test_jupyters_and_mysts_markdown(tmp_path, typed, shown):
    built = Built(tmp_path, prose(typed), prose("Next"))
    assert shown in built.slides[0].body
    assert built.slides[0].body.endswith("<p>Next</p>")  # a cell ends what it opens
    assert not built.warnings


def test_a_later_heading_is_not_taken_for_the_title(tmp_path):
    built = Built(tmp_path, prose("<h1 align=center>First</h1>\n\n- a"), prose("# Second\n\n- b"))
    assert [slide.title for slide in built.slides if slide.title][-1] == "Second"
    assert built.page.lecture.title == "First"


def test_a_fault_names_its_cell_and_line_and_stops_nothing(tmp_path):
    built = Built(tmp_path, prose("a"), prose("b\n\n$\\nosuch$\n\n![](lost.png)\n\n```{odd}\n```"))
    for fault in ("2, line 3: Bad TeX", "2, line 5: 'lost.png'", "2, line 7: The directive {odd}"):
        assert f"a.ipynb: cell {fault}" in built.warnings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'{\n"cells": [\n<<<<<<< HEAD', "a.ipynb:3: This notebook is damaged"),
        (b"[]", "cannot be read as a notebook"),
        (b'{"nbformat": 4, "cells": [{"source": 3}], "metadata": {}}', "cannot be read as a"),
        (ipynb(prose("a", tags=3)), "cell 1, line 1: This cell is not as Jupyter saves"),
        (ipynb(prose("a"), draft=True), "is a draft"),
        (ipynb(cell("raw", "---\ndraft: true\n---"), prose("a")), "is a draft"),
    ],
)
def test_a_notebook_that_cannot_be_published_says_why(tmp_path, text, message):
    with pytest.raises(BuildError, match=message):
        Built(tmp_path, text=text)


def test_attachments_of_one_name_stay_apart(tmp_path):
    gif = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
    first = prose("![a](attachment:my%20picture.png)") | {
        "attachments": {"my picture.png": {"image/png": DOT}}
    }
    second = prose("<img src='attachment:my picture.png'>") | {
        "attachments": {"my picture.png": {"image/gif": gif}}
    }
    files = Built(tmp_path, first, second).page.lecture.files
    assert [path.suffix for path in files.values()] == [".png", ".gif"]


@pytest.mark.parametrize(
    ("metadata", "shown"),
    [
        ({}, "CO"),
        ({"tags": ["remove-cell"]}, ""),
        ({"tags": ["hide_input"]}, "O"),
        ({"tags": ["remove-output", "mine"]}, "C"),
        ({"jupyter": {"source_hidden": True}}, "O"),
        ({"cellView": "form"}, "O"),
        (
            {"tags": ["nbval-skip", "skip-test", "hide-prompt", "no-solution", "high-resolution"]},
            "CO",
        ),
    ],
)
def test_tags_take_code_or_output_off_the_slide(tmp_path, metadata, shown):
    built = Built(tmp_path, prose("a"), code("print('OUT' + 'PUT')  # CODE", **metadata))
    assert "C" * ("CODE" in built.html) + "O" * ("OUTPUT" in built.html) == shown


def test_magics_that_do_no_harm_are_passed_over(tmp_path):
    text = "%%time\n%matplotlib inline\nif False:\n    !pip install x\n%time y = 7 \\\n% 4\ny"
    built = Built(
        tmp_path, code(text), code("!touch made\nz = 2", outputs=[printed("SAVED")]), code("z")
    )
    assert [each.output for each in built.cells] == [
        "<pre>3</pre>",
        "<pre>SAVED</pre>",
        "<pre>2</pre>",
    ]
    assert "cell 2, line 1: This cell cannot run here, and shows its saved" in built.warnings
    assert not (tmp_path / "made").exists()


SOLVED = "def f(x):\n    ### BEGIN SOLUTION\n    return x + len('SECRET')\n    ### END SOLUTION"
PRIVATE = [
    [prose("SECRET", "notes")],
    [prose("SECRET ![](secret.png)", "skip")],
    [prose("SECRET", tags=["remove-cell"])],
    [prose("```{note}\n:class: hidden\nSECRET\n```")],
    [code("print('SECRET')", "notes", [printed("SECRET")])],
    [code("import math\nanswer = math.sqrt(len('SECRET'))\nprint(answer)", "skip")],
    [code(SOLVED, outputs=[printed("SECRET")])],
    [code("import nosuch\n" + SOLVED, outputs=[printed("SECRET")])],
    [code("a = 1\n# BEGIN SOLUTION\nb = 'SECRET'")],
    [code("b = 'SECRET'\n### end solution")],
    [code("b = 'SECRET' # SOLUTION\nc = 'SECRET' # SOLUTION NO PROMPT")],
    [code("b = (\n    'SECRET',\n) # SOLUTION")],
    [code("assert 1\n### BEGIN HIDDEN TESTS\nassert 'SECRET'\n### END HIDDEN TESTS")],
    [code("b = 'SECRET'", nbgrader={"solution": True})],
    [prose("SECRET", nbgrader={"solution": True})],
    [prose("Why?\n\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===")],
    [code("b = 'SECRET'", tags=["solution"])],
    [cell("raw", "# BEGIN QUESTION\nname: SECRET"), prose("**SOLUTION:** SECRET")],
    [cell("raw", "# BEGIN SOLUTION"), prose("SECRET"), code("b = 'SECRET'"),
     cell("raw", "# END SOLUTION")],
    [cell("raw", "# BEGIN TESTS"), code("'SECRET'", outputs=[printed("SECRET")]),
     cell("raw", "# END TESTS")],
    [code("## Hidden Test ##\n'SECRET'")],
    [prose("SECRET", tags=["remove-input"])],
    [code("#@title Key { display-mode: 'form' }\nb = 'SECRET'")],
    [code("import os\nos.environ['KEY'] = 'SECRET'", "skip")],
    [code("n = 3\nkey = open('key.csv').read()", "skip"), code("n")],
    [code(SOLVED), code("f??", outputs=[printed(SOLVED)])],
    [prose("[Answers](answers.ipynb)")],
    [code("len(open('answers.ipynb').read())")],
    [code("len(open('key.csv').read())", "skip")],
]  # fmt: skip
FIGURE = code("from ipywidgets import interact\ninteract(lambda n: print(n), n=3)")
BESIDE = {"answers.ipynb": ipynb(prose("SECRET")), "key.csv": "SECRET", "secret.png": "SECRET"}
BESIDE |= {"static/app.js": "SECRET", "templates/lecture.html": "SECRET"}


@pytest.mark.parametrize("seed", range(6))
def test_nothing_private_is_published(tmp_path, seed):
    groups = PRIVATE[seed::4] if seed < 4 else random.Random(seed).sample(PRIVATE, len(PRIVATE))
    cells = [each for group in groups for each in (*group, prose("SHOWN"))]
    built = Built(tmp_path, *cells, FIGURE, beside=BESIDE)
    assert built.html.count("SHOWN") == len(groups)
    assert [*built.page.widgets] == ["figure"]
    assert not built.publishes("SECRET")


def test_skipped_code_is_published_for_a_figure_but_a_solution_never(tmp_path):
    built = Built(
        tmp_path,
        code("from ipywidgets import interact\ndef NEEDED(x):\n    return 2 * x", "skip"),
        code(SOLVED),
        code("@interact\ndef live(x=2):\n    return NEEDED(x)"),
        code("@interact\ndef still(x=2):\n    return f(x)"),
    )
    assert [*built.page.widgets] == ["live"]
    assert [str(line) for _, line in built.deck.disclosed_cells] == ["1 of cell 1"]
    assert "<pre>8</pre>" in built.cells[-1].output
    assert "This figure stays as built: the browser does not have an unpublished" in built.html
    assert built.publishes("2 * x") and not built.publishes("SECRET")


def test_what_cannot_run_shows_its_saved_output_and_leaves_nothing_stale(tmp_path):
    table = displayed({"text/html": ["<table><tr><td>", "KEPT</table>"], "text/plain": "x"})
    built = Built(
        tmp_path,
        code("import nosuch, math\ndata = [0]"),
        code("data = nosuch.load()\nother = math.pi", outputs=[table]),
        code("len(data)", outputs=[displayed({"image/png": DOT})]),
        code("round(other)", outputs=[printed("STALE")]),
        code("raise RuntimeError('no CUDA')", outputs=[displayed({"text/latex": "$x^2$"})]),
        code("open('lost.csv')"),
    )
    _, loaded, counted, rounded, trained, opened = built.cells
    assert "<td>KEPT</td>" in loaded.output and DOT in counted.output and "katex" in trained.output
    assert (rounded.output, rounded.is_live, opened.is_live) == ("<pre>3</pre>", True, False)
    cause = "cannot run here, and shows its saved output: ModuleNotFoundError: No module named 'nos"
    assert f"cell 3, line 1: This cell {cause}" in built.warnings
    assert "cell 6, line 1: This cell cannot run here, and has no saved output" in built.warnings
    assert built.html.count("Saved output: this cell") == 3
    assert "nosuch" in built.deck.advice_on_packages and "math" not in built.deck.advice_on_packages


def test_a_cell_that_takes_python_with_it_is_left_out(tmp_path):
    crash = code("import os\nx = os._exit(1)", outputs=[printed("SAVED")])
    built = Built(
        tmp_path, code("x = y = 1"), crash, code("y"), code("x", outputs=[printed("TOO")])
    )
    assert [each.output for each in built.cells[1:]] == [
        f"<pre>{t}</pre>" for t in ("SAVED", 1, "TOO")
    ]


def test_html_shows_or_is_named(tmp_path):
    chart = "class Chart:\n    _repr_mimebundle_ = lambda self, **_: {'text/html': '<script>'}"
    built = Built(
        tmp_path,
        code("from IPython.display import *\nHTML('<b>bold</b>')"),
        code(r"Math(r'\begin{pmatrix} 1 \\ 2 \end{pmatrix}')"),
        code(f"{chart}\nChart()"),
        code("Chart()", outputs=[displayed({"image/png": DOT, "text/html": "<script>"})]),
    )
    bold, matrix, named, saved = (each.output for each in built.cells)
    assert "<b>bold</b>" in bold and "<mtable" in matrix and "Chart(…)" in named and DOT in saved
    assert built.warnings.count("\n") == 0 and "line 1: The output of this Chart" in built.warnings


def test_data_and_modules_beside_it_are_published_and_listed(tmp_path):
    write_deck(
        tmp_path,
        {
            "slides/w/a.ipynb": ipynb(
                code("from tools.io import read\nread('x.txt') + read('../../data/y.txt')")
            ),
            "slides/w/a.py": "# %%\n'the twin'",
            "slides/w/tools/io.py": "def read(name):\n    return open(name).read()",
            "slides/w/json/notes.txt": "a folder that hides no library",
            "slides/w/x.txt": "x",
            "slides/w/unused.txt": "",
            "data/y.txt": "y",
        },
    )
    deck = read_deck(tmp_path)
    [page] = deck.pages
    assert (page.folder, page.cells.by_number[0].output) == ("w/a", "<pre>'xy'</pre>")
    assert [path.name for path in deck.published_files] == ["y.txt", "io.py", "x.txt"]


def test_what_only_looks_like_otters_is_left_alone(tmp_path):
    built = Built(
        tmp_path, prose("### Begin tests\n\nKEPT"), code("x = 7  # solution\nx"), code("_")
    )
    assert "KEPT" in built.html and built.cells[1].output == "<pre>7</pre>"


def test_cells_are_the_main_module(tmp_path):
    text = "import doctest\ndef f():\n    '>>> 1\\n2'\ndoctest.testmod().failed"
    assert Built(tmp_path, code(text)).cells[0].output.endswith("<pre>1</pre>")


def test_a_listed_folder_is_whole_in_the_browser_or_else_the_cell_stays_as_built(tmp_path):
    cells = code("import glob\nlen(glob.glob('d/*'))"), code("glob.glob('*.csv')")
    built = Built(tmp_path, *cells, beside={"d/a": "", "d/b": "", "marks.csv": ""})
    assert [path.name for path in built.deck.published_files] == ["a", "b"]
    assert [each.is_live for each in built.cells] == [True, False]
