"""Snapshots lie in snapshots/. After a deliberate change, rewrite them with UPDATE_SNAPSHOTS=1."""

import base64
import json
import os
import re
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.text import Locale

SNAPSHOTS = Path(__file__).parent / "snapshots"
X = np.arange(5.0)
SQUARE = {"x": pz.Axis("x", (-1, 1)), "y": pz.Axis("y", (-1, 1))}

PANELS = {
    "line": pz.Plot(pz.line(X, X**2, "up"), pz.line(X, 9 - X, "down", dots=True), title="Lines"),
    "curve": pz.Plot(pz.curve(lambda x: 3 * x, "steep"), **SQUARE, legend=True),
    "log": pz.Plot(
        pz.line(X, 10 ** (-0.7 * X)), x=pz.Axis("t", unit="s"), y=pz.Axis("p_{0}", log=True)
    ),
    "segments": pz.Plot(pz.segments(0, 0, [1, 2], [2, 1], "g", arrow=True)),
    "rules": pz.Plot(pz.vrule(0.5, "τ", drags="tau"), pz.hrule(0, "zero"), **SQUARE),
    "dots": pz.Plot(pz.dots(X, X, "a", picks="row"), pz.dots(X, 4 - X, "b", hollow=True)),
    "points": pz.Plot(
        pz.point(0, 0, "best", shape="star"),
        pz.handle(0.5, 0.5, "start", drags="start"),
        pz.annotation(-0.5, 0.5, "here"),
        **SQUARE,
        equal=True,
    ),
    "bars": pz.Plot(pz.bars(X[:3], [1, -2, 3], fmt="+.1f"), y=pz.Axis(limits=(-4, 4))),
    "histogram": pz.Plot(pz.histogram([0, 1, 1, 3], X, "n"), pz.band(X, 0, X / 2, "range")),
    "heatmap": pz.Plot(pz.heatmap(lambda x, y: x + 0 * y, "z", ramp="signed"), **SQUARE),
    "contours": pz.Plot(pz.contours(lambda x, y: x + y, [1.51], "edge"), **SQUARE),
    "image": pz.Plot(pz.image([[0, 1], [2, 3]])),
    "alert": pz.Plot(pz.line(X, [0, 1, np.inf, np.nan, 2])),
    "arrows": pz.Plot(pz.arrows(lambda x, y: (1, x), "slope", spacing=90), **SQUARE),
    "polygon": pz.Plot(pz.polygon([0, 2, 1], [0, 0, 1], "face"), axes=False, equal=True),
    "graph": pz.Graph(
        {"a": pz.Node(color="blue"), "b": "second"},
        [("a", "b", 0.5), ("b", "a"), pz.Edge("b", "b", emphasis="lit")],
        at=[(0, 0), (1, 0)],
        directed=True,
    ),
    "gallery": pz.Gallery([np.eye(2), 1 - np.eye(2)], ["one", 2]),
    "diagram": pz.Diagram(
        [
            [pz.Node("x_1"), pz.Node("x_2", emphasis="dim")],
            [pz.Node("y", ["z = 1"], sets={"n": 1})],
        ],
        [pz.Edge((0, 0), (1, 0), 0.5, "w"), pz.Edge((0, 1), (1, 0), -1, emphasis="lit")],
        ["input", "output"],
    ),
    "table": pz.Table([["a", 0.5], [pz.Cell("b", 1), pz.Readout("r", 2)]], ["", "n"], lit=[1]),
    "words": pz.Words("One", pz.Text("{x:.1%}", x=0.5), title="Title", lit=[0]),
}


def drawn(panel, size=(400, 300), **options):
    return render([panel], Locale(), size, **options)["panels"][0]


def pixels_instead_of_png(match):
    """Each zlib packs the same pixels in its own way."""
    png = base64.b64decode(match[1])
    return f"pixels {zlib.crc32(zlib.decompress(png[png.index(b'IDAT') + 4 :])):x}"


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_is_drawn_as_before(name):
    html = re.sub(r'data:image/png;base64,([^"]+)', pixels_instead_of_png, drawn(PANELS[name]))
    html = html.replace("><", ">\n<") + "\n"
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(html, encoding="utf-8")
    assert html == path.read_text(encoding="utf-8")


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=6), st.booleans(), st.booleans())
def test_any_data_gives_well_formed_svg_with_finite_coordinates(points, log, phone):
    x, y = np.array(points).reshape(-1, 2).T
    with np.errstate(all="ignore"):
        a, b = points[0] if points else (0, 0)
        marks = [
            pz.line(x, y, "line", dots=True),
            pz.dots(x, y, "dots", picks="row"),
            pz.bars(x, y, fmt=""),
            pz.segments(x, y, y, x, "segments", arrow=True),
            pz.band(x, y, -y),
            pz.histogram(y, [0, 1, 2]),
            pz.polygon(x, y),
            pz.arrows(lambda u, v: (a * u, b * v)),
            pz.point(a, b, "point"),
            pz.vrule(a, "rule", drags="a"),
            pz.heatmap(lambda u, v: a * u + v, "z", log=log),
            pz.contours(lambda u, v: a * u + v, 2),
        ]
    plot = pz.Plot(*marks, x=pz.Axis(log=log), y=pz.Axis(log=log), equal=not log and phone)
    svg = ElementTree.fromstring(drawn(plot, None if phone else (400, 300)))
    for element in svg.iter():
        for name, value in element.attrib.items():
            assert name in ("href", "aria-label") or not re.search("nan|inf", value)
    if not np.isfinite(points).all():
        assert "infinite or undefined" in svg.get("aria-label")


@pytest.mark.parametrize(
    "panel",
    [
        pz.Plot(pz.vrule(np.nan)),
        pz.Plot(pz.hrule(np.inf)),
        pz.Plot(pz.annotation(np.nan, 0, "here")),
        pz.Plot(pz.line(X, -1 - X), y=pz.Axis(log=True)),
        pz.Gallery([[[0, np.nan], [5, 9]]]),
    ],
)
def test_what_cannot_be_drawn_is_said(panel):
    words = "".join(ElementTree.fromstring(drawn(panel)).itertext())
    assert "infinite or undefined" in words or "NaN" in words


def test_numpy_values_serve_wherever_python_ones_do():
    def figure(number, pair):
        return [
            pz.Plot(pz.contours(np.hypot, number(3)), pz.heatmap(np.hypot, limits=pair((0, 2)))),
            pz.Plot(pz.histogram(X, number(2)), x=pz.Axis("x", pair((0, 4)))),
            pz.Readout("yes", number(3) > 2),
            pz.Options("pick", pair((1, 2)), []),
            pz.Progress(number(0) * np.nan),
        ]

    plain, numpy = figure(int, tuple), figure(np.int64, np.array)
    as_json = [json.dumps(render(f, Locale(), None), allow_nan=False) for f in (plain, numpy)]
    assert as_json[0] == as_json[1]


def test_labels_of_lines_that_coincide_stay_apart_and_inside():
    plot = pz.Plot(*(pz.line([0, 1], [1, 1], f"series {n}") for n in range(7)), **SQUARE)
    svg = ElementTree.fromstring(drawn(plot))
    labels = [t for t in svg.iter("text") if "label" in t.get("class")]
    centres = np.array([[float(t.get("x")), float(t.get("y"))] for t in labels])
    apart = (np.abs(centres[:, None] - centres) >= (52, 18)).any(axis=2)
    assert apart.sum() == 7 * 6
    assert ((centres > (26, 10)) & (centres < (374, 290))).all()


def test_equal_axes_have_equal_units():
    svg = ElementTree.fromstring(drawn(pz.Plot(pz.line([0, 100], [0, 3]), equal=True)))
    (x0, x1, left, right, _), (y0, y1, low, high, _) = (
        map(float, svg.get(f"data-{axis}").split()) for axis in "xy"
    )
    assert (x1 - x0) / (right - left) == pytest.approx((y0 - y1) / (high - low), rel=1e-3)


def test_held_axes_grow_but_do_not_shrink():
    held, tops = {}, []
    for top in (10, 1, 50):
        svg = ElementTree.fromstring(drawn(pz.Plot(pz.line([0, 1], [0, top])), held=held))
        tops.append(float(svg.get("data-y").split()[3]))
    assert tops == [10, 10, 50]


def test_a_kept_panel_is_drawn_again_for_another_room_or_language():
    plot, english = pz.Plot(pz.line(X, X), **SQUARE), Locale()
    rooms = [(english, (400, 300)), (english, (400, 300)), (english, None), (Locale("es"), None)]
    first, same, phone, spanish = (render([plot], *room)["panels"][0] for room in rooms)
    assert same is first
    assert len({first, phone, spanish}) == 3


def test_every_label_stays_text():
    evil = "\"><script>x</script>&'"
    figure = [
        pz.Plot(
            pz.line(X, X, evil),
            pz.dots(X, X, evil, picks=evil),
            pz.handle(1, 1, evil, drags=evil),
            x=pz.Axis(evil, unit=evil, ticks={1: evil}),
            title=evil,
            alert=evil,
        ),
        pz.Table([[evil, pz.Cell(evil, sets={evil: evil})]], [evil, evil], title=evil),
        pz.Words(evil, title=evil),
        pz.Diagram([[pz.Node(evil, [evil])]], [], [evil]),
        pz.Gallery([np.eye(2)], [evil]),
        pz.Readout(evil, 1, evil, unit=evil),
    ]
    frame = render(figure, Locale(), (3000, 400))
    for html in [*frame["panels"], frame["strip"]]:
        root = ElementTree.fromstring(html)
        assert not list(root.iter("script"))
        assert evil in "".join(root.itertext())
