"""Widgets that cells make, and which cells each one needs."""

import random

import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.kit.practice.needs import Origin, Step, needed
from tests.support.decks import write_deck
from tests.support.jupyter import DOT, Built, code, displayed, ipynb, prose

IMPORTS = code("import numpy as np\nfrom ipywidgets import *")


def still(built, name):
    return built.page.widgets[name].still.html


def test_each_way_of_asking_gives_a_widget_named_after_its_function(tmp_path):
    built = Built(
        tmp_path,
        prose("## Figures"),
        IMPORTS,
        code("def f(x, id=1, k=0):\n    return x + id + k"),
        code("interact(f, x=(0, 10), k=fixed(100))"),
        code("w = interactive(f, x=20)\nw.result"),
        code("w"),
        code("@interact_manual(x=['a', 'b'])\ndef g(x):\n    print(x)"),
        code(
            "s = IntSlider(4)\nout = interactive_output(lambda x: print(x), {'x': s})\n"
            "display(VBox([HBox([s]), out]))"
        ),
    )
    assert [*built.page.widgets] == ["f", "f-2", "g", "figure"]
    assert [*built.page.widgets["f"].shown] == ["x", "id"]
    for name, shown in {"f": 106, "f-2": 21, "g": "a", "figure": 4}.items():
        assert f"<pre>{shown}</pre>" in still(built, name)
    assert [each.output for each in built.cells[2:4]] == ["", "<pre>21</pre>"]
    assert all(slide.title == "Figures" and len(slide.widgets) < 2 for slide in built.slides)
    assert "a/f.html" in built.site and not built.warnings


@pytest.mark.parametrize(
    ("above", "shown", "needs"),
    [
        (["a = 1", "b = 2", "import time; time.sleep(0)"], "a", [1]),
        (["a = 1", "print(a)", "a = 2"], "a", [3]),
        (["a = 1", "a += 1", "c = a"], "a", [1, 2]),
        (["def g(): return a", "a = 1", "b = 2"], "g()", [1, 2]),
        (["a = [1]", "b = a", "c = 3", "b.append(2)"], "a", [1, 2, 4]),
        (["a = np.zeros(2)", "def g(v): v[0] = 1", "y = g(a)", "z = a.sum()"], "a", [1, 2, 3]),
        (["r = np.random.default_rng(1)", "u = r.random()", "v = r.random()"], "v", [1, 2, 3]),
        (["np.random.seed(1)", "np.random.rand()", "0", "v = np.random.rand()"], "v", [1, 2, 4]),
        (["np.set_printoptions(precision=1)", "c = 1"], "np.array([1 / 3])", [1]),
        (["open('t.txt', 'w').write('7')", "c = 1"], "open('t.txt').read()", [1]),
        (["class Q: cap = 9", "Q.cap = 5", "0"], "min(Q.cap, 1)", [1, 2]),
        (["import os", "os.environ.update(K='5')", "0"], "os.getenv('K')", [1, 2, 3]),
    ],
)  # fmt: skip
def test_a_figure_runs_only_the_cells_that_it_needs(tmp_path, above, shown, needs):
    figure = code(f"@interact\ndef f(x=1):\n    print({shown})")
    built = Built(tmp_path, IMPORTS, *map(code, above), figure, code(f"print({shown})"))
    assert built.needs("f") == [0, *needs, len(above) + 1]
    assert built.cells[-1].output in still(built, "f")


@pytest.mark.parametrize("seed", range(3))
def test_a_figure_draws_what_the_whole_notebook_would(tmp_path, seed):
    chance, cells = random.Random(seed), [IMPORTS, code("a, b, c, d = [1], [2], [3], [4]")]
    forms = [
        "{0} = {1}",
        "{0} = {1} + [7]",
        "{0}.append(len({1}))",
        "n = {0}.insert(0, 5)",
        "len({0})",
    ]
    for _ in range(6):
        cells += (code(chance.choice(forms).format(*chance.sample("abcd", 2))) for _ in range(4))
        name = chance.choice("abcd")
        cells += [code(f"interact(lambda x: print({name}), x=1);"), code(f"print({name})")]
    built = Built(tmp_path, *cells)
    for widget, truth in zip(built.page.widgets.values(), built.cells[7::6], strict=True):
        assert truth.output in widget.still.html
        assert not widget.loaded.origin.needs_all


def test_an_edit_brings_in_the_cells_that_its_new_text_needs():
    steps = [Step("k = 2", ("k",)), Step("a = [1]", ("a",)), Step("c = 0", ("c",)), Step("a")]

    def run(edits):
        return [*needed(steps, Origin(3, "f", 0), edits)]

    assert run({}) == run({2: "c = 1 / 0"}) == [1, 3]
    assert run({1: "a = [k]"}) == [0, 1, 3]
    assert run({2: "a.append(2)"}) == [1, 2, 3]
    assert run({2: "a = 5"}) == [2, 3]
    assert (
        run({2: "b = a\nb[0] = 2"}) == run({2: "def g():\n  global a\n  a = 2\ng()"}) == [1, 2, 3]
    )
    steps[2] = Step("if k > 2:\n  a = 0")  # which did nothing in the build
    assert run({0: "k = 3"}) == [0, 1, 2, 3]


def test_a_function_may_show_nothing_at_first_and_open_files_by_its_slider(tmp_path):
    built = Built(
        tmp_path,
        IMPORTS,
        code("@interact\ndef answer(show=False):\n    if show:\n        print(42)"),
        code(
            "s = IntSlider(0)\nw = interactive(lambda i: open(f'{i}.txt').read(), i=s)\n"
            "s.max, s.value = 2, 1\nw"
        ),
        beside={f"{i}.txt": f"file {i}" for i in range(4)},
    )
    assert [*built.page.widgets] == ["answer", "figure"] and "file 1" in still(built, "figure")
    assert [path.stem for path in built.deck.published_files] == ["0", "1", "2"]


def test_a_function_that_updates_a_figure_has_it_to_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("pizarra.builder.widgets.bundles._OURS", {"matplotlib", "ipywidgets"})
    text = """
        import matplotlib.pyplot as plt
        from ipywidgets import interact
        fig, ax = plt.subplots()
        ax.set_title("Kept")
        [line] = ax.plot([0, 1])

        @interact(k=(0, 4))
        def slope(k):
            line.set_ydata([0, k])
            ax.set_xlabel(f"k is {k}")
    """
    built = Built(tmp_path, code(text))
    assert "Kept" in still(built, "slope") and "k is 2" in still(built, "slope")
    assert built.cells[0].output == ""


def test_callbacks_are_named_and_keep_their_saved_picture(tmp_path):
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "box"}}
    state = {"box": {"state": {"children": ["IPY_MODEL_out"]}}}
    state["out"] = {"state": {"outputs": [displayed({"image/png": DOT})]}}
    text = "b = Button()\nb.on_click(print)\nVBox([b, Output()])"
    widgets = {"application/vnd.jupyter.widget-state+json": {"state": state}}
    saved = ipynb(
        IMPORTS, code(text, outputs=[displayed(view)]), code("IntSlider()"), widgets=widgets
    )
    built = Built(tmp_path, text=saved)
    assert DOT in built.cells[1].output and built.html.count("work only in Jupyter") == 2
    assert (
        "cell 2, line 1: This cell's controls need a running kernel, for it uses on_click"
        in built.warnings
    )


MARKDOWN = """
    ## Solver

    ```{{python}}
    import pizarra as pz
    def solve(x):
        return 2 * x
    ```

    ---

    ```{{python}}
    @pz.widget
    def f(x=pz.Slider(0, 9, 1)):
        return pz.Readout("y", solve(x){more})
    ```
    {after}
"""


def markdown(tmp_path, more="", after=""):
    text = MARKDOWN.format(more=more, after=after.replace("\n", "\n    "))
    return read_deck(write_deck(tmp_path, {"slides/a.md": text})).pages[0]


def test_in_markdown_a_cells_widget_shows_there_unless_a_block_places_it(tmp_path):
    page = markdown(tmp_path, after="\nIt is `=f.y`.")
    assert [len(slide.widgets) for slide in page.lecture.slides] == [0, 1]
    assert page.widgets["f"].still.readouts["y"].value == 2
    page = markdown(tmp_path, after="\n---\n\n```widget f\nx: 4\ngoal: y > 9\n```")
    assert [len(slide.widgets) for slide in page.lecture.slides] == [0, 0, 1]
    assert page.widgets["f"].still.readouts["y"].value == 8


def test_its_fault_stops_the_build_at_its_line(tmp_path):
    with pytest.raises(BuildError, match=r"a\.md:14: ZeroDivisionError"):
        markdown(tmp_path, more=" / 0")
