"""Arrows, graphs, sharp heatmaps, and what a picture says of itself."""

import base64
import math
import re
import struct
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.notebook.figure import Drawing
from pizarra.kit.running.run import Run
from pizarra.kit.text import Locale


def html_of(panel, size=(600, 400), **options):
    return render([panel], Locale(), size, **options)["panels"][0]


def drawn(panel, size=(600, 400)):
    return ElementTree.fromstring(html_of(panel, size))


def numbers(text):
    return np.array(re.findall(r"-?[\d.]+", text), float)


@pytest.mark.parametrize(
    "f",
    [lambda x, y: (1, y), lambda x, y: [math.cos(0), float(y)], lambda x, y: np.array([x / x, y])],
)
def test_arrows_are_tangent_to_the_solutions_on_any_axes(f):
    # y' = y is solved by exponentials, which are straight on a log axis.
    plot = pz.Plot(pz.arrows(f), x=pz.Axis("", (1, 4)), y=pz.Axis("", (1, 100), log=True))
    svg = drawn(plot)
    x0, y0, x1, y1 = numbers(svg.find(".//path[@class='stroke grey']").get("d")).reshape(-1, 4).T
    width, height = (np.ptp(numbers(svg.get(f"data-{axis}"))[:2]) for axis in "xy")
    slope = height / np.log(100) / (width / 3)
    np.testing.assert_allclose((y0 - y1) / (x1 - x0), slope, rtol=0.03)


def boxes_of(svg):
    nodes = [g for g in svg.iter("g") if g.get("class", "").startswith("node")]
    sides = [[float(g[0].get(name)) for name in ("x", "y", "width", "height")] for g in nodes]
    return nodes, sides


@pytest.mark.parametrize("size", [(600, 400), None])
@pytest.mark.parametrize("seed", range(8))
def test_nodes_stand_apart_in_the_room_with_their_labels_in_their_middles(seed, size):
    rng = np.random.default_rng(seed)
    names = [f"n{k}" for k in range(rng.integers(1, 12))]
    edges = rng.choice(names, (len(names) + seed, 2))
    svg = drawn(pz.Graph(names, edges, directed=seed % 2), size)
    nodes, boxes = boxes_of(svg)
    *_, width, height = numbers(svg.get("viewBox"))
    assert [node[1].text for node in nodes] == names
    for node, (x, y, w, h) in zip(nodes, boxes, strict=True):
        assert x >= 0 and y >= 0 and x + w <= width and y + h <= height
        assert float(node[1].get("x")) == pytest.approx(x + w / 2, abs=0.2)
        assert float(node[1].get("y")) == pytest.approx(y + h / 2 + 5, abs=2)
    for (x, y, w, h), (u, v, p, q) in combinations(boxes, 2):
        assert math.hypot(x + w / 2 - u - p / 2, y + h / 2 - v - q / 2) >= (h + q) / 2
    assert not any("nan" in path.get("d") for path in svg.iter("path"))


def test_a_graph_keeps_the_shape_that_it_is_given_and_names_a_wrong_edge():
    (a, b, c) = boxes_of(drawn(pz.Graph([1, 2, 3], at={3: (0, 1), 1: (0, 0), 2: (1, 0)})))[1]
    assert b[0] - a[0] == pytest.approx(a[1] - c[1], abs=0.2)
    with pytest.raises(ValueError, match="'c', which is not among the nodes"):
        pz.Graph(["a", "b"], [("a", "c")])


def test_only_a_rough_heatmap_sharpens_and_it_stays_sharp_under_a_moving_mark(monkeypatch):
    monkeypatch.setattr("pizarra.kit.marks.sharpening._SECONDS", 1e3)

    def side(f, **options):
        html = html_of(pz.Plot(pz.heatmap(f)), **options)
        png = base64.b64decode(re.search('base64,([^"]+)', html)[1])
        return struct.unpack(">I", png[16:20])[0], "data-rough" in html

    def waves(x, y):
        return np.sin(150 * x * y)

    assert side(np.add) == side(np.add, sharp=True) == (72, False)
    assert side(np.greater) == (72, True)
    assert [side(waves), side(waves, sharp=True), side(waves)] == [
        (144, True),  # with fewer, they would be other waves
        (288, False),
        (288, True),
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda **alt: pz.Plot(pz.line([0, 1], [0, 1]), **alt),
        lambda **alt: pz.SharedX(pz.Plot(), **alt),
        lambda **alt: pz.Surface(np.add, **alt),
        lambda **alt: pz.Graph(["a"], **alt),
        lambda **alt: pz.Diagram([[pz.Node("a")]], [], **alt),
        lambda **alt: pz.Neurons([[np.eye(2)]] * 2, [[[1]]], **alt),
        lambda **alt: pz.Gallery([np.eye(2)], **alt),
        lambda **alt: pz.Table([[1]], **alt),
        lambda **alt: pz.Words("a", **alt),
        lambda **alt: pz.Sound([0, 1], 8000, **alt),
        lambda alt: Drawing(Figure(label=alt)),
    ],
)
def test_any_panel_takes_a_description(make):
    svg = drawn(make(alt='It <rises> & "falls"'))
    assert svg.get("aria-label") == 'It <rises> & "falls"'
    assert "data-undescribed" not in svg.attrib


def test_a_bare_matplotlib_figure_has_a_label_and_is_known_to_say_nothing():
    figure = Figure()
    figure.subplots().plot([0, 1])
    assert drawn(Drawing(figure)).get("aria-label") == "Plot"
    assert "data-undescribed" in html_of(Drawing(figure))
    figure.axes[0].set_xlabel("time")
    assert "data-undescribed" not in html_of(Drawing(figure))


def test_panels_have_brief_names_that_differ():
    titles = ["The worst mistakes: true and guessed", "", "", "Weights (first layer only)"]
    frame = render([pz.Table([[1]], title=title) for title in titles], Locale(), None)
    assert frame["names"] == ["The worst mistakes", "Table 1", "Table 2", "Weights"]


SQUARE = {"x": pz.Axis("x", (-2, 2)), "y": pz.Axis("y", (-2, 2))}


@pytest.mark.parametrize(
    ("mark", "written", "meant"),
    [
        (
            pz.arrows,
            lambda x, y: np.array([x, y]) / np.linalg.norm([x, y]) ** 3,
            lambda x, y: np.array([x, y]) / np.hypot(x, y) ** 3,
        ),
        (pz.contours, lambda x, y: x * np.sum([x * x, y * y]), lambda x, y: x * (x * x + y * y)),
        (pz.curve, lambda x: x - np.max([x, 0 * x]), lambda x: np.minimum(x, 0)),
        (pz.curve, lambda x: x / np.max(np.abs(x)), lambda x: x / 2),
        (pz.curve, lambda x: x - x.min(), lambda x: x + 2),
    ],
)
def test_a_function_of_one_point_is_not_given_them_all_as_one(mark, written, meant):
    assert html_of(pz.Plot(mark(written), **SQUARE)) == html_of(pz.Plot(mark(meant), **SQUARE))


def test_automatic_axes_hold_every_place_that_a_handle_can_reach():
    @pz.widget
    def dragged(at=pz.Point((-2, 2), (0, 30), (1, 1))):
        return [pz.Plot(pz.handle(*at, drags="at"))]

    run = Run(dragged, {})
    run.advance()
    svg = ElementTree.fromstring(run.draw(Locale(), (600, 400))["panels"][0])
    assert [numbers(svg.get(f"data-{axis}"))[2:4].tolist() for axis in "xy"] == [[-2, 2], [0, 30]]


def strokes_of(svg):
    return [g[0] for g in svg.iter("g") if g.get("class", "").startswith("edge")]


def test_an_edge_goes_round_the_nodes_in_its_way():
    svg = drawn(pz.Graph(range(4), [(0, 3)], at=[(k, 0) for k in range(4)]))
    d = strokes_of(svg)[0].get("d")
    points = numbers(d).reshape(-1, 2)
    points = points.cumsum(axis=0) if "l" in d else points
    for x, y, width, height in boxes_of(svg)[1][1:3]:
        assert np.hypot(*(points - (x + width / 2, y + height / 2)).T).min() > height
    assert len(points) > 10


def test_edges_may_be_heavy_or_in_a_dictionary_but_not_a_matrix():
    heavy = drawn(pz.Graph([*"abc"], [pz.Edge("a", "b", 5), pz.Edge("a", "c", 100)]))
    thin, thick = (float(stroke.get("stroke-width")) for stroke in strokes_of(heavy))
    assert thick > 3 * thin
    assert html_of(pz.Graph([1, 2], {(1, 2): 3})) == html_of(pz.Graph([1, 2], [(1, 2, 3)]))
    with pytest.raises(ValueError, match="adjacency matrix"):
        pz.Graph(range(3), np.eye(3, dtype=int))
