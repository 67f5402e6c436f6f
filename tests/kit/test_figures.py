"""How a matplotlib figure is laid out and drawn."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from pizarra.kit.text import Locale
from tests.support.notebooks import PHONE, SLIDE, panels, plot_boxes, words

DATA = "z = np.arange(12.0).reshape(3, 4)"


def on_a_phone(run):
    return run.draw(Locale(), (366, 440), narrow=True)["panels"]


def places(svg):
    texts = ElementTree.fromstring(svg).iter("text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}


@pytest.mark.parametrize(
    "body",
    [
        "plt.quiver(z, z); plt.axis('equal'); plt.table([[1, 2]])",
        "plt.bar([c * 9 for c in 'abcde'], 1, label='n'); plt.legend(loc=(1.1, 0)); plt.twinx()",
        "plt.imshow(z, interpolation='bicubic'); plt.colorbar(extend='both'); plt.suptitle('A')",
        "plt.subplot(polar=True).pcolormesh(z); plt.text(0, 0, 'a b ' * 40, wrap=True)",
        "plt.subplot(projection='3d').plot_surface(z, z % 4, z)",
        "plt.subplots(1, 2, sharey=True)[1][0].annotate('a', (0, 0), (1, 1), arrowprops={})",
    ],
)
def test_drawing_a_figure_leaves_it_as_its_author_made_it(start, body):
    def as_matplotlib_draws(run):
        canvas = FigureCanvasAgg(run.figure[0].panels[0].figure)
        canvas.draw()
        return bytes(canvas.buffer_rgba())

    drawn, fresh = start(body, DATA), start(body, DATA)
    wide = panels(drawn)
    panels(drawn, PHONE)
    panels(drawn, (1, 1))
    assert panels(drawn) == wide
    assert as_matplotlib_draws(drawn) == as_matplotlib_draws(fresh)


def test_ticks_stand_at_their_values_and_keep_their_own_looks(start):
    body = """plt.semilogy([0, 4], [1, 100]); plt.ylabel('Size'); plt.grid(axis='y')
plt.xticks([1, 3, 9], ['one', 'three', 'nine'])[1][1].set_color('r'); plt.axis([4, 0, 1, 100])"""
    (svg,) = panels(start(body))
    ((x, y, width, height),) = plot_boxes(svg)
    found = places(svg)
    assert words(svg) == ["one", "three", "100", "101", "102", "Size"]
    assert [found["three"][0], found["one"][0]] == pytest.approx(
        [x + width / 4, x + 3 * width / 4], abs=0.2
    )
    assert re.findall(r"--data-red[^>]*><text[^>]*>(\w+)</text></g>", svg) == ["three"]
    assert 10 < found["Size"][0] < x - 30
    levels = re.findall(rf"M {x:g} ([\d.]+) L", svg.split("<svg")[2])[:3]
    assert [*map(float, levels)] == pytest.approx([y + height, y + height / 2, y], abs=0.2)


def test_tight_layout_waits_until_a_figure_is_saved(start):
    body = """left = lambda: print(plt.gca().get_position().x0 == 0.125)
plt.plot([1]); plt.tight_layout(); left(); plt.savefig('a.png'); left()"""
    assert start(body).draw(Locale(), SLIDE)["strip"] == "<samp>True</samp><samp>False</samp>"


def test_an_axis_says_its_power_of_ten(start):
    assert {"1e7", "3.0"} <= set(words(*panels(start("plt.plot([0, 3e7])"))))


def test_a_plot_holds_still_under_a_slider_and_then_forgets(start):
    wide, slim = (start(f"plt.plot([0, {top}])") for top in (90_000, 9))
    held = {}
    first, second = (run.draw(Locale(), SLIDE, held=held)["panels"][0] for run in (wide, slim))
    assert plot_boxes(first) == plot_boxes(second) != plot_boxes(*panels(slim))


def test_an_image_and_its_colour_bar_are_centred_and_as_tall_as_each_other(start):
    image, bar = plot_boxes(*panels(start("plt.imshow(z); plt.colorbar()", DATA)))
    assert image[0] == pytest.approx(SLIDE[0] - bar[0] - bar[2], abs=20)
    assert 5 < bar[0] - image[0] - image[2] < 25
    assert bar[1::2] == pytest.approx(image[1::2], abs=1)


def test_an_image_keeps_its_opacity(start):
    assert re.search("opacity:0.3;[^>]*><image", *panels(start("plt.imshow(z, alpha=0.3)", DATA)))


def test_the_panels_of_a_grid_line_up_under_one_title(start):
    body = """fig, axes = plt.subplots(2, 2); fig.suptitle('All'); axes[0, 0].set_ylabel('y')
for ax, top in zip(axes.flat, [1, 1, 100, 100]): ax.plot([0, top])"""
    upper, lower, *_ = panels(start(body))
    assert plot_boxes(upper)[0][::2] == pytest.approx(plot_boxes(lower)[0][::2], abs=2)
    assert re.search('class="astride".*>All<', upper)


@pytest.mark.parametrize(("shared", "most"), [(False, 1.4), (True, 2.5)])
def test_a_tall_figure_is_not_squashed(start, shared, most):
    run = start(f"for ax in plt.subplots(2, figsize=(5, 10), sharex={shared})[1]: ax.plot([0, 1])")
    for svg in (*panels(run), *on_a_phone(run)):
        assert len(boxes := plot_boxes(svg)) == 2
        assert all(height > 170 for *_, height in boxes)
    assert all(width / height < most for *_, width, height in plot_boxes(*panels(run)))


def test_a_legend_that_sticks_out_does_not_squash_a_phones_plots(start):
    body = """_, axes = plt.subplots(1, 2, width_ratios=[3, 1])
for ax in axes: ax.plot([0, 1], label='key'); ax.axis('off'); ax.set_title('A', y=0, pad=-25)
ax.legend(bbox_to_anchor=(-0.4, 0), loc='lower left')"""
    (svg,) = on_a_phone(start(body))
    assert [width > 200 and height > 110 for *_, width, height in plot_boxes(svg)] == [True] * 2
    assert places(svg)["key"][0] > 0


def test_remarks_are_broken_only_where_they_would_collide(start):
    body = "plt.xlim(0, 22); plt.text(2, 0, 'First remark here'); plt.text(7, 0, 'Second remark')"
    run = start(body)
    assert {"First remark here", "Second remark"} <= set(words(*panels(run)))
    (svg,) = on_a_phone(run)
    assert {"First", "remark here", "Second"} <= set(words(svg))
    assert min(map(float, re.findall(r"size:([\d.]+)px", svg))) >= 11


def strokes(svg):
    return set(re.findall(r"stroke:([^;]+);stroke-width:7", svg))


@pytest.mark.parametrize("pair", [("C0", "b"), ("C3", "r"), ("C2", "g"), ("r", "firebrick")])
def test_colours_that_the_author_told_apart_stay_so_in_every_panel(start, pair):
    body = f"for ax, c in zip(plt.subplots(1, 2)[1], {pair}): ax.plot([0, 1], c=c, lw=4.375)"
    (first,), (second,) = map(strokes, panels(start(body)))
    assert first != second
    assert "--data" not in first + second


def test_colours_that_are_far_apart_are_the_themes(start):
    (svg,) = panels(start("for c in ['C0', 'r', 'k']: plt.plot([0, 1], c=c, lw=4.375)"))
    assert strokes(svg) == {"var(--data-blue)", "var(--data-red)", "var(--ink)"}


def test_each_dot_has_its_own_place_size_and_colour(start):
    body = "plt.scatter([1, np.nan, 3], [1, 1, 1], [25, 9, 100], ['r', 'g', 'b']); plt.xlim(0, 4)"
    (svg,) = panels(start(body))
    ((x, _, width, _),) = plot_boxes(svg)
    dots = [*ElementTree.fromstring(svg).iter("circle")]
    found = [(float(dot.get("cx")), float(dot.get("r"))) for dot in dots]
    np.testing.assert_allclose(found, [(x + width / 4, 4), (x + 3 * width / 4, 8)], atol=0.2)
    assert [re.search(r"--data-(\w+)", dot.get("style"))[1] for dot in dots] == ["red", "blue"]


def test_scatters_that_are_a_crowd_together_share_an_image(start):
    (svg,) = panels(start("for c in 'rb': plt.scatter(*np.random.rand(2, 600), c=c)"))
    assert (svg.count("<image"), svg.count("<circle")) == (1, 0)


def test_a_long_signal_stays_a_line_with_its_spike(start):
    body = "y = np.random.rand(200_000); y[77_777] = 4; plt.plot(y); plt.ylim(0, 4)"
    (svg,) = panels(start(body))
    outline = max((path.get("d") for path in ElementTree.fromstring(svg).iter("path")), key=len)
    heights = [*map(float, re.findall(r"[\d.]+", outline)[1::2])]
    assert 1000 < len(heights) < 10_000
    assert min(heights) == pytest.approx(plot_boxes(svg)[0][1], abs=0.2)
