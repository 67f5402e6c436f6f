"""A notebook's function is a widget as it stands. These use the real libraries."""

import base64
import gc
import io
import re
from xml.etree import ElementTree

import matplotlib.figure
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pizarra.kit.notebook.printed import Printed
from pizarra.kit.panels.base import Room
from pizarra.kit.running.run import Run
from pizarra.kit.text import Locale
from tests.support.notebooks import HEAD, PHONE, SLIDE, panels, plot_boxes, words


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "plt.show()",
        "plt.show(); plt.close()",
        "plt.show(); plt.clf()",
        "fig.show(); plt.close(fig)",
        "display(fig); plt.close()",
        "return fig",
        "return ax",
        "return lines",
        "plt.show(); return fig, np.array([ax])",
        "plt.close(); return fig",
    ],
)
def test_a_figure_is_shown_once_however_the_function_ends(start, ending):
    body = f"fig, ax = plt.subplots(); lines = ax.plot([1, 2]); plt.title('Rise')\n{ending}"
    (svg,) = panels(start(body))
    assert "Rise" in words(svg)
    assert 'viewBox="0 0 1100 450"' in svg
    assert plt.get_fignums() == []


def test_each_show_ends_a_figure_whatever_backend_the_file_asks_for(start):
    body = "for name in 'AB':\n    plt.plot([1]); plt.title(name); plt.show()"
    first, second = panels(start(body, "import matplotlib; matplotlib.use('Agg')"))
    assert ("A" in words(first), "B" in words(second)) == (True, True)


def test_points_are_drawn_where_their_values_say(start):
    (svg,) = panels(start("plt.plot([1, 5, 8], [2, 1, 3], 'o'); plt.axis([0, 10, 0, 4])"))
    ((x, y, width, height),) = plot_boxes(svg)
    dots = [(c.get("cx"), c.get("cy")) for c in ElementTree.fromstring(svg).iter("circle")]
    expected = [(x + width * a / 10, y + height * (1 - b / 4)) for a, b in [(1, 2), (5, 1), (8, 3)]]
    np.testing.assert_allclose(np.array(dots, float), expected, atol=0.2)


@pytest.mark.parametrize("call", ["imshow([[0], [1]]", "pcolormesh([[1], [0]]"])
def test_a_field_is_the_right_way_up_and_what_is_on_it_keeps_its_colour(start, call):
    body = f"plt.{call}, cmap='gray'); plt.plot(0, 0, 'o'); plt.text(0.2, 0.2, 'on', color='w')"
    (svg,) = panels(start(body))
    (image,) = ElementTree.fromstring(svg).iter("image")
    pixels = Image.open(io.BytesIO(base64.b64decode(image.get("href").split(",")[1]))).convert("L")
    assert np.asarray(pixels).tolist() == [[0], [255]]
    place = [float(image.get(name)) for name in ("x", "y", "width", "height")]
    np.testing.assert_allclose(place, plot_boxes(svg)[0], atol=2)
    assert re.search(r"--text:#ffffff[^>]*><text[^>]*>on<", svg)


@pytest.mark.parametrize(("style", "ink"), [("default", "k"), ("dark_background", "w")])
def test_black_on_white_and_white_on_black_are_both_ink_on_paper(start, style, ink):
    (svg,) = panels(start(f"plt.style.use('{style}'); plt.plot([1, 2], '{ink}', lw=5)"))
    assert "stroke:var(--ink);stroke-width:8" in svg
    assert not re.search("#000000|#ffffff", svg)


def test_a_dense_scatter_is_an_image_and_its_labels_are_text(start):
    (svg,) = panels(start("plt.scatter(*np.random.randn(2, 20_000), s=1); plt.xlabel('height')"))
    assert "<image" in svg
    assert "height" in words(svg)
    assert len(svg) < 300_000


def test_a_figure_is_the_same_every_time_and_shares_nothing_with_the_page(start):
    body = """plt.bar(['a'], np.random.rand(1), hatch='/', gid='slide', url='https://example.org')
plt.title('</text><script>alert("&")</script>'); plt.xlabel(r'$x < y^2$ <b>')"""
    run = start(body)
    (svg,) = panels(run)
    panels(run, PHONE)
    assert [svg] == panels(run) == panels(start(body))
    assert {'</text><script>alert("&")</script>', "x<y2 <b>"} <= set(words(svg))
    for element in ElementTree.fromstring(svg).iter():
        assert element.tag in {"svg", "g", "path", "circle", "text", "tspan"}
        assert not {"id", "href"} & set(element.attrib)


ROW = """fig, axes = plt.subplots(1, 2, figsize=(20, 5), sharey=True)
for ax, y in zip(axes, [700, 900]): dots = ax.scatter([1], [y], c=[1])
ax.set_yticks([800]); axes[0].set(title='Low', xlabel='x')
"""


@pytest.mark.parametrize("more", ["", "fig.colorbar(dots)", "fig.suptitle('Both')"])
def test_subplots_in_a_row_are_panels_that_stay_level_and_share_their_scale(start, more):
    frame = start(ROW + more).draw(Locale(), SLIDE)
    assert frame["names"] == ["Low", "Plot 2"]
    left, right = (max(plot_boxes(svg), key=lambda box: box[2]) for svg in frame["panels"])
    np.testing.assert_allclose(left[1::2], right[1::2], atol=2)
    dots = [next(ElementTree.fromstring(svg).iter("circle")) for svg in frame["panels"]]
    low, high = (float(dot.get("cy")) - left[1] for dot in dots)
    assert (low / left[3], high / left[3]) == pytest.approx((21 / 22, 1 / 22), abs=0.01)
    assert all("800" in words(svg) for svg in frame["panels"])


def test_a_subplot_that_holds_only_words_is_kept(start):
    body = "_, (a, b) = plt.subplots(1, 2); a.plot([1]); b.axis('off'); b.text(0, 0, 'Note')"
    assert words(panels(start(body))[1]) == ["Note"]


def test_subplots_that_share_a_colour_bar_stay_together_and_fold_on_a_phone(start):
    run = start(ROW + "fig.colorbar(dots, ax=axes)")
    (wide,), (narrow,) = panels(run), run.draw(Locale(), (366, 400), narrow=True)["panels"]
    left, right = plot_boxes(wide)[:2]
    assert left[0] + left[2] < right[0]
    upper, lower = sorted((box for box in plot_boxes(narrow) if box[2] > 200), key=lambda b: b[1])
    assert upper[1] + upper[3] < lower[1]


@pytest.mark.parametrize("size", [5, 30])
def test_text_is_of_the_decks_size_whatever_the_figure_asked_for(start, size):
    (svg,) = panels(start(f"plt.rc('font', size={size}); plt.plot([1]); plt.title('A')"))
    assert all(11 <= float(px) <= 20 for px in re.findall(r"font-size:([\d.]+)px", svg))


def test_labels_and_ticks_follow_the_language(start):
    run = start("plt.plot([0, 1]); plt.xticks([0.5]); plt.xlabel('Time')")
    (svg,) = panels(run, locale=Locale("es", {"Time": "Tiempo"}))
    assert {"0,5", "Tiempo"} <= set(words(svg))


def test_a_style_reaches_the_files_that_ask_for_it_and_no_others(start, tmp_path):
    (tmp_path / "look.py").write_text(HEAD + "plt.rc('lines', linewidth=5)")

    def is_thick(above="", first=""):
        return "stroke-width:8" in panels(start(f"{first}\nplt.plot([1, 2])", above))[0]

    assert is_thick(first="plt.rc('lines', linewidth=5)")
    assert not is_thick()
    for line in ("import look", "from . import look", "from .look import plt"):
        assert is_thick(above=line)
    assert not is_thick()
    assert plt.rcParams["lines.linewidth"] == 1.5


def test_no_figure_outlives_its_run_even_one_that_fails(start):
    def figures():
        gc.collect()
        return sum(type(each) is matplotlib.figure.Figure for each in gc.get_objects())

    before = figures()
    panels(start("plt.plot([1])", above="plt.plot([2])"))
    with pytest.raises(ZeroDivisionError):
        start("plt.plot([1]); 1 / 0")
    assert figures() <= before


def test_a_stream_shows_what_each_step_drew_and_printed(start):
    run = start("for i in 'AB':\n    plt.plot([1]); plt.title(i); print(i, '<'); yield")
    run.advance()
    frame = run.draw(Locale(), SLIDE)
    assert "B" in words(*frame["panels"])
    assert frame["strip"] == "<samp>B &lt;</samp>"
    assert not run.advance()


@pytest.mark.parametrize(
    ("ending", "shown"),
    [
        ("", ["n < 3"]),
        ("return 7", ["n < 3\n7"]),
        ("clear_output(wait=True); display([1])", ["[1]"]),
        ("import sys; print('warning', file=sys.stderr)", ["n < 3"]),
        ("return [pz.Words('a')]", []),
        ("return pz.Readout('n', 1)", []),
        ("return []", []),
        ("plt.plot([1]); return pz.Words('a')", []),
    ],
)
def test_printing_is_shown_unless_the_widget_uses_the_kit(start, capsys, ending, shown):
    frame = start(f"print('n < 3')\n{ending}").draw(Locale(), SLIDE)
    assert "<samp" not in frame["strip"]
    assert [text for panel in frame["panels"] for text in words(panel, "pre")] == shown
    assert capsys.readouterr().out == "n < 3\n"


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text("<>&\"'/{}$_pre", min_size=1))
def test_what_is_printed_stays_text(text):
    assert words(Printed(text).html(Room(300, 300, Locale(), False, {})), "pre") == [text]


def test_a_data_frame_is_a_table_of_its_own_words_and_numbers(start):
    body = """return pd.DataFrame({
    'x_1': ['<b>', None], 'year': [1999, 2024], 'mean': [100.25, 100.5], 'p': [0.5, 2e-9],
}, index=pd.date_range('2024-03-01', periods=2))"""
    (table,) = panels(start(body, "import pandas as pd"))
    assert words(table, "th") == ["x_1", "year", "mean", "p"]
    assert words(table, "td")[1:6] == ["2024-03-01", "<b>", "1999", "100.25", "0.5"]
    assert words(table, "td")[6:] == ["2024-03-02", "—", "2024", "100.50", "2×10−9"]


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("pd.Series(range(10_000), name='n')", 12),
        ("pd.DataFrame(np.eye(40))", 12),
        ("pd.DataFrame({'a': []})", 1),
        ("pd.DataFrame({'a': [1, 1], 'b': [2, 3], 'c': [[], [4]]}).set_index(['a', 'b']).T", 2),
        ("pd.Series([True, pd.NA, pd.NaT, np.inf, 1j, pd.Timedelta('1h')])", 7),
    ],
)
def test_any_data_frame_fits_a_slide(start, data, rows):
    (table,) = panels(start(f"display({data})", "import pandas as pd"))
    assert len(words(table, "tr")) == rows


def test_a_sympy_expression_is_mathml_whose_names_stay_text(start):
    body = """x = sp.Symbol('x')
return sp.Symbol('<img/>') / x, sp.exp(x).series(x, 0, 2), sp.Piecewise((x, x > 0), (0, True))"""
    (html,) = panels(start(body, "import sympy as sp"))
    assert words(html, "mfrac") == ["<img/>x"]
    assert words(html, "math")[1] == "1+x+O(x2)"
    assert words(html, "mtd") == ["x", "x>0", "0", ""]


def test_printing_keeps_its_place_among_what_is_displayed(start):
    body = "for name in 'ab':\n    print(name, 'is'); display(sp.Symbol(name.upper()))"
    (html,) = panels(start(body, "import sympy as sp"))
    assert [*ElementTree.fromstring(html).itertext()] == ["a is", "A", "b is", "B"]


@pytest.mark.parametrize(
    "line",
    ["import IPython.display as d", "from IPython import display as d"],
)
def test_ipythons_formulas_and_sounds_are_panels(start, line):
    body = "print('Hear'); d.display(Math(r'\\omega = 2'))\n"
    body += "return d.Audio([[0, 9, -9]] * 2, rate=8000)"
    html = "".join(panels(start(body, f"{line}\nfrom IPython.display import Math")))
    assert re.search("Hear.*ω.*<audio", html)


def test_the_boxes_of_a_decision_tree_shrink_only_where_they_would_overlap(start):
    above = "from sklearn import datasets, tree"
    model = "tree.DecisionTreeClassifier(max_depth=3).fit(*datasets.load_iris(return_X_y=True))"
    run = start(f"plt.figure(figsize=(9, 5)); tree.plot_tree({model})", above)
    (wide,), (narrow,) = panels(run), panels(run, PHONE)
    wide_size, size = (min(map(float, re.findall(r"size:([\d.]+)px", s))) for s in (wide, narrow))
    assert wide_size >= 11
    values = [t for t in ElementTree.fromstring(narrow).iter("text") if "value" in t.text]
    bottom = max(float(text.get("y")) for text in values)
    leaves = sorted(float(text.get("x")) for text in values if float(text.get("y")) == bottom)
    assert len(leaves) == 4
    assert np.diff(leaves).min() > 0.42 * size * len("value = [0, 0, 43]")


def test_a_scikit_learn_display_is_its_figure(start):
    above = "from sklearn.metrics import ConfusionMatrixDisplay as Matrix"
    (svg,) = panels(start("return Matrix.from_predictions([0, 1], [0, 1])", above))
    assert "True label" in words(svg)


@pytest.mark.parametrize(
    "address",
    ["inference.likelihood", "inference.coin", "signals.alias", "signals.spectrogram"],
)
def test_the_examples_draw(packages, address):
    module, name = address.split(".")
    run = Run(packages.load(f"_example.{module}", name), {})
    run.advance()
    assert len(words(panels(run, PHONE)[0])) > 8


@pytest.mark.parametrize("stacked", ["fig", "ax", "ax, fig"])
def test_a_stack_holds_a_figure_and_a_table_and_shows_each_once(start, stacked):
    run = start(
        "fig, ax = plt.subplots(); ax.plot([1, 2]); ax.set_title('Drawn')\n"
        f"return [pz.Stack({stacked}, pd.DataFrame({{'Listed': [1]}})), pz.Words('Beside')]",
        "import pandas as pd",
    )
    shown = re.findall("(Drawn|Listed|Beside)<", str(panels(run)))
    assert shown == ["Drawn", "Listed", "Beside"]
    assert not plt.get_fignums()


@pytest.mark.parametrize("change", ["line.set_ydata([0, 1])", "fig.canvas.draw_idle()"])
def test_a_files_figure_is_shown_by_each_run_that_updates_it(start, change):
    above = "fig, ax = plt.subplots(); (line,) = ax.plot([0, 0]); ax.set_title('Kept')"
    first = start(f"{change}; print('slope')", above)
    assert "Kept" in words(*panels(first))
    again = Run(first.widget, {})
    again.advance()
    assert panels(again) == panels(first)
    assert words(*panels(start("print(len(line.get_xdata()))", above)), "pre") == ["2"]


def test_terminal_codes_are_not_printed(start):
    assert words(*panels(start(r"print('\033[1;31mTotal\033[0m', 3)")), "pre") == ["Total 3"]


def test_the_rest_of_ipython_fails_only_if_it_is_called(start):
    above = "from IPython.display import HTML, Video"
    assert words(*panels(start("print(1)", above)), "pre") == ["1"]
    with pytest.raises(RuntimeError, match="there is no Video"):
        start("Video('a.mp4')", above)
